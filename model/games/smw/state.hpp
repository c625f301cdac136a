// Super Mario World (SNES, US): the player's state, rules, test points and tiles.
// The facts come from the disassembly at github.com/IsoFrieze/SMWDisX and from recordings of the game.
#pragma once

#include <array>
#include <string>

#include "model/game.hpp"

namespace hbx::smw {

enum class Footing : u8 { ground, jump, sprint_jump, fall };
enum class Slope : u8 { flat, rising, falling };  // seen from left to right
enum Blocked : u8 { on_right = 1, on_left = 2, below = 4, above = 8, at_centre = 16 };

// A block that has been hit, and has yet to settle.
struct Bounce {
  enum class Kind : u8 { none, question, turn };

  Kind kind = Kind::none;
  u8 timer = 0;
  u8 spin_timer = 0;
  u16 column = 0;
  u16 row = 0;
};

constexpr int full_meter = 112;
constexpr int heavy_gravity = 6;  // 1/16 px per frame squared
constexpr int light_gravity = 3;
constexpr int bounce_frames = 8;
constexpr std::size_t bounce_slots = 4;

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<12, i16> vx;               // only its top byte moves him; the low byte gathers acceleration
  Fixed<4, i8> vy{heavy_gravity};  // gravity acts on the ground too
  u8 meter = 0;
  Footing footing = Footing::ground;
  Slope slope = Slope::flat;
  u8 blocked = below;
  bool near_floor = true;
  bool ducking = false;
  bool spinning = false;
  bool sliding = false;
  bool a_held = false;
  bool b_held = false;
  u8 evicted_slot = 0;
  std::array<Bounce, bounce_slots> bounces{};
  u32 cell_changes = 0;
  u32 touch = 0;

  bool airborne() const { return footing != Footing::ground; }
  int speed() const { return vx.raw >> 8; }  // 1/16 px per frame
};

enum class Rule : u8 {
  duck,
  jump_class_0,
  jump_class_1,
  jump_class_2,
  jump_class_3,
  jump_class_4,
  jump_class_5,
  jump_class_6,
  spin_jump,
  sprint_jump,
  duck_jump,
  jump_refused,
  spin_ends_duck,
  accelerate_left,
  accelerate_right,
  skid,
  run_skid,
  limit_left,
  limit_right,
  meter_charge,
  meter_charge_in_air,
  sprint,
  friction,
  light_gravity,
  fall_limit,
  stand,
  land,
  leave_ground,
  foot_too_deep,
  rise_through_floor,
  head_bump,
  low_roof,
  roof_ejects,
  roof_stops_rise,
  wall_flush,
  wall_push_left,
  wall_push_right,
  wall_behind,
  centre_in_block,
  centre_in_turn_block,
  stand_on_ledge,
  stand_on_slope_up,
  stand_on_slope_down,
  slope_through_filler,
  above_slope,
  rise_past_slope,
  walk_uphill,
  run_uphill,
  drift_downhill,
  slide_start,
  slide,
  slide_stop,
  slide_cancel,
  coin,
  question_hit,
  question_used,
  coin_made_solid,
  turn_block_hit,
  turn_block_spins,
  turn_block_closes,
  turn_block_broken,
  slot_evicted,
};

// Test points, from the top left of the 16 x 32 sprite cell. Columns depend on the half of a tile that x is
// in, and rows on his height.
struct Columns {
  int side;
  int flush;  // x mod 16 when the side points are in a wall's first pixel
  Blocked wall;
  int first_foot;
  int second_foot;
};
constexpr Columns left_half{14, 2, on_right, 5, 11};
constexpr Columns right_half{2, 13, on_left, 11, 5};
constexpr int middle_column = 8;

struct Body {
  int head;
  int upper_side;
  int centre;
  Box box;
};
constexpr Body short_body{16, 22, 24, {2, 20, 12, 12}};
constexpr Body tall_body{8, 15, 18, {2, 6, 12, 26}};
constexpr int lower_side_row = 26;
constexpr int foot_row = 32;

constexpr int big_player = 1;
inline const Body& body_of(const State& state, int player) {
  return player == big_player && !state.ducking ? tall_body : short_body;
}

namespace tile {
constexpr Tile question = '?';
constexpr Tile used = 'U';
constexpr Tile coin = 'o';
constexpr Tile turn = 'T';
constexpr Tile ledge = '-';
constexpr Tile slope_up = '/';
constexpr Tile slope_down = '\\';
constexpr Tile filler = '^';
constexpr Tile unseen = 'x';
constexpr Tile spinning = 't';

constexpr bool is_wall(Tile cell) {
  return cell != Stage::empty &&
         (cell == Stage::solid || cell == turn || cell == question || cell == used || cell == unseen);
}
constexpr bool is_floor(Tile cell) { return is_wall(cell) || cell == ledge; }
constexpr bool is_slope(Tile cell) { return cell == slope_up || cell == slope_down; }
}  // namespace tile

// What one changed cell adds to State::cell_changes. A cell that changes and changes back adds nothing.
constexpr u32 change_checksum(int column, int row, Tile from, Tile to) {
  return static_cast<u32>(to - from) * (static_cast<u32>(column) << 16 | static_cast<u32>(row) << 8 | 1);
}

// The name of a field of a bounce slot, such as "slot2_timer".
inline std::string slot_field(std::size_t slot, const char* member) {
  return "slot" + std::to_string(slot) + "_" + member;
}

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::smw
