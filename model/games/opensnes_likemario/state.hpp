// The platformer among OpenSNES's examples (examples/games/likemario). Speeds are in 1/256 px per frame.
#pragma once

#include "model/game.hpp"

namespace hbx::opensnes::likemario {

constexpr int size = 16;
constexpr int acceleration = 0x38;
constexpr int top_speed = 0x140;
constexpr int jump_speed = -0x394;
constexpr int high_jump_speed = -0x594;
constexpr int gravity = 0x30;
constexpr int fall_limit = 0x400;
constexpr int pit_below = 240;

// Test points, from the top left of the sprite.
constexpr Point head{"head", 8, -1};
constexpr Point left_foot{"left foot", 2, size};
constexpr Point right_foot{"right foot", 13, size};
constexpr Point left_side{"left side", 0, 8};
constexpr Point right_side{"right side", size - 1, 8};

enum class Action : u8 { stand, walk, jump, fall };

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<8, i16> vx;
  Fixed<8, i16> vy;
  Action action = Action::stand;
  bool jump_held = false;

  bool airborne() const { return action >= Action::jump; }
};

enum class Rule : u8 {
  accelerate_left,
  accelerate_right,
  limit_left,
  limit_right,
  friction,
  jump,
  high_jump,
  fall_limit,
  stand,
  land,
  lifted,
  leave_ground,
  head_bump,
  head_bump_early,
  wall_left,
  wall_right,
  edge_right,
};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::opensnes::likemario
