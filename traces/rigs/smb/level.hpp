// Collects an area of Super Mario Bros. as the game decodes it. The game never holds the whole area: it lays
// each column into its ring a little ahead of the screen, and lays it anew if a maze brings him back.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "traces/rigs/smb/ram.hpp"

namespace hbx::smb {

// A maze puts him back by this many columns.
constexpr int loop_columns = 64;

// The members that return a number return that of a new patch, counted from 1, or 0 if no cell has changed.
class Level {
 public:
  // Takes the columns that are in the ring as a visit begins.
  Level(const Cartridge& cartridge, Memory& memory);

  // Takes the columns that the game has finished since the last call.
  std::size_t take_columns(Memory& memory, bool looped);
  // After a loop, the columns in the ring stand for other places.
  std::size_t take_loop(Memory& memory);
  std::size_t take_vine(Memory& memory);

  Stage stage() const;

 private:
  using Column = std::array<Tile, map_rows>;

  Column read_column(Memory& memory, int column) const;
  void lay(Memory& memory, int column, Patch& patch);
  void take_whirlpools(Memory& memory);
  std::size_t add(Patch patch);

  const Cartridge* cartridge_;
  int next_;                     // the column that the game is at work on
  std::map<int, Column> first_;  // each column as it was first seen
  std::map<int, Column> last_;   // each column as it was laid, or as it was when it left the ring
  std::vector<Zone> whirlpools_;
  std::vector<Patch> patches_;
};

}  // namespace hbx::smb
