// Reads the act that Sonic 1 or Sonic 2 has loaded: its tiles on both layers, and its zones.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/stage.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx::sonic {

struct Act {
  std::string_view name;
  u32 number;  // The zone is in the high byte.
};

// The acts are in the order of play.
std::span<const Act> acts_of(const Layout& layout);
std::string act_name(Memory& memory, const Layout& layout);

// The map has the number of each chunk, row by row.
std::vector<u8> read_map(Memory& memory, const Layout& layout);
Stage read_level(Memory& memory, const Layout& layout);

// Gives the patch between two readings of an act, in the tiles of `naming`. The earlier one uses those too.
Patch cells_that_differ(const Stage& earlier, const Stage& later, Stage& naming);

}  // namespace hbx::sonic
