#include "traces/rigs/sonic/placing.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "model/games/sonic/arena.hpp"

namespace hbx::sonic {
namespace {

// No chunk of a placed stage has this number.
u8 no_chunk(const Layout& layout) { return layout.first_game ? 0x7F : 0xFF; }

int roll_switch_subtype(int value) {
  int subtype = 0;
  for (const auto& [option, bit] : roll_switch_bits) subtype |= (value & option) != 0 ? bit : 0;
  return subtype;
}

SandPart sand_part(const Zone& zone) {
  if (zone.value == 0) return SandPart::by_layer;
  if (zone.box.width == zone.box.height) return SandPart::whole;
  return zone.box.x % zone.box.height == 0 ? SandPart::left_half : SandPart::right_half;
}

}  // namespace

void write_number(Machine& machine, u32 address, u32 size, u32 value) {
  for (u32 n = size; n-- > 0; value >>= 8) machine.write(address + n, static_cast<u8>(value));
}

void Placer::place_shapes() {
  std::vector<u8> angles;
  std::vector<u8> heights;
  std::vector<u8> widths;
  for (const Shape& shape : stage_.shapes()) {
    angles.push_back(shape.angle);
    heights.insert(heights.end(), shape.heights.begin(), shape.heights.end());
    widths.insert(widths.end(), shape.widths.begin(), shape.widths.end());
  }
  machine_.patch_rom(layout_.shapes_in_rom + 1, angles);
  machine_.patch_rom(layout_.shapes_in_rom + shape_heights + 16, heights);
  machine_.patch_rom(layout_.shapes_in_rom + shape_widths + 16, widths);
}

// Each chunk of the stage gets a number of its own, and in the first game one for each layer.
void Placer::place_tiles() {
  if (!stage_.shapes().empty()) place_shapes();
  cells_ = stage_.cells();
  for (Tile tile = 0; tile < Stage::first_numbered_shape; ++tile) words_[tile] = tile_word(tile, tile);
  const int side = layout_.chunk_tiles;
  const bool paired = layout_.first_game && stage_.layers() == 2;
  u32 number = 0;
  // The map repeats, so no sensor reads the rows past its height.
  for (int row = 0; row < std::min(stage_.rows(), map_height / 16); row += side) {
    const int y = stage_.origin_y() + row * 16;
    const u32 map = map_row(layout_, static_cast<u32>(y % map_height / 16 / side));
    for (int column = 0; column < stage_.columns(); column += side) {
      const int x = stage_.origin_x() + column * 16;
      const auto entry = static_cast<u8>(++number | (paired ? two_layers_bit : 0));
      machine_.write(map + static_cast<u32>(x / 16 / side), entry);
      entries_[{x, y}] = entry;
      place_chunk(number, column, row, 0);
      // Pairs begin at odd numbers, and so never at Green Hill's loop.
      if (paired) place_chunk(++number, column, row, 1);
    }
  }
}

void Placer::place_chunk(u32 number, int left, int top, int layer) {
  constexpr std::size_t largest_chunk = 512;
  std::array<u8, largest_chunk> bytes{};
  const int side = layout_.chunk_tiles;
  const int width = std::min(side, stage_.columns() - left);
  const auto cells_at = [&](int row, int of_layer) {
    return cells_.data() +
           static_cast<std::ptrdiff_t>((of_layer * stage_.rows() + row) * stage_.columns() + left);
  };
  for (int row = 0; row < std::min(side, stage_.rows() - top); ++row) {
    const Tile* first = cells_at(top + row, layer);
    const Tile* second = layout_.first_game ? first : cells_at(top + row, stage_.layers() - 1);
    u8* place = bytes.data() + static_cast<std::ptrdiff_t>(2 * row * side);
    for (int column = 0; column < width; ++column) {
      const bool is_listed = first[column] == second[column] && first[column] < words_.size();
      const u32 word = is_listed ? words_[first[column]] : tile_word(first[column], second[column]);
      *place++ = static_cast<u8>(word >> 8);
      *place++ = static_cast<u8>(word);
    }
  }
  machine_.store(chunk_address(layout_, number),
                 std::span(bytes).first(static_cast<std::size_t>(side * side) * 2));
}

u32 Placer::shape_number(Tile tile) const {
  const Shape* shape = stage_.shape(tile);
  if (shape != nullptr) return static_cast<u32>(shape - stage_.shapes().data() + 1);
  return tile == Stage::empty ? 0 : full_block;
}

u32 Placer::solidity(Tile tile) const {
  const Shape* shape = stage_.shape(tile);
  return shape != nullptr ? shape->solid : tile == Stage::empty ? 0 : Shape::all;
}

// The first game has a chunk for each layer, so its words hold only one.
u32 Placer::tile_word(Tile first, Tile second) {
  if (layout_.first_game) second = Stage::empty;
  const u32 bits = (solidity(first) | solidity(second) << 2) << layout_.top_bit;
  const u32 front = shape_number(first);
  const u32 back = shape_number(second);
  if (front == back || front == 0 || back == 0) return bits | front | back;
  const auto [found, is_new] = blocks_.try_emplace({front, back}, full_block + 1 + blocks_.size());
  const u32 block = found->second;
  if (is_new) {
    const u32 entry = block * layout_.block_shape_stride;
    machine_.write(layout_.block_shapes + entry, static_cast<u8>(front));
    machine_.write(layout_.second_block_shapes + entry, static_cast<u8>(back));
  }
  return bits | block;
}

u8 Placer::entry_under(const Zone& zone) const {
  const int side = layout_.chunk_tiles * 16;
  const auto found = entries_.find({zone.box.x / side * side, zone.box.y});
  return found == entries_.end() ? no_chunk(layout_) : found->second;
}

void Placer::place_slides() {
  for (const SlideTable& table : tables_.slides) place_slides(table);
}

void Placer::place_slides(const SlideTable& table) {
  const bool sand = table.kind == ZoneId::sand_slide;
  std::vector<u8> chunks;
  std::vector<u8> speeds;
  for (const Zone& zone : stage_.zones()) {
    if (!is_kind(zone, table.kind)) continue;
    // The game searches its table from the end.
    chunks.insert(chunks.begin(), entry_under(zone));
    if (sand) speeds.insert(speeds.begin(), static_cast<u8>(sand_part(zone)));
    speeds.insert(speeds.begin(), static_cast<u8>(zone.value));
  }
  chunks.resize(table.count, no_chunk(layout_));
  speeds.resize(std::size_t{table.count} * (sand ? 2 : 1));
  machine_.patch_rom(table.chunks, chunks);
  if (table.speeds != 0) machine_.patch_rom(table.speeds, speeds);
}

// In the first game the act decides which way the mouth draws, and which entry of the table is read.
void Placer::place_wind() {
  const std::size_t box_size = layout_.third_game ? current_size : 8;
  std::vector<u8> table;
  for (const Zone& zone : stage_.zones()) {
    if (!is_kind(zone, ZoneId::wind)) continue;
    if (layout_.first_game && zone.value < 0) {
      machine_.write(zone_number + 1, 1);
      table.resize(2 * box_size);
    }
    const Box& box = zone.box;
    std::vector<int> words{box.x, box.y, box.x + box.width, box.y + box.height};
    const Current current = Current::of(zone.value);
    if (layout_.third_game) words.insert(words.end(), {current.vx, current.vy, current.steep() ? 0x100 : 0});
    for (const int word : words)
      table.insert(table.end(), {static_cast<u8>(word >> 8), static_cast<u8>(word)});
  }
  table.resize((layout_.first_game ? 3 : 2) * box_size);
  machine_.patch_rom(tables_.wind_boxes, table);
}

// Labyrinth's rules and the wrap run only while the camera is free. Neither act used has any level events.
void Placer::place_first_game_zones(const State& start) {
  constexpr u32 water_speed = 0xFFF64C;
  for (u32 tunnels = 0; const Zone& zone : stage_.zones()) {
    if (is_kind(zone, ZoneId::loop))
      machine_.write(special_chunks + (zone.value != 0 ? 1 : 0), entry_under(zone));
    if (is_kind(zone, ZoneId::tunnel)) machine_.write(special_chunks + 2 + tunnels++, entry_under(zone));
  }
  const bool wet = start.underwater || start.sliding || start.water.level != nowhere ||
                   count_zones(stage_, ZoneId::water_slide) + count_zones(stage_, ZoneId::wind) > 0;
  if (!wet && !start.limits.wraps) return;
  machine_.write(layout_.camera_lock, 0);
  machine_.write(zone_number, wet ? labyrinth : star_light);
  if (!wet) return;
  machine_.write(water_speed, 0);
  place_slides();
  place_wind();
}

void Placer::place_second_game_zones(const State& start) {
  if (start.underwater || start.water.level != nowhere) machine_.write(water_present, 1);
  if (start.water.calm) machine_.write(zone_number, aquatic_ruin);
  if (start.sliding || count_zones(stage_, ZoneId::oil_slide) > 0) {
    machine_.write(zone_number, oil_ocean);
    place_slides();
  }
  if (count_zones(stage_, ZoneId::wind) > 0) {
    machine_.write(zone_number, wing_fortress);
    place_wind();
  }
}

// Currents run only while the background is free to scroll, so the camera is then held by another lock.
void Placer::place_third_game_zones(const State& start) {
  constexpr u32 scroll_lock = 0xFFEE0A;
  constexpr u32 water_speed = 0xFFF64C;
  constexpr u32 limits_script = 0xFFEE33;
  constexpr u32 water_script_off = 0xFFFAA2;
  if (start.water.level != nowhere) machine_.write(water_present, 1);
  if (start.element != Element::none) write_number(machine_, shield_object, 4, 0);
  if (start.region == Region::angel_island) return;
  const bool icy = count_zones(stage_, ZoneId::ice_slide) > 0;
  write_number(machine_, zone_number, 2,
               start.region == Region::sandopolis ? sandopolis_1
               : icy                              ? ice_cap_1
                                                  : hydrocity_2);
  place_slides();
  if (count_zones(stage_, ZoneId::wind) == 0) return;
  machine_.write(layout_.camera_lock, 0);
  machine_.write(scroll_lock, 1);
  machine_.write(water_speed, 0);
  machine_.write(water_script_off, 1);
  machine_.write(limits_script, 2);  // Its last step does nothing.
  place_wind();
}

void Placer::place_zones(const State& start, const Tables& tables) {
  tables_ = tables;
  if (layout_.first_game) {
    place_first_game_zones(start);
  } else if (layout_.third_game) {
    place_third_game_zones(start);
  } else {
    place_second_game_zones(start);
  }
}

// The first slot is the rig's ring's.
void place_switches(Machine& machine, const Layout& layout, const Stage& stage) {
  const u32 subtype_offset = layout.third_game ? 0x2C : 0x28;
  const u32 flags_offset = layout.slot.id_size;
  constexpr u32 reach_offset = 0x32;
  constexpr u32 side_offset = 0x34;
  const Slot& slot = layout.slot;
  u32 object = layout.first_object;
  for (const Zone& zone : stage.zones()) {
    const bool chooses_path = is_kind(zone, ZoneId::path_switch);
    if (!chooses_path && !is_kind(zone, ZoneId::roll_switch)) continue;
    object += slot.size;
    const Box& line = zone.box;
    const bool upright = line.width == 1;
    const auto his_place = static_cast<int>(word_at(machine, layout.player + slot.x + (upright ? 0 : 4)));
    int subtype = (zone.value & 3) << 3 | ((zone.value & only_grounded) != 0 ? 0x80 : 0);
    if (layout.third_game) {
      write_number(machine, object, slot.id_size,
                   (chooses_path ? path_switch_code : roll_switch_code)[upright ? 0 : 1]);
      if (!chooses_path) subtype = roll_switch_subtype(zone.value);
    } else {
      machine.write(object, chooses_path ? path_switch_id : roll_switch_id);
    }
    machine.write(object + flags_offset,
                  !chooses_path && (zone.value & on_backward) != 0 ? 1 : 0);  // flipped
    machine.write(object + slot.routine, upright ? 2 : 4);
    machine.write(object + subtype_offset, static_cast<u8>(subtype));
    machine.write(object + side_offset, his_place >= (upright ? line.x : line.y) ? 1 : 0);
    write_word(machine, object + reach_offset, line.width * line.height / 2);
    write_word(machine, object + slot.x, line.x + line.width / 2);
    write_word(machine, object + slot.x + 4, line.y + line.height / 2);
  }
}

}  // namespace hbx::sonic
