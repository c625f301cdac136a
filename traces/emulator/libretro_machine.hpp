// `rom:FILE`: a headless libretro host, with picture and sound off.
#pragma once

#include "traces/emulator/rom.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

Emulator libretro_emulator(const Rom& rom, const SourceOptions& options);

}  // namespace hbx
