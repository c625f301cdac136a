// The test cartridge (NES): the player's state, rules and test points. Its source is in tests/cartridge/.
#pragma once

#include "model/game.hpp"

namespace hbx::testcart {

constexpr int width = 12;
constexpr int height = 16;
constexpr u8 grace_frames = 4;

// As it stands here, he is at rest on a floor.
struct State {
  Fixed<8, u16> x;
  Fixed<8, u16> y;
  Fixed<8, i16> vx;
  Fixed<8, i16> vy;
  bool air = false;
  u8 grace = grace_frames;
  bool jump_held = false;
};

enum class Rule : u8 {
  run_left,
  run_right,
  top_speed,
  friction,
  jump,
  late_jump,
  last_moment_jump,
  jump_cut,
  fall_limit,
  wall_left,
  wall_right,
  head_bump,
  land,
  leave_ledge,
};

// Test points, from the body's top left corner. Walls are felt with the corners, and floors just below them.
constexpr Point top_left{"top left", 0, 0};
constexpr Point top_right{"top right", width - 1, 0};
constexpr Point bottom_left{"bottom left", 0, height - 1};
constexpr Point bottom_right{"bottom right", width - 1, height - 1};
constexpr Point left_foot{"left foot", 0, height};
constexpr Point right_foot{"right foot", width - 1, height};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::testcart
