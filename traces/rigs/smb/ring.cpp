#include "traces/rigs/smb/ring.hpp"

#include <bit>

namespace hbx::smb {

void CellRing::load(const Stage& stage) {
  stage_ = stage;
  filled_ = 0;
  watched_ = 0;
}

void CellRing::follow(int x) {
  // He moves by less than a column before the tiles are tested, and his points reach into the next.
  for (int column = (x >> 4) - 1; column <= (x >> 4) + 2; ++column) watch(column);
  for (const u32 block : {0U, 1U}) {
    if (machine_.read(at::block_due + block) != 0) watch(struck_column(machine_, block));
  }
}

void CellRing::watch(int column) {
  const auto index = static_cast<std::size_t>(column & (ring_columns - 1));
  const u32 bit = 1U << index;
  Place& place = places_[index];
  if ((watched_ & bit) != 0) return;
  watched_ |= bit;
  if ((filled_ & bit) != 0 && place.column == column) return;
  filled_ |= bit;
  place.column = column;
  for (int row = 0; row < map_rows; ++row) {
    const u8 code = cartridge_.code_of(stage_.cell(column, row));
    place.codes[static_cast<std::size_t>(row)] = code;
    machine_.write(cell_address(column, row), code);
  }
}

u32 CellRing::read_changes() {
  u32 checksum = 0;
  for (u32 rest = stage_.plain() ? 0 : watched_; rest != 0; rest &= rest - 1) {
    Place& place = places_[static_cast<std::size_t>(std::countr_zero(rest))];
    for (int row = 0; row < map_rows; ++row) {
      u8& known = place.codes[static_cast<std::size_t>(row)];
      const u8 code = machine_.read(cell_address(place.column, row));
      if (code == known) continue;
      known = code;
      const Tile before = stage_.cell(place.column, row);
      stage_.set(place.column, row, cartridge_.tile_of(code));
      checksum += change_checksum(place.column, row, before, stage_.cell(place.column, row));
    }
  }
  watched_ = 0;
  return checksum;
}

}  // namespace hbx::smb
