// OpenSNES's collision example (examples/basics/collision_demo): a square steered among walls and enemies.
#pragma once

#include "model/game.hpp"

namespace hbx::opensnes::demo {

constexpr int size = 8;  // of the player, an enemy and a tile
constexpr int speed = 2;
constexpr int enemies = 4;
constexpr int map_x = 64;
constexpr int map_y = 56;
constexpr int map_columns = 16;
constexpr int map_rows = 14;

struct State {
  i16 x = map_x + 56;
  i16 y = map_y + 56;
  u32 touch = 0;
};

enum class Rule : u8 {
  move,
  move_diagonally,
  slide_across,
  slide_down,
  blocked,
  map_edge,
  touch,
  touch_several
};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::opensnes::demo
