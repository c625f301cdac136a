#include "traces/rigs/sonic/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "model/games/sonic/state.hpp"

namespace hbx::sonic {
namespace {

constexpr u32 revision_digit = 0x18D;  // in the ROM's header

constexpr auto first_game_acts = std::to_array<Act>({
    {"ghz1", 0x000}, {"ghz2", 0x001}, {"ghz3", 0x002}, {"mz1", 0x200},  {"mz2", 0x201},
    {"mz3", 0x202},  {"syz1", 0x400}, {"syz2", 0x401}, {"syz3", 0x402}, {"lz1", 0x100},
    {"lz2", 0x101},  {"lz3", 0x102},  {"slz1", 0x300}, {"slz2", 0x301}, {"slz3", 0x302},
    {"sbz1", 0x500}, {"sbz2", 0x501}, {"sbz3", 0x103}, {"fz", 0x502},
});
constexpr auto second_game_acts = std::to_array<Act>({
    {"ehz1", 0x000}, {"ehz2", 0x001}, {"cpz1", 0xD00}, {"cpz2", 0xD01}, {"arz1", 0xF00},
    {"arz2", 0xF01}, {"cnz1", 0xC00}, {"cnz2", 0xC01}, {"htz1", 0x700}, {"htz2", 0x701},
    {"mcz1", 0xB00}, {"mcz2", 0xB01}, {"ooz1", 0xA00}, {"ooz2", 0xA01}, {"mtz1", 0x400},
    {"mtz2", 0x401}, {"mtz3", 0x500}, {"scz", 0x1000}, {"wfz", 0x600},  {"dez", 0xE00},
});

class LevelReader {
 public:
  LevelReader(Memory& memory, const Layout& layout)
      : memory_(memory),
        layout_(layout),
        tables_(tables_of(layout, memory.read(revision_digit) == '0')),
        map_(read_map(memory, layout)) {}

  Stage read() {
    int columns = 1;
    int rows = 1;
    for_each_chunk([&](int column, int row, u8 /*chunk*/) {
      columns = std::max(columns, column + 1);
      rows = std::max(rows, row + 1);
    });
    const int side = layout_.chunk_tiles;
    stage_ = Stage(16, 0, 0, columns * side, rows * side);
    stage_.add_second_layer();
    bool layers_differ = false;
    for_each_chunk([&](int column, int row, u8 chunk) {
      layers_differ = layers_differ || tiles_of(chunk, 0) != tiles_of(chunk, 1);
      for (const int layer : {0, 1}) {
        for (int n = 0; const Tile tile : tiles_of(chunk, layer)) {
          stage_.set({column * side + n % side, row * side + n / side, layer, tile});
          ++n;
        }
      }
      add_chunk_zone({column * side * 16, row * side * 16, side * 16, side * 16}, chunk);
    });
    if (!layers_differ) stage_.keep_only_layer(0);
    add_wind();
    if (!layout_.first_game) add_switches();
    stage_.set_zones(std::move(zones_));
    return std::move(stage_);
  }

 private:
  // Chunk 0 is empty in both games.
  template <class Visit>
  void for_each_chunk(Visit visit) const {
    const int width = static_cast<int>(layout_.map_columns);
    for (int n = 0; const u8 chunk : map_) {
      if (chunk != 0) visit(n % width, n / width, chunk);
      ++n;
    }
  }

  const std::u16string& tiles_of(u8 chunk, int layer) {
    std::u16string& tiles = chunks_[static_cast<std::size_t>(layer)][chunk];
    if (!tiles.empty()) return tiles;
    const u32 address = chunk_address(layout_, layout_.first_game ? first_game_chunk(chunk, layer) : chunk);
    for (u32 n = 0; n < static_cast<u32>(layout_.chunk_tiles * layout_.chunk_tiles); ++n) {
      tiles += tile_of(word_at(memory_, address + 2 * n), layout_.first_game ? 0 : static_cast<u32>(layer));
    }
    return tiles;
  }

  // A word holds a block's number, then two flips, and then two bits of solidity for each layer.
  Tile tile_of(u32 word, u32 layer) {
    const int flip_bit = layout_.top_bit - 2;
    const u32 block = word & ((1U << flip_bit) - 1);
    const u32 solid = word >> layout_.top_bit >> (2 * layer) & 3;
    if (block == 0 || solid == 0) return Stage::empty;
    const u32 table = layout_.first_game ? pointer_at(memory_, block_table_pointer)
                                         : layout_.block_shapes + layer * second_block_table;
    const u32 number = memory_.read(table + block);
    if (number == 0) return Stage::empty;
    const u32 flips = word >> flip_bit & 3;
    Tile& tile = tiles_[number << 4 | flips << 2 | solid];
    if (tile == 0) tile = define(shape_in_rom(number, solid).flipped((flips & 1) != 0, (flips & 2) != 0));
    return tile;
  }

  Shape shape_in_rom(u32 number, u32 solid) {
    const auto base = static_cast<u32>(layout_.shapes_in_rom);
    Shape shape{.solid = static_cast<Shape::Solid>(solid), .angle = memory_.read(base + number)};
    const auto size_at = [&](u32 address) {
      const auto size = static_cast<i8>(memory_.read(address));
      return static_cast<i8>(size <= -16 ? 16 : std::min<int>(size, 16));
    };
    for (u32 n = 0; n < 16; ++n) {
      shape.heights[n] = size_at(base + shape_heights + number * 16 + n);
      shape.widths[n] = size_at(base + shape_widths + number * 16 + n);
    }
    return shape;
  }

  Tile define(const Shape& shape) {
    const bool full = std::ranges::count(shape.heights, 16) + std::ranges::count(shape.widths, 16) == 32;
    return full && shape.solid == Shape::all && shape.angle % 2 == 1 ? Stage::solid : stage_.tile_for(shape);
  }

