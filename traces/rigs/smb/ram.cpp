#include "traces/rigs/smb/ram.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace hbx::smb {
namespace {

// The game takes every code that it has no other use for as a brick, even its ground.
constexpr auto original_codes = std::to_array<CodeRange>({
    {0x00, 0x00, Stage::empty},     {0x10, 0x10, tile::pipe_left},  {0x11, 0x11, tile::pipe_right},
    {0x1C, 0x1C, tile::mouth_top},  {0x6B, 0x6B, tile::mouth_top},  {0x1F, 0x1F, tile::mouth},
    {0x6C, 0x6C, tile::mouth},      {0x23, 0x23, tile::struck},     {0x24, 0x25, tile::flagpole},
    {0x26, 0x3F, tile::vine},       {0x6D, 0x7F, tile::vine},       {0x8A, 0xBF, tile::vine},
    {0xC6, 0xFF, tile::vine},       {0x67, 0x68, tile::spring},     {0x5F, 0x60, tile::hidden},
    {0x58, 0x58, tile::coin_brick}, {0x5D, 0x5D, tile::coin_brick}, {0xC0, 0xC1, tile::question},
    {0x55, 0x5E, tile::question},   {0xC2, 0xC3, tile::coin},       {0xC4, 0xC4, tile::used},
    {0xC5, 0xC5, tile::axe},        {0x61, 0x6A, Stage::solid},     {0x12, 0x22, Stage::solid},
    {0x88, 0x89, Stage::solid},     {0x51, 0x51, tile::brick},      {0x01, 0xFF, tile::brick},
});
constexpr auto lost_levels_codes = std::to_array<CodeRange>({
    {0x00, 0x00, Stage::empty},     {0x10, 0x10, tile::pipe_left},  {0x11, 0x11, tile::pipe_right},
    {0x19, 0x19, tile::mouth_top},  {0x6D, 0x6D, tile::mouth_top},  {0x1C, 0x1C, tile::mouth},
    {0x6E, 0x6E, tile::mouth},      {0x20, 0x20, tile::struck},     {0x21, 0x22, tile::flagpole},
    {0x23, 0x3F, tile::vine},       {0x6F, 0x7F, tile::vine},       {0x8D, 0xBF, tile::vine},
    {0xC7, 0xFF, tile::vine},       {0x68, 0x69, tile::spring},     {0x5E, 0x61, tile::hidden},
    {0x56, 0x56, tile::coin_brick}, {0x5C, 0x5C, tile::coin_brick}, {0xC0, 0xC2, tile::question},
    {0x52, 0x5D, tile::question},   {0xC3, 0xC4, tile::coin},       {0xC5, 0xC5, tile::used},
    {0xC6, 0xC6, tile::axe},        {0x62, 0x6C, Stage::solid},     {0x12, 0x1F, Stage::solid},
    {0x88, 0x8C, Stage::solid},     {0x4F, 0x4F, tile::brick},      {0x01, 0xFF, tile::brick},
});

// These are the game's numbers for the values of Routine, in order. The axe changes the mode instead.
constexpr std::array<u8, 10> routine_codes{in_control, 0x09, 0x0A, 0x0C, 3, 2, 1, 4, in_control, 0x0B};
constexpr u8 below_the_flag = 5;
constexpr u8 ground_area = 1;

constexpr u32 block_page = 0x03EA;
constexpr u32 block_place_in_ring = 0x03E6;

// The game has no count for a bounce. It throws the block up, and ends the bounce when it is down again.
RamField bounce_field(std::string name, u32 slot) {
  constexpr u8 bouncing = 1;
  constexpr int launch = -0x200;
  constexpr int gravity = 0x50;
  const u32 state = 0x26 + slot;
  const RamField speed = ram::signed_bytes({}, {0xA8 + slot, 0x043C + slot});
  const RamField height = ram::bytes({}, {0xBE + slot, 0xD7 + slot, 0x041F + slot});
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            if ((memory.read(state) & 0x0F) != bouncing) return 0;
            return StruckBlock::bounce_frames - (speed.read(memory) - launch) / gravity;
          },
          [=](Machine& machine, std::int64_t left) {
            constexpr int mid_screen = 0x18000;
            const std::int64_t done = StruckBlock::bounce_frames - left;
            machine.write(state, left > 0 ? bouncing : 0);
            speed.write(machine, launch + gravity * done);
            height.write(machine, mid_screen + launch * done + gravity * done * (done - 1) / 2);
          }};
}

