// Gambatte shows libretro neither video RAM nor high RAM, but its save states hold both. So a mark is loaded
// through a save state, and looked for in this process's memory; after that they cost no more than other RAM.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

struct SaveStates {
  std::function<std::span<u8>()> save;  // It saves into the same buffer every time.
  std::function<void()> restore;        // It restores from that buffer.
};

struct HiddenMemory {
  u32 address;
  std::span<u8> bytes;
};

// Leaves the console as it was. Throws Error if the core's save states are not Gambatte's.
std::vector<HiddenMemory> hidden_game_boy_memory(const SaveStates& states);

}  // namespace hbx
