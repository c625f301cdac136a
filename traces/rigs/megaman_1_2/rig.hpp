// What the rigs of Mega Man and Mega Man 2 share: the games keep levels, buttons and speeds alike.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "traces/rigs/rig.hpp"

namespace hbx::first_era {

// Where a game keeps its level, as offsets into the ROM.
struct LevelLayout {
  std::size_t blocks;      // 256 blocks of 2 x 2 tiles
  std::size_t map;         // four screens of 8 x 8 blocks
  std::size_t kinds;       // the numbers of the level's two special kinds of tile
  std::string_view tiles;  // the symbols, by the game's numbers
};

// Defines every block that there can be, and lays a floor for him to arrive on.
void prepare_level(Machine& machine, const LevelLayout& layout);
void place_stage(Machine& machine, const LevelLayout& layout, const Stage& stage);

// The games keep A in bit 0, up to Right in bit 7.
u8 buttons_byte(Pad pad);
// The camera's x when it is centred on this one, in a room of four screens.
int centred_camera(int x);

RamField buttons_field(std::string name, u32 address);
// A field that is the place of the byte at `address` among `codes`.
RamField coded_field(std::string name, u32 address, std::vector<u8> codes);
// A speed with the sign of a direction flag.
RamField velocity_field(std::string name, const RamField& speed, const RamField& heading_right);
// The same field, with more to write after it.
RamField followed_by(RamField field, std::function<void(Machine&, std::int64_t)> more);

constexpr u8 rightward_flag = 0x40;

}  // namespace hbx::first_era
