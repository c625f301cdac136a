// The rigs of Mega Man 3, 5 and 6 share this. These games read collision straight from ROM, so a stage is
// placed by patching one level's data.
#pragma once

#include "traces/rigs/registry.hpp"

namespace hbx::slide_era {

// The host level is the one that a stage replaces. These are the offsets of its data in the ROM.
struct HostLevel {
  std::size_t tile_kinds;
  std::size_t blocks;  // A block is 2 x 2 tiles.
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
  u32 busy;  // This byte holds `idle` once the frame's logic has ended, just before the game begins to wait.
  u8 idle;
};

class SlideEraRig : public Rig {
 protected:
  // `own` maps the fields other than x, y, vx and jump_held.
  SlideEraRig(Machine& machine, const Game& game, const HostLevel& level, const Addresses& addresses,
              RamMap own);

  // Lays a flat level, and gets to it through the menus with these presses.
  void enter_level(std::initializer_list<int> presses, const std::function<bool()>& standing);
  // Walks to the middle of the room, so that the game is scrolling.
  void leave_entrance();
  // Plays one logic frame through any lag, and checks that the game read the buttons as `understood`.
  void play_frame(Pad pad, Pad understood);
  void load(const Case& setup) override;
  // This is called after the start is written, with the whole part of the player's x.
  virtual void place_camera(int x) = 0;

 private:
  void place(const Stage& stage);
  int raw_x();

  HostLevel level_;
  Addresses at_;
  int moved_ = 0;
};

// Gives the left edge of a screen that has the player in its middle, as far as the room allows.
int centred_camera(int x);
// Mega Man 3 and 5 ignore the whole d-pad if it holds opposing directions.
Pad without_opposing(Pad pad);

// The games write right as 1 and left as 2.
int way_of(u8 side);
u8 side_of(std::int64_t way);
RamField way_field(std::string name, std::vector<u32> addresses);

// Makes the stance field of Mega Man 3 and 5. Writing it also sets the horizontal speed of that stance.
RamField stance_field(u32 stance, u32 speed, u32 speed_fraction);
// Makes the field of Mega Man 3 and 5 that counts the frames into the animation of a step. It is 0 in any
// other animation.
RamField step_clock_field(u32 animation, u32 picture_index, u32 picture_timer);

}  // namespace hbx::slide_era