RamField column_field(std::string name, u32 slot) {
  return {std::move(name), [=](Memory& memory) -> std::int64_t { return struck_column(memory, slot); },
          [=](Machine& machine, std::int64_t column) {
            machine.write(block_page + slot, static_cast<u8>(column >> 4));
            machine.write(block_place_in_ring + slot,
                          static_cast<u8>(cell_address(static_cast<int>(column), 0)));
          }};
}

RamField outcome_field(std::string name, u32 slot, const Cartridge& cartridge) {
  const u32 address = 0x03E8 + slot;
  static constexpr auto tiles = StruckBlock::outcome_tiles;
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            return std::ranges::find(tiles, cartridge.tile_of(memory.read(address))) - tiles.begin();
          },
          [=](Machine& machine, std::int64_t outcome) {
            machine.write(address, cartridge.code_of(tiles.at(static_cast<std::size_t>(outcome))));
          }};
}

RamField routine_field() {
  return {"routine", [](Memory& memory) { return static_cast<std::int64_t>(routine_in(memory)); },
          [](Machine& machine, std::int64_t routine) {
            machine.write(at::routine, routine_codes.at(static_cast<std::size_t>(routine)));
            if (static_cast<Routine>(routine) == Routine::axe) machine.write(at::mode, victory_mode);
          }};
}

// While his size changes, the counter of his walking animation counts the steps of that change.
RamField morph_field() {
  constexpr u32 changing = 0x070B;
  constexpr u32 animation = 0x070D;
  return {"morph",
          [](Memory& memory) -> std::int64_t {
            return memory.read(changing) == 0 ? 0 : 1 + memory.read(animation);
          },
          [](Machine& machine, std::int64_t step) {
            machine.write(changing, step != 0 ? 1 : 0);
            if (step != 0) machine.write(animation, static_cast<u8>(step - 1));
          }};
}

RamField water_field() {
  return {"water", [](Memory& memory) -> std::int64_t { return memory.read(at::swimming); },
          [](Machine& machine, std::int64_t water) {
            machine.write(at::swimming, static_cast<u8>(water));
            machine.write(at::area_type, water != 0 ? 0 : ground_area);
          }};
}

// The game uses the byte for something else on land, or sets it there to no effect.
RamField in_water(std::string name, u32 address) {
  RamField field = ram::bytes(std::move(name), {address});
  field.read = [=](Memory& memory) -> std::int64_t {
    return memory.read(at::swimming) != 0 ? memory.read(address) : 0;
  };
  return field;
}

RamField screen_field() {
  RamField field = ram::signed_bytes("screen_left", {at::left_page, at::left});
  field.write = [write_left = field.write, right = ram::bytes({}, {at::right_page, at::right})](
                    Machine& machine, std::int64_t left) {
    write_left(machine, left);
    right.write(machine, left + Screen::width - 1);
  };
  return field;
}

template <class Value>
RamField kept_in(std::string name, Value& value) {
  return {std::move(name), [&value](Memory&) -> std::int64_t { return value; },
          [&value](Machine&, std::int64_t figure) { value = static_cast<Value>(figure); }};
}

void add_block_fields(RamMap& map, const Cartridge& cartridge) {
  map.push_back(
      {"coin_went",
       [](Memory& memory) -> std::int64_t { return memory.read(at::queue_choice) == coin_queue ? 1 : 0; },
       [](Machine& machine, std::int64_t went) {
         machine.write(at::queue_choice, went != 0 ? coin_queue : 0);
         machine.write(0x0341, 0);  // The coin's own queue is empty.
       }});
  for (const u32 slot : {0U, 1U}) {
    const std::string name = "block" + std::to_string(slot);
    map.push_back(bounce_field(name + "_bounce", slot));
    map.push_back(ram::bytes(name + "_due", {at::block_due + slot}));
    map.push_back(column_field(name + "_column", slot));
    map.push_back(ram::bits(name + "_row", 0x03E4 + slot, 0xF0));
    map.push_back(outcome_field(name + "_outcome", slot, cartridge));
  }
}

void add_lost_levels_fields(RamMap& map) {
  constexpr std::array<u8, 3> green_worlds{1, 2, 6};  // counted from 0
  map.push_back({"wind", [](Memory& memory) -> std::int64_t { return wind_in(memory) ? 1 : 0; },
                 [](Machine& machine, std::int64_t wind) {
                   machine.write(at::wind, static_cast<u8>(wind));
                   machine.write(at::disk_file, static_cast<u8>(wind));
                 }});
  map.push_back({"green_springs",
                 [=](Memory& memory) { return std::ranges::count(green_worlds, memory.read(at::world)); },
                 [=](Machine& machine, std::int64_t green) {
                   machine.write(at::world, green != 0 ? green_worlds.front() : 0);
                 }});
}

}  // namespace

