// What the rigs of Mega Man 3, 5 and 6 share. These games read collision straight from ROM, so a stage is a
// patch of one level's data.
#pragma once

#include "traces/rigs/registry.hpp"

namespace hbx::slide_era {

// Where the host level's data is in the ROM.
struct HostLevel {
  std::size_t tile_kinds;
  std::size_t blocks;  // of 2 x 2 tiles
  std::size_t map;     // a byte for each block
  std::size_t screen_stride;
  std::size_t row_stride;
  std::size_t screen_order;  // 0 if the game has none
  std::size_t spawn_list;
};

struct Addresses {
  std::array<u32, 3> x;  // page, px, fraction
  std::array<u32, 3> y;
  u32 pad_held;
  u32 frame_counter;
  u32 busy;  // holds `idle` from the end of the frame's logic, before the game begins to wait
  u8 idle;
};

class SlideEraRig : public Rig {
 protected:
  // `own` maps the fields other than x, y, vx and jump_held.
  SlideEraRig(Machine& machine, const Game& game, const HostLevel& level, const Addresses& addresses,
              RamMap own);

  // Lays a flat level, and goes to it with these presses.
  void enter_level(std::initializer_list<int> presses, const std::function<bool()>& standing);
  // Walks to the middle of the room, so that the game is scrolling.
  void leave_entrance();
  // Plays through any lag, and checks that the game took the buttons for `understood`.
  void play_frame(Pad pad, Pad understood);
  void load(const Case& setup) override;
  // Called after the start is written, with his whole x.
  virtual void place_camera(int x) = 0;

 private:
  void place(const Stage& stage);
  int raw_x();

  HostLevel level_;
  Addresses at_;
  int moved_ = 0;
};

// The left edge of a screen that has him in its middle, as far as the room allows.
int centred_camera(int x);
// Mega Man 3 and 5 drop the whole cross if it holds opposing directions.
Pad without_opposing(Pad pad);

// The games write right as 1 and left as 2.
int way_of(u8 side);
u8 side_of(std::int64_t way);
RamField way_field(std::string name, std::vector<u32> addresses);

// Mega Man 3 and 5: the stance, whose writing also sets the speed along x that goes with it.
RamField stance_field(u32 stance, u32 speed, u32 speed_fraction);
// Mega Man 3 and 5: the frames into the animation of a step, and 0 in any other.
RamField step_clock_field(u32 animation, u32 picture_index, u32 picture_timer);

}  // namespace hbx::slide_era
