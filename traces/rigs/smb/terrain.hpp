// Cells and struck blocks in the RAM of Super Mario Bros. and The Lost Levels.
#pragma once

#include <vector>

#include "model/games/smb/state.hpp"
#include "traces/rigs/ram_map.hpp"

namespace hbx::smb {

// A game's number for each kind of tile. Empty is 0.
struct CellCodes {
  u8 solid;
  u8 brick;
  u8 question;
  u8 hidden;
  u8 used;
  u8 coin;
  u8 struck;

  u8 code_of(Tile symbol) const;
  Tile symbol_of(u8 code) const;  // a NUL for a tile that no stage has
};

// The game's map is a ring of 32 columns. This keeps it filled with the stage around the player, and keeps
// the game's changes when they leave the ring.
class CellRing {
 public:
  CellRing(Machine& machine, const CellCodes& codes) : machine_(machine), codes_(codes) {}

  void load(const Stage& stage, int player_x);
  void follow(int player_x);
  // The checksum of the cells that the game has changed since the last call.
  u32 read_changes();

 private:
  void place_column(int column);

  Machine& machine_;
  CellCodes codes_;
  Stage stage_;
  bool plain_ = true;
  int centre_ = 0;  // the player's column
};

// The fields of smb::Blocks that a start can set.
RamMap block_ram_map(const CellCodes& codes);

// Coins taken on frame after frame overflow the game's queue of picture updates. Where a coin has held it up,
// this cuts it to one entry, which holds a write-back up just the same.
void trim_picture_queue(Machine& machine);

}  // namespace hbx::smb
