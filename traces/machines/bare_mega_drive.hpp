// A Mega Drive that is only its 68000, its RAM, its pad and the cartridge: no picture, sound or timing. The
// CPU is Unicorn's.
#pragma once

#include <memory>

#include "traces/machines/rom.hpp"

namespace hbx {

// A faulty ROM can hang it, so it belongs in a worker process. Throws Error if Unicorn is not installed.
std::unique_ptr<Machine> start_bare_mega_drive(const Rom& rom);

}  // namespace hbx
