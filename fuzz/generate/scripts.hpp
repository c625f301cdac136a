// Random input scripts: held directions, timed jumps, mashing and long waits.
#pragma once

#include <vector>

#include "model/game.hpp"
#include "model/random.hpp"

namespace hbx {

// Each call plays in a manner of its own, so that some scripts sprint and others fidget.
std::vector<Pad> random_script(const Game& game, std::size_t frames, Random& random);

// Lets go of Left where Right is held too, and of Up where Down is.
void drop_opposing(std::vector<Pad>& script);

}  // namespace hbx
