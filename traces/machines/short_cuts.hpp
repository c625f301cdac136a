// Turns a board's short cuts into patches for one ROM.
#pragma once

#include <span>
#include <vector>

#include "traces/machines/machine.hpp"
#include "traces/machines/rom.hpp"

namespace hbx {

// Gives none unless every short cut finds its usual bytes: in another revision or a hack, the code may be
// elsewhere.
std::vector<RomPatch> patches_for(const Rom& rom, std::span<const ShortCut> short_cuts);

}  // namespace hbx
