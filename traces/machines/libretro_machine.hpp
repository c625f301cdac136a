// `rom:FILE`: a headless libretro host, with picture and sound off.
#pragma once

#include "traces/machines/rom.hpp"

namespace hbx {

Emulator libretro_emulator(const Rom& rom, const EmulatorOptions& options);

}  // namespace hbx
