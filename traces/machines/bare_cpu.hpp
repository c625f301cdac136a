// A game's own code on a bare CPU. It is several times as fast as an emulator, and the same rig drives it.
// It has no timing, so it cannot lag, and what it plays is never evidence.
#pragma once

#include <optional>

#include "traces/machines/rom.hpp"

namespace hbx {

// Gives nothing if the game is not known to run on one.
std::optional<Emulator> bare_cpu(const Rom& rom);
// The same as an emulator by name. Throws Error if there is none.
Emulator bare_cpu_emulator(const Rom& rom, const EmulatorOptions& options);

}  // namespace hbx
