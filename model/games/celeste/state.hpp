// Celeste (2018): Madeline's state, rules and boxes. The facts come from the released player code
// (github.com/NoelFB/Celeste) on a stand-in engine, not from the retail game.
// Speeds are in px per second and timers in seconds. Every operation rounds to float32, so its order matters.
#pragma once

#include "model/game.hpp"

namespace hbx::celeste {

constexpr float dt = 0.0166667F;  // 166,667 ticks of 100 ns, which is not 1.0F / 60
constexpr float full_stamina = 110;
constexpr float usual_fall_cap = 160;
constexpr float wall_slide_time = 1.2F;
constexpr float jump_hold_time = 0.2F;

// From the middle of her soles.
constexpr Box standing_box{-4, -11, 8, 11};
constexpr Box ducking_box{-4, -6, 8, 6};

enum class Mode : u8 { normal, climb, dash };

// A button whose press is remembered for a while, as long as it stays down.
struct BufferedButton {
  static constexpr float fresh = 0.08F;

  float buffer = 0;
  bool held = false;

  void read(bool down) {
    buffer = !down ? 0 : held ? buffer - dt : fresh;
    held = down;
  }
  bool pressed() const { return buffer > 0; }
  void use() { buffer = 0; }
};

// Directions are -1, 0 or 1. A timer runs while it is above 0, and most come to rest a little below.
struct State {
  i32 x = 0;
  i32 y = 0;
  float vx = 0;
  float vy = 0;
  float rx = 0;
  float ry = 0;
  u32 touch = 0;

  Mode mode = Mode::normal;
  bool ducking = false;
  i8 facing = 1;
  i8 steer = 0;
  i8 forced_steer = 0;
  float forced_timer = 0;
  float fall_cap = usual_fall_cap;
  float freeze_timer = 0;

  BufferedButton jump;
  float grace_timer = 0;
  float hold_timer = 0;
  float hold_speed = 0;
  bool auto_jump = false;

  bool wall_sliding = false;
  i8 boost_side = 0;
  i8 hop_side = 0;
  float slide_timer = wall_slide_time;
  float kept_speed = 0;
  float kept_timer = 0;
  float boost_timer = 0;
  float grab_timer = 0;
  float stamina = full_stamina;

  BufferedButton dash;
  u8 dashes = 1;
  i8 dash_x = 0;
  i8 dash_y = 0;
  bool dash_from_ground = false;
  float entry_speed = 0;
  float dash_timer = 0;
  float attack_timer = 0;
  float cooldown_timer = 0;
  float refill_timer = 0;

  const Box& box() const { return ducking ? ducking_box : standing_box; }
};

enum class Rule : u8 {
  run,
  air_steer,
  overspeed,
  duck,
  duck_friction,
  stand_up,
  held_down,
  duck_creep,
  stand_up_falling,
  half_gravity,
  fall_limit,
  fast_fall,
  wall_slide,
  wall_slide_spent,
  jump,
  late_jump,
  buffered_jump,
  jump_held,
  jump_cut,
  wall_jump,
  neutral_wall_jump,
  super_jump,
  ducking_super_jump,
  super_wall_jump,
  climb_jump,
  wall_boost,
  grab,
  grab_above,
  grab_pull,
  too_tired,
  climb_up,
  climb_down,
  climb_blocked,
  slip,
  hang_at_foot,
  let_go,
  wall_lost,
  exhausted,
  hop,
  hop_over,
  hop_dropped,
  freeze,
  dash,
  dash_level,
  dash_vertical,
  dash_diagonal,
  dash_keeps_speed,
  dash_slide,
  dash_end,
  dash_end_falling,
  dash_refill,
  floor_snap,
  wall_left,
  wall_right,
  speed_restored,
  speed_forgotten,
  dash_duck,
  dash_corner_up,
  dash_corner_down,
  land,
  landing_slide,
  ledge_corner_left,
  ledge_corner_right,
  ceiling,
  ceiling_ends_jump,
  ceiling_corner_left,
  ceiling_corner_right,
};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::celeste
