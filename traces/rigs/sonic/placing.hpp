// Puts a stage into a Sonic game: its tiles into RAM, and its shapes and zones into the ROM's tables of them.
#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>

#include "model/games/sonic/state.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx::sonic {

void write_number(Machine& machine, u32 address, u32 size, u32 value);
inline void write_word(Machine& machine, u32 address, int value) {
  write_number(machine, address, 2, static_cast<u32>(value));
}

// Block n has shape n. The stage's shapes are numbered from 1, and this one of the ROM's own is a full tile.
constexpr u32 full_block = 0xFF;

// The game's map and chunks must be empty.
class Placer {
 public:
  Placer(Machine& machine, const Layout& layout, const Stage& stage)
      : machine_(machine), layout_(layout), stage_(stage) {}

  void place_tiles();
  // This follows the tiles. It switches to a zone of the game that has the rules needed.
  void place_zones(const State& start, const Tables& tables);

 private:
  void place_shapes();
  void place_chunk(u32 number, int left, int top, int layer);
  u32 tile_word(Tile first, Tile second);
  u32 shape_number(Tile tile) const;
  u32 solidity(Tile tile) const;
  u8 entry_under(const Zone& zone) const;
  void place_slides();
  void place_slides(const SlideTable& table);
  void place_wind();
  void place_first_game_zones(const State& start);
  void place_second_game_zones(const State& start);
  void place_third_game_zones(const State& start);

  Machine& machine_;
  const Layout& layout_;
  const Stage& stage_;
  std::u16string cells_;
  std::array<u32, Stage::first_numbered_shape> words_{};  // for each tile that is the same in both layers
  Tables tables_{};
  std::map<std::pair<int, int>, u8> entries_;  // of the map, by the chunk's x and y
  std::map<std::pair<u32, u32>, u32> blocks_;  // those whose shapes differ between the layers
};

// Switches are objects, which the game would delete far from the camera. This renews them.
void place_switches(Machine& machine, const Layout& layout, const Stage& stage);

}  // namespace hbx::sonic
