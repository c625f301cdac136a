// Metroid II: Return of Samus (Game Boy): Samus's state, rules and test points, with no items.
// The facts come from the disassembly at github.com/alex-west/M2RoS and from recordings of the game.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::metroid2 {

// The values of these three are the game's own.
enum class Facing : u8 { left, right };
enum class Drift : u8 {
  none = 0,
  right = 1,
  stuck = 0xAF,  // a spin begun with Left+Right: it goes nowhere, yet counts as having a direction
  left = 0xFF,
};
enum class Posture : u8 {
  stand,
  jump,
  spin,
  run,
  crouch,
  ball,
  bounce,
  fall,
  ball_fall,
  jump_start,
  spin_start,
  turn = 131,
};

// The places in a jump. Before `arc_start` she rises steadily; from there a table gives each step.
constexpr int climb_start = 49;
constexpr int arc_start = 64;
constexpr int arc_bounce = arc_start + 8;
constexpr int arc_peak = arc_start + 22;
constexpr int arc_end = arc_start + 78;
constexpr int fall_end = 22;

struct State {
  u16 x = 0;
  u16 y = 0;
  i16 vx = 0;
  i16 vy = 0;
  u32 touch = 0;
  Posture posture = Posture::stand;
  Facing facing = Facing::right;
  Drift drift = Drift::none;
  u8 jump_place = 0;
  u8 fall_place = 0;
  u8 start_frames = 0;
  u8 hold_timer = 0;
  u8 turn_timer = 0;
  u8 last_drop = 0;
  u8 air_jump_timer = 0;
  u8 clock = 0;
  u8 held = 0;
};

enum class Rule : u8 {
  walk,
  turn,
  turn_cut_short,
  stop,
  leave_ground,
  standing_jump,
  spin_jump,
  lifted_jump,
  jump_refused,
  lift_without_jump,
  crouch,
  crouch_turn,
  crouch_jump,
  crouch_spin,
  crouch_timeout,
  stand_up,
  stand_refused,
  curl,
  curl_under_roof,
  roll,
  bounce,
  bounce_held_down,
  uncurl,
  uncurl_refused,
  air_uncurl,
  air_uncurl_refused,
  air_jump,
  air_jump_lost,
  start_rise,
  start_bump,
  start_cut,
  climb,
  jump_cut,
  arc,
  arc_ends,
  arc_meets_floor,
  head_bump,
  air_steer,
  spin_drift,
  spin_stuck,
  spin_hover,
  spin_broken,
  fall,
  land,
  land_crouched,
  ball_land,
  wall_left,
  wall_right,
};

// Tested pixels, as offsets from (x, y). Floor and ceiling points are 1 px narrower on the left.
constexpr int left_side = 3;
constexpr int right_side = 12;
constexpr int left_foot = 4;
constexpr int floor_depth = 28;

struct Outline {
  std::string_view name;
  int ceiling;
  std::array<i8, 5> wall;  // the last repeats where there are fewer than five
  int box_top;

  constexpr Box box() const { return {3, box_top, 11, floor_depth - box_top}; }
};

// By posture.
constexpr std::array<Outline, 11> outlines{{
    {"stand", -8, {0, 8, 16, 24, 26}, -5},
    {"jump", 4, {4, 8, 16, 24, 26}, 3},
    {"spin", 10, {10, 16, 24, 26, 26}, 11},
    {"run", -8, {0, 8, 16, 24, 26}, -5},
    {"crouch", 0, {0, 8, 16, 24, 26}, 5},
    {"ball", 16, {16, 21, 26, 26, 26}, 19},
    {"ball bounce", 16, {16, 21, 26, 26, 26}, 19},
    {"fall", 0, {0, 8, 16, 24, 26}, -5},
    {"ball fall", 16, {16, 21, 26, 26, 26}, 19},
    {"jump start", 0, {0, 8, 16, 24, 26}, -5},
    {"spin start", 0, {0, 8, 16, 24, 26}, -5},
}};

// A turn has the outline of a run.
constexpr std::size_t outline_index(Posture posture) {
  return static_cast<std::size_t>(posture <= Posture::spin_start ? posture : Posture::run);
}

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::metroid2
