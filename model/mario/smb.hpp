// Super Mario Bros. (NES, NTSC): the player's state, rules and test points.
// The facts come from the disassembly at github.com/Xkeeper0/smb1 and from recordings of the game.
#pragma once

#include "model/game.hpp"

namespace hbx::smb {

enum Side : u8 { neither = 0, right = 1, left = 2, both = right | left };
enum class Footing : u8 { ground, jump, fall };

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<12, i16> vx;  // only its top byte moves him; the low byte gathers acceleration
  Fixed<8, i16> vy;
  Footing footing = Footing::ground;
  u8 facing = right;
  u8 moving = neither;
  u8 open_sides = both;
  u8 pace = 0;
  u8 fast_pace = 0;
  u8 run_timer = 0;
  u8 gravity = 0;
  u8 fall_gravity = 0x28;
  u8 jump_top = 0;
  u8 jump_margin = 0;
  bool crouching = false;
  bool jump_held = false;
};

enum class Rule : u8 {
  down_cancels,
  crouch,
  jump_class_0,
  jump_class_1,
  jump_class_2,
  jump_class_3,
  jump_class_4,
  run,
  run_on_timer,
  air_run,
  slow_from_run,
  turn,
  fast_pace,
  skid_stop,
  accelerate_left,
  accelerate_right,
  friction,
  limit_left,
  limit_right,
  rise,
  jump_cut,
  fall,
  fall_limit,
  above_screen,
  below_screen,
  head_bump,
  land,
  stand,
  leave_ground,
  foot_in_wall,
  wall_push_left,
  wall_push_right,
  wall_behind,
};

// Test points, from the top left of the 16 x 32 sprite cell.
constexpr Point tall_head{"head", 8, 4};
constexpr Point short_head{"head", 8, 18};
constexpr Point left_foot{"left foot", 3, 32};
constexpr Point right_foot{"right foot", 12, 32};
constexpr Point upper_left{"upper left", 2, 8};
constexpr Point lower_left{"lower left", 2, 24};
constexpr Point upper_right{"upper right", 13, 8};
constexpr Point lower_right{"lower right", 13, 24};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::smb
