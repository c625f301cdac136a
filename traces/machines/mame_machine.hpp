// `mame:FILE`: a rig's machine in MAME, which runs as a program of its own.
#pragma once

#include "traces/machines/rom.hpp"

namespace hbx {

Emulator mame_emulator(const Rom& rom, const EmulatorOptions& options);

}  // namespace hbx
