// Small stages that walls and slabs divide into sealed chambers, so that there is something to get through.
#pragma once

#include "fuzz/generate/generator.hpp"

namespace hbx {

// Such a stage, with the player at rest on a floor, and no inputs. Throws Error.
Case build_chambers(const Game& game, Terrain terrain, Random& random);

}  // namespace hbx
