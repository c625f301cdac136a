// An NES that is only its CPU, its RAM, its pad and the cartridge's program: no picture, sound or timing.
#pragma once

#include <memory>

#include "traces/machines/rom.hpp"

namespace hbx {

// It can neither crash nor hang, whatever the ROM holds. Throws Trouble at a board that it lacks.
std::unique_ptr<Machine> start_bare_nes(const Rom& rom);

}  // namespace hbx
