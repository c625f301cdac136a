// Where Super Mario Bros. and the cartridge port of The Lost Levels keep things in RAM, and how each numbers
// its tiles. The addresses are those of the disassemblies that model/games/smb/state.hpp names.
#pragma once

#include <span>

#include "model/games/smb/state.hpp"
#include "traces/rigs/ram_map.hpp"

namespace hbx::smb {

// An address with `slot` in its comment is the first of six, one for each enemy, lift or other object.
namespace at {
constexpr u32 frame_counter = 0x09;
constexpr u32 routine = 0x0E;
constexpr u32 in_use = 0x0F;     // slot
constexpr u32 object_id = 0x16;  // slot
constexpr u32 footing = 0x1D;
constexpr u32 speed = 0x57;
constexpr u32 x_page = 0x6D;
constexpr u32 object_page = 0x6E;  // slot
constexpr u32 x = 0x86;
constexpr u32 object_x = 0x87;  // slot
constexpr u32 vy = 0x9F;
constexpr u32 y_page = 0xB5;         // 1 on the screen
constexpr u32 object_y_page = 0xB6;  // slot
constexpr u32 y = 0xCE;
constexpr u32 object_y = 0xCF;  // slot
constexpr u32 power_up_points = 0x0115;
constexpr u32 lift_stride = 0x03A1;
constexpr u32 block_due = 0x03EC;       // two
constexpr u32 whirlpool_page = 0x046B;  // five of each
constexpr u32 whirlpool_x = 0x0471;
constexpr u32 whirlpool_length = 0x0477;
constexpr u32 open_sides = 0x0490;
constexpr u32 coins_begun = 0x06BC;
constexpr u32 swimming = 0x0704;
constexpr u32 spring_phase = 0x070E;
constexpr u32 left_page = 0x071A;
constexpr u32 right_page = 0x071B;
constexpr u32 left = 0x071C;
constexpr u32 right = 0x071D;
constexpr u32 scroll_lock = 0x0723;
constexpr u32 freeze = 0x0747;
constexpr u32 raw_pad = 0x074A;  // two
constexpr u32 area_type = 0x074E;
constexpr u32 brother = 0x0753;
constexpr u32 small = 0x0754;
constexpr u32 drawn_x = 0x0755;
constexpr u32 status = 0x0756;  // 0 small, 1 big, 2 fiery
constexpr u32 level = 0x075C;
constexpr u32 world = 0x075F;
constexpr u32 mode = 0x0770;
constexpr u32 task = 0x0772;
constexpr u32 queue_choice = 0x0773;
constexpr u32 wall_timer = 0x0785;
constexpr u32 clock_delay = 0x0787;
constexpr u32 coins_timer = 0x079D;
constexpr u32 blink_timer = 0x079E;
// These are in The Lost Levels alone.
constexpr u32 disk_file = 0x07F7;
constexpr u32 wind = 0x07F9;
constexpr u32 letter_worlds = 0x07FB;
}  // namespace at

// These are values of at::mode.
constexpr u8 title_mode = 0;
constexpr u8 play_mode = 1;
constexpr u8 victory_mode = 2;
// These are values of at::routine.
constexpr u8 losing_life = 6;
constexpr u8 entering = 7;
constexpr u8 in_control = 8;

constexpr u8 coin_queue = 6;  // the value of at::queue_choice after a coin has gone
constexpr u32 object_slots = 6;
constexpr u8 spring_id = 0x32;

constexpr int map_rows = 13;
constexpr u32 cell_address(int column, int row) {
  return static_cast<u32>(((column & 16) == 0 ? 0x0500 : 0x05D0) + (column & 15) + 16 * row);
}

struct CodeRange {
  u8 first;
  u8 last;
  Tile tile;
};

struct Cartridge {
  std::span<const CodeRange> codes;  // The first range that fits decides.
  u8 play_task;                      // the value of at::task while an area is played
  bool lost_levels;

  Tile tile_of(u8 code) const;
  u8 code_of(Tile tile) const;
};
extern const Cartridge original;
extern const Cartridge lost_levels;

// These are the fields that have no place in RAM. Whoever reads the map keeps them.
struct Unmapped {
  bool camera = true;
  bool menu_button = false;
  u8 spring_objects = 1;
  u32 cell_changes = 0;
};

RamMap ram_map(const Cartridge& cartridge, Unmapped& unmapped);

// Reads a place in the level that the game keeps as a signed page and a low byte.
int read_place(Memory& memory, u32 page, u32 low);
int struck_column(Memory& memory, u32 block);
Routine routine_in(Memory& memory);
bool wind_in(Memory& memory);

}  // namespace hbx::smb
