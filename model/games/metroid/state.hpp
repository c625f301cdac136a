// Metroid (NES, USA): Samus's state, rules and box.
// The facts come from the disassembly at github.com/nmikstas/metroid-disassembly and from recordings of the
// game.
#pragma once

#include "model/game.hpp"

namespace hbx::metroid {

// The values of these three are the game's own.
enum class Facing : u8 { right, left };
// `run` goes on through the air: it is also the running jump, and the fall from a ledge.
enum class Action : u8 { stand = 0, run = 1, jump = 2, roll = 3, aim = 4, aimed_jump = 6 };
// The animation that she loops. It decides how she steers in the air, and her height.
enum class Stance : u8 {
  run = 0x00,
  stand = 0x07,
  jump = 0x0C,
  somersault = 0x0E,
  ball = 0x16,
  firing_jump = 0x20,
  aim = 0x27,
  aimed_jump = 0x35,
  aimed_run = 0x37,
};

constexpr int half_width = 4;
constexpr int upright_radius = 15;
constexpr int ball_radius = 8;
constexpr int upright_pictures_in_curl = 2;
constexpr int running_top_speed = 0x18;

constexpr Box box_of(int radius) { return {-half_width, -radius, 2 * half_width, 2 * radius}; }

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<8, i16> vx;
  Fixed<8, i16> vy;
  u32 touch = 0;
  u8 radius = upright_radius;
  Action action = Action::stand;
  Stance stance = Stance::stand;
  Facing facing = Facing::right;
  u8 picture_timer = 0;
  u8 curl = 0;
  u8 risen = 0;
  u8 gravity = 0;
  i8 acceleration = 0;
  u8 top_speed = running_top_speed;
  u8 held = 0;
  u8 repeat_timer = 8;
};

enum class Rule : u8 {
  start_run,
  turn,
  stop,
  aim,
  aimed_run,
  run_frame_lost,
  standing_jump,
  aimed_jump,
  running_jump,
  jump_from_air,
  jump_cut,
  somersault,
  somersault_aim,
  somersault_steer,
  somersault_ends,
  leap_steer,
  leap_stop,
  jump_steer,
  jump_turn,
  fire,
  fire_repeat,
  fire_in_air,
  curl,
  curl_refused,
  shrink,
  roll_turn,
  roll_stop,
  uncurl,
  uncurl_untested,
  uncurl_refused,
  leave_ground,
  fall_limit,
  speed_limit,
  head_bump,
  land,
  bounce,
  wall_left,
  wall_right,
  wall_stop,
};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::metroid