  void add_zone(ZoneId kind, const Box& box, int value) {
    zones_.push_back({static_cast<int>(kind), box, value});
  }

  void add_chunk_zone(const Box& box, u8 chunk) {
    const u8 zone = memory_.read(zone_number);
    if (layout_.first_game && (zone == green_hill || zone == star_light)) {
      // The list has two chunks that are loops, and then two that are tunnels.
      for (u32 n = 4; n-- > 0;) {
        if (memory_.read(special_chunks + n) != chunk) continue;
        return add_zone(n < 2 ? ZoneId::loop : ZoneId::tunnel, box, n == 1 ? 1 : 0);
      }
    }
    if (zone != (layout_.first_game ? labyrinth : oil_ocean)) return;
    for (u32 n = tables_.slides; n-- > 0;) {
      if (memory_.read(tables_.slide_chunks + n) != chunk) continue;
      const auto speed = static_cast<i8>(memory_.read(tables_.slide_speeds + n));
      return add_zone(layout_.first_game ? ZoneId::water_slide : ZoneId::oil_slide, box, speed);
    }
  }

  // Labyrinth's first act has two tunnels and each later act one. Wing Fortress has two.
  void add_wind() {
    if (memory_.read(zone_number) != (layout_.first_game ? labyrinth : wing_fortress)) return;
    const u32 act = layout_.first_game ? memory_.read(zone_number + 1) : 0;
    const int pull = !layout_.first_game ? 0 : act == 1 ? -wind_pull : wind_pull;
    for (u32 n = act == 0 ? 0 : act + 1; n <= act + 1; ++n) {
      const auto edge = [&](u32 place) {
        return static_cast<int>(word_at(memory_, tables_.wind_boxes + 8 * n + 2 * place));
      };
      add_zone(ZoneId::wind, {edge(0), edge(1), edge(2) - edge(0), edge(3) - edge(1)}, pull);
    }
  }

  // The act's objects are a list in order of x, with an x of 0xFFFF before and after it.
  void add_switches() {
    constexpr u32 entry_size = 6;
    constexpr u32 end_mark = 0xFFFF;
    constexpr u32 most_bytes = 1024 * entry_size;
    const u32 cursor = pointer_at(memory_, object_cursors);
    u32 first = cursor;
    while (cursor - first < most_bytes && word_at(memory_, first - entry_size) != end_mark)
      first -= entry_size;
    for (u32 entry = first; entry - first < most_bytes && word_at(memory_, entry) != end_mark;
         entry += entry_size) {
      add_switch(entry);
    }
  }

  void add_switch(u32 entry) {
    const u8 id = memory_.read(entry + 4);
    const u8 subtype = memory_.read(entry + 5);
    const int x = static_cast<int>(word_at(memory_, entry));
    const int y = static_cast<int>(word_at(memory_, entry + 2) & 0xFFF);
    const bool flipped = (word_at(memory_, entry + 2) & 0x2000) != 0;
    const int reach = 0x20 << (subtype & 3);
    const Box line = (subtype & 4) == 0 ? Box{x, y - reach, 1, 2 * reach} : Box{x - reach, y, 2 * reach, 1};
    if (id == roll_switch_id) add_zone(ZoneId::roll_switch, line, flipped ? on_backward : on_forward);
    // A flipped path switch changes only how he is drawn.
    if (id == path_switch_id && !flipped) {
      add_zone(ZoneId::path_switch, line, (subtype >> 3 & 3) | ((subtype & 0x80) != 0 ? only_grounded : 0));
    }
  }

  Memory& memory_;
  const Layout& layout_;
  Tables tables_;
  std::vector<u8> map_;
  Stage stage_;
  std::vector<Zone> zones_;
  std::array<std::array<std::u16string, 256>, 2> chunks_;  // by layer and number
  std::unordered_map<u32, Tile> tiles_;                    // by shape, flips and solidity
};

}  // namespace

std::span<const Act> acts_of(const Layout& layout) {
  if (layout.first_game) return first_game_acts;
  return second_game_acts;
}

std::string act_name(Memory& memory, const Layout& layout) {
  const u32 number = word_at(memory, zone_number);
  const auto acts = acts_of(layout);
  const auto act = std::ranges::find(acts, number, &Act::number);
  return act == acts.end() ? fmt::format("act-{:04x}", number) : std::string(act->name);
}

std::vector<u8> read_map(Memory& memory, const Layout& layout) {
  std::vector<u8> map(std::size_t{map_rows(layout)} * layout.map_columns);
  for (u32 row = 0; row < map_rows(layout); ++row) {
    memory.copy(map_row(layout, row),
                std::span(map).subspan(std::size_t{row} * layout.map_columns, layout.map_columns));
  }
  return map;
}

Patch cells_that_differ(const Stage& earlier, const Stage& later, Stage& naming) {
  std::unordered_map<Tile, Tile> renamed{{Stage::empty, Stage::empty}, {Stage::solid, Stage::solid}};
  for (const Shape& shape : later.shapes()) renamed[shape.symbol] = naming.tile_for(shape);
  Patch patch;
  for (int layer = 0; layer < later.layers(); ++layer) {
    for (int row = 0; row < later.rows(); ++row) {
      for (int column = 0; column < later.columns(); ++column) {
        const Tile tile = renamed[later.cell(column, row, layer)];
        if (tile != earlier.cell(column, row, layer)) patch.push_back({column, row, layer, tile});
      }
    }
  }
  return patch;
}

Stage read_level(Memory& memory, const Layout& layout) { return LevelReader(memory, layout).read(); }

}  // namespace hbx::sonic
