// `mame:FILE`: a rig's machine in MAME, which runs as a program of its own.
#pragma once

#include "traces/emulator/rom.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

Emulator mame_emulator(const Rom& rom, const SourceOptions& options);

}  // namespace hbx
