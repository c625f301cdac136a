// FCEUX as a machine, with no display. It is the emulator that .fm2 movies are made in.
#pragma once

#include "traces/machines/rom.hpp"

namespace hbx {

Emulator fceux_emulator(const Rom& rom, const EmulatorOptions& options);

}  // namespace hbx
