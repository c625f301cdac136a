// The rigs of Mega Man and Mega Man 2 share this, because the games store levels, buttons and speeds alike.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "traces/rigs/rig.hpp"

namespace hbx::first_era {

// A layout says where a game keeps its level, as offsets into the ROM.
struct LevelLayout {
  std::size_t blocks;      // 256 blocks of 2 x 2 tiles
  std::size_t map;         // four screens of 8 x 8 blocks
  std::size_t kinds;       // the numbers of the level's two special kinds of tile
  std::string_view tiles;  // the tiles' symbols, indexed by the game's numbers for them
};

// Defines every possible block, and lays a floor for the player to land on when the level begins.
void prepare_level(Machine& machine, const LevelLayout& layout);
void place_stage(Machine& machine, const LevelLayout& layout, const Stage& stage);

// The games keep A in bit 0, up to Right in bit 7.
u8 buttons_byte(Pad pad);
// Gives the x of a camera that is centred on `x`, as far as a room of four screens allows.
int centred_camera(int x);

RamField buttons_field(std::string name, u32 address);
// Makes a field whose value is the index in `codes` of the byte at `address`.
RamField coded_field(std::string name, u32 address, std::vector<u8> codes);
// Makes a signed, read-only field from a speed and a flag for its direction.
RamField velocity_field(std::string name, const RamField& speed, const RamField& heading_right);
// Gives the same field, but calls `more` after each write to it.
RamField followed_by(RamField field, std::function<void(Machine&, std::int64_t)> more);

constexpr u8 rightward_flag = 0x40;

}  // namespace hbx::first_era