const Cartridge original{.codes = original_codes, .play_task = 3, .lost_levels = false};
const Cartridge lost_levels{.codes = lost_levels_codes, .play_task = 4, .lost_levels = true};

Tile Cartridge::tile_of(u8 code) const {
  const auto fits = [&](const CodeRange& range) { return code >= range.first && code <= range.last; };
  return std::ranges::find_if(codes, fits)->tile;
}

u8 Cartridge::code_of(Tile tile) const {
  const auto range = std::ranges::find(codes, tile, &CodeRange::tile);
  return range == codes.end() ? code_of(Stage::solid) : range->first;
}

int read_place(Memory& memory, u32 page, u32 low) {
  return static_cast<i8>(memory.read(page)) * 256 + memory.read(low);
}

int struck_column(Memory& memory, u32 block) {
  return static_cast<i8>(memory.read(block_page + block)) * 16 +
         (memory.read(block_place_in_ring + block) & 15);
}

Routine routine_in(Memory& memory) {
  if (memory.read(at::mode) == victory_mode) return Routine::axe;
  const u8 code = memory.read(at::routine);
  if (code == below_the_flag) return Routine::flagpole;
  const auto* const known = std::ranges::find(routine_codes, code);
  return known == routine_codes.end() ? Routine::control
                                      : static_cast<Routine>(known - routine_codes.begin());
}

// The code for wind is in the files of the later worlds, and blows only above ground.
bool wind_in(Memory& memory) {
  return memory.read(at::wind) != 0 && memory.read(at::disk_file) != 0 &&
         memory.read(at::area_type) <= ground_area;
}

RamMap ram_map(const Cartridge& cartridge, Unmapped& unmapped) {
  RamMap map{
      ram::signed_bytes("x", {at::x_page, at::x, 0x0400}),
      ram::signed_bytes("y", {at::y_page, at::y, 0x0416}).plus(-0x10000),
      ram::signed_bytes("vx", {at::speed, 0x0705}),
      ram::signed_bytes("vy", {at::vy, 0x0433}),
      ram::bytes("air", {at::footing}).nonzero(),
      ram::bytes("touch", {at::power_up_points}).nonzero(),
      ram::bytes("footing", {at::footing}),
      ram::bytes("facing", {0x33}),
      ram::bytes("moving", {0x45}),
      ram::bits("open_sides", at::open_sides, 0x03),
      ram::bytes("pace", {0x0700}),
      ram::bytes("fast_pace", {0x0703}),
      ram::bytes("run_timer", {0x0783}),
      ram::bytes("gravity", {0x0709}),
      ram::bytes("fall_gravity", {0x070A}),
      ram::bytes("jump_top", {0x0708}),
      ram::bytes("jump_margin", {0x0706}),
      ram::bits("crouching", 0x0714, 0x04),
      ram::bits("jump_held", 0x0D, 0x80),
      ram::bits("odd_frame", at::frame_counter, 0x01),
      ram::bits("frame_pairs", at::frame_counter, 0xFE),
      ram::bytes("interval", {0x077F}),
      ram::bytes("hit_timer", {0x0784}),
      ram::bytes("next_block", {0x03EE}),
      ram::bytes("coins_begun", {at::coins_begun}),
      ram::bytes("coins_timer", {at::coins_timer}),
      screen_field(),
      ram::bytes("scroll_lock", {at::scroll_lock}).nonzero(),
      ram::bytes("drawn_x", {at::drawn_x}),
      ram::bytes("stride", {0x06FF}),
      ram::bytes("lift_stride", {at::lift_stride}),
      ram::bytes("wall_timer", {at::wall_timer}),
      ram::bytes("big", {at::small}).negated().plus(1),
      routine_field(),
      ram::bytes("freeze", {at::freeze}),
      morph_field(),
      ram::bytes("blink_timer", {at::blink_timer}),
      water_field(),
      in_water("stroke_timer", 0x0782),
      in_water("whirling", 0x047D),
      ram::bytes("climb_timer", {0x0789}),
      ram::bytes("spring_phase", {at::spring_phase}),
      ram::bytes("spring_timer", {0x0786}),
      ram::signed_bytes("spring_speed", {0x06DB}),
      kept_in("spring_objects", unmapped.spring_objects),
      kept_in("camera", unmapped.camera),
      kept_in("menu_button", unmapped.menu_button),
      kept_in("cell_changes", unmapped.cell_changes),
  };
  add_block_fields(map, cartridge);
  if (cartridge.lost_levels) add_lost_levels_fields(map);
  return map;
}

}  // namespace hbx::smb
