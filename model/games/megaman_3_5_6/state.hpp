// What the Mega Man games with a slide (3, 5 and 6) share: the body, its speeds, the buttons and the rules.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>

#include "model/game.hpp"

namespace hbx::slide_era {

// Speeds are in 1/256 px per frame.
constexpr int px = 256;
constexpr int walk_speed = px + 76;
constexpr int slide_speed = px * 5 / 2;
constexpr int gravity = px / 4;

// A way is a sign along x.
constexpr i8 left = -1;
constexpr i8 neither = 0;
constexpr i8 right = 1;

enum class Stance : u8 { ground, air, slide };

struct Body {
  Fixed<8> x;  // his centre
  Fixed<8> y;
  Fixed<8> vx;  // how far the last frame moved him; the games keep no such speed
  Fixed<8, i16> vy;
  i8 face = right;
  bool jump_held = false;
};

// One frame's buttons, as the game understands them.
struct Controls {
  i8 way;
  bool down;
  bool jump_held;
  bool jump_pressed;
};

// Left wins over Right. Notes in `body` whether A is held.
inline Controls read_controls(Pad pad, Body& body) {
  const bool was_held = body.jump_held;
  body.jump_held = pad.any(Pad::a);
  i8 way = pad.any(Pad::right) ? right : neither;
  if (pad.any(Pad::left)) way = left;
  return {way, pad.any(Pad::down), body.jump_held, body.jump_held && !was_held};
}

// Points are written for a player who goes right, and mirrored by `way`.
using Points = std::span<const Point>;

inline bool solid(const Stage& stage, const Body& body, const Point& point, int way = right) {
  return stage.at(body.x.whole() + way * point.dx, body.y.whole() + point.dy) != Stage::empty;
}

inline bool any_solid(const Stage& stage, const Body& body, Points points, int way = right) {
  bool found = false;
  for (const Point& point : points) found |= solid(stage, body, point, way);
  return found;
}

constexpr int tile_size = 16;
constexpr int place_in_tile(int coordinate) { return coordinate & (tile_size - 1); }

enum class Rule : u8 {
  opposing_cancel,
  left_wins,
  stand,
  first_step,
  first_step_wait,
  begin_run,
  run,
  turn,
  last_step,
  stop,
  leave_ground,
  run_on_air,
  jump,
  rise,
  jump_cut,
  fall,
  fall_limit,
  steer,
  head_bump,
  land,
  wall_push_left,
  wall_push_right,
  slide_start,
  slide_refused,
  slide,
  slide_turn,
  slide_wall,
  slide_timeout,
  slide_off_ledge,
  slide_under_roof,
  slide_jump,
  slide_cancel,
  shoot,
  shot_refused,
  shot_gone,
  holster,
  holster_restarts_step,
  holster_after_slide,
  gun_holds_pose,
  camera_lags,
  jump_from_air,
  corner_floor,
  corner_ceiling,
  head_wall,
  last_wall,
  double_move,
};

std::vector<RuleName> rules_named(std::initializer_list<Rule> own);  // with those that every game has

}  // namespace hbx::slide_era
