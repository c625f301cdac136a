#include "traces/rigs/smb/level.hpp"

#include <algorithm>
#include <utility>

namespace hbx::smb {
namespace {

constexpr int whole_columns = ring_columns - 1;  // The other place in the ring may be either column's.
constexpr int top_y = 32;
constexpr u32 vine_slot = 5;
constexpr u8 vine_id = 0x2F;

int decoder_column(Memory& memory) { return static_cast<i8>(memory.read(0x0725)) * 16 + memory.read(0x0726); }

}  // namespace

Level::Level(const Cartridge& cartridge, Memory& memory)
    : cartridge_(&cartridge), next_(decoder_column(memory)) {
  Patch none;
  const int leftmost = std::min(0, read_place(memory, at::left_page, at::left) >> 4);
  for (int column = std::max(leftmost, next_ - whole_columns); column < next_; ++column)
    lay(memory, column, none);
  take_whirlpools(memory);
}

std::size_t Level::take_columns(Memory& memory, bool looped) {
  const int next = decoder_column(memory) + (looped ? loop_columns : 0);
  if (next <= next_) return 0;
  Patch patch;
  for (; next_ < next; ++next_) {
    if (const auto leaving = last_.find(next_ + 1 - whole_columns); leaving != last_.end()) {
      leaving->second = read_column(memory, leaving->first);
    }
    lay(memory, next_, patch);
  }
  take_whirlpools(memory);
  return add(std::move(patch));
}

std::size_t Level::take_loop(Memory& memory) {
  Patch patch;
  for (int column = next_ - whole_columns; column < next_; ++column) {
    if (first_.contains(column)) last_[column] = read_column(memory, column);
    lay(memory, column - loop_columns, patch);
  }
  next_ -= loop_columns;
  return add(std::move(patch));
}

std::size_t Level::take_vine(Memory& memory) {
  if (memory.read(at::object_id + vine_slot) != vine_id) return 0;
  const int column = read_place(memory, at::object_page + vine_slot, at::object_x + vine_slot) >> 4;
  const auto known = last_.find(column);
  if (known == last_.end() || column <= next_ - whole_columns || column >= next_) return 0;
  const Column present = read_column(memory, column);
  Patch patch;
  for (std::size_t row = 0; row < present.size(); ++row) {
    if ((present[row] == tile::vine) == (known->second[row] == tile::vine)) continue;
    known->second[row] = present[row];
    patch.push_back({.column = column, .row = static_cast<int>(row), .tile = present[row]});
  }
  return add(std::move(patch));
}

// It begins at x = 0 unless a loop has taken him further left.
Stage Level::stage() const {
  const int left = first_.empty() ? 0 : std::min(0, first_.begin()->first);
  const int columns = first_.empty() ? 1 : first_.rbegin()->first + 1 - left;
  std::u16string cells(static_cast<std::size_t>(columns) * map_rows, Stage::empty);
  for (const auto& [column, tiles] : first_) {
    for (std::size_t row = 0; row < tiles.size(); ++row) {
      cells[row * static_cast<std::size_t>(columns) + static_cast<std::size_t>(column - left)] = tiles[row];
    }
  }
  Stage stage(16, left * 16, top_y, columns, std::move(cells));
  std::vector<Patch> patches = patches_;
  for (Patch& patch : patches) {
    for (Cell& cell : patch) cell.column -= left;
  }
  stage.set_patches(std::move(patches));
  stage.set_zones(whirlpools_);
  return stage;
}

Level::Column Level::read_column(Memory& memory, int column) const {
  Column tiles{};
  for (std::size_t row = 0; row < tiles.size(); ++row) {
    tiles[row] = cartridge_->tile_of(memory.read(cell_address(column, static_cast<int>(row))));
  }
  return tiles;
}

void Level::lay(Memory& memory, int column, Patch& patch) {
  const Column tiles = read_column(memory, column);
  first_.try_emplace(column, tiles);
  Column& known = last_.try_emplace(column, tiles).first->second;
  for (std::size_t row = 0; row < tiles.size(); ++row) {
    if (known[row] != tiles[row])
      patch.push_back({.column = column, .row = static_cast<int>(row), .tile = tiles[row]});
  }
  known = tiles;
}

void Level::take_whirlpools(Memory& memory) {
  if (memory.read(at::swimming) == 0) return;
  for (int place = 0; place < whirlpool_places; ++place) {
    const auto n = static_cast<u32>(place);
    const Zone zone{.box = {read_place(memory, at::whirlpool_page + n, at::whirlpool_x + n), top_y,
                            memory.read(at::whirlpool_length + n) + 1, map_rows * 16},
                    .value = place};
    if (zone.box.x >= Screen::width && std::ranges::count(whirlpools_, zone) == 0)
      whirlpools_.push_back(zone);
  }
}

std::size_t Level::add(Patch patch) {
  if (patch.empty()) return 0;
  patches_.push_back(std::move(patch));
  return patches_.size();
}

}  // namespace hbx::smb
