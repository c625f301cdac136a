// What the probe keeps of the game's memory when a logic frame has ended.
#pragma once

#include <vector>

#include "model/games/sonic/state.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx::sonic {

// An actor is one of the level's objects. An empty slot has the id 0.
struct Actor {
  // Casino Night's large bumpers are a list in the ROM, and are given this id and the next five.
  static constexpr int wall_bumper = 0x100;

  int id = 0;
  int x = 0;
  int y = 0;
  int vy = 0;
  u8 routine = 0;
  u8 animation = 0;
  u8 hit_box = 0;  // The top two bits say what a touch does.
  bool pushed = false;
};

struct Snapshot {
  // Reads all but the player's state, which the caller takes through the RAM map.
  Snapshot(Memory& memory, const Layout& layout);

  const State& player() const { return state.as<State>(); }
  State& player() { return state.as<State>(); }
  // Whether he ended the frame elsewhere than his own move left him.
  bool moved() const { return player().x.whole() != own_x || player().y.whole() != own_y; }

  AnyState state;
  u32 counter;
  u32 record = 0;
  u8 clock;  // This counts video frames, so it is taken when the logic frame begins.
  Pad held;
  Pad pressed;
  std::string_view lacking;  // the mode that he is in, if the model lacks it
  bool locked;               // whether the game has taken the controls
  bool map_changed = false;
  bool stays_still = false;  // whether the next frame ends with no ground speed

  // The games log these after his own move and before any object acts. The first has no log of the status.
  int own_x;
  int own_y;
  u8 own_status;

  u8 status;
  u8 routine;
  u8 animation;
  u8 support;  // the slot of the object that he last stood on
  u32 flash_time;

  bool sensors_overwritten;
  std::vector<Actor> actors;  // by slot, with any wall bumpers last
};

}  // namespace hbx::sonic
