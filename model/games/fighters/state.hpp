// A steered projectile that makes one swept query a frame. The projectile is hbx's own, and the query is not
// checked against the game.
#pragma once

#include "model/games/fighters/query.hpp"

namespace hbx::fighters {

constexpr int top_speed = 511;
constexpr int thrust = 2;
constexpr int lowest_z = -64;
constexpr int highest_z = 255;
constexpr int farthest = 1 << 25;  // x and y; no stage reaches it
constexpr i64 share_steps = 1 << 16;

struct State {
  i32 x = 0;
  i32 y = 0;
  i16 z = 96;
  i16 heading = 0;
  i16 pitch = 0;
  i16 speed = 24;
  u16 flags = flag::terrain | flag::structures | flag::all_objects;
  u8 target = 0;
  u8 self = 0;
  u8 side = 0;

  u16 hit = 0;
  Surface block = Surface::none;
  u8 block_box = 0;
  u8 object = 0;
  u8 object_box = 0;
  i32 block_at = -1;
  i32 object_at = -1;
};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::fighters
