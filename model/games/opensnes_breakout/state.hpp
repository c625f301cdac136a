// The breakout among OpenSNES's examples (examples/games/breakout). The ball is a point in whole pixels.
// The stage is the grid of bricks: a brick is two cells side by side, and stands if either is solid.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::opensnes::breakout {

constexpr int left_wall = 16;
constexpr int right_wall = 171;
constexpr int ceiling = 15;
constexpr int lowest_ball = 224;

constexpr int paddle_top = 196;
constexpr int paddle_height = 7;
constexpr int zone_width = 7;
constexpr int paddle_leftmost = 16;
constexpr int paddle_rightmost = 144;

constexpr int grid_x = 14;
constexpr int grid_y = 22;
constexpr int grid_size = 10;  // bricks, each way
constexpr int brick_width = 16;
constexpr int brick_height = 8;
constexpr int tracked_above = 112;  // the ball's place in the grid is kept up from grid_y down to here

struct Speed {
  i16 x;
  i16 y;
};
constexpr std::array<Speed, 4> zone_speeds{{{-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};

// As the example serves its first ball.
struct State {
  i16 x = 94;
  i16 y = 109;
  Speed speed{2, 1};
  i16 paddle = 80;
  u8 bricks = 0;
  u8 brick_column = 5;
  u8 brick_row = 10;
};

enum class Rule : u8 {
  paddle_left,
  paddle_right,
  paddle_fast,
  paddle_limit_left,
  paddle_limit_right,
  wall_left,
  wall_right,
  ceiling,
  zone_0,
  zone_1,
  zone_2,
  zone_3,
  paddle_miss,
  brick_face,
  brick_side,
  brick_corner,
};

constexpr Box cells_of_brick(int column, int row) { return {2 * column, row, 2, 1}; }

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::opensnes::breakout
