// The real game as a source: a rig on an emulator, in a worker process that is replaced if it crashes, hangs
// or leaks.
#pragma once

#include <functional>
#include <memory>

#include "traces/machines/rom.hpp"
#include "traces/sources/open.hpp"

namespace hbx {

using FindEmulator = std::function<Emulator(const Rom&, const EmulatorOptions&)>;

// With `has_stand_in`, the source offers a bare CPU as its fast() if the game runs on one.
std::unique_ptr<Source> open_emulator(const std::string& rom_path, const SourceOptions& options,
                                      const FindEmulator& find, bool has_stand_in = false);

}  // namespace hbx
