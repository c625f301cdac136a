// Mega Man 3 (NES, US): the player's state and test points.
// The facts come from github.com/plasticsmoke/megaman3-disassembly-ca65 and from recordings of the game.
#pragma once

#include "model/games/megaman_3_5_6/moves.hpp"

namespace hbx::slide_era::mm3 {

// His animation, which decides how he may move. Drawing the gun adds 1 and putting it away takes 1 off, so a
// slide, which drops the gun from the picture but not from its timer, leads to the two odd ones.
enum class Picture : u8 {
  odd_idle = 0,
  idle = 1,
  idle_with_gun = 2,
  odd_run = 3,
  run = 4,
  run_with_gun = 5,
  jump = 7,
  jump_with_gun = 8,
  step = 13,
  step_with_gun = 14,
  slide = 16,
};

struct Shot {
  i16 x = 0;         // from the screen's left edge
  i8 way = neither;  // neither: no shot
};

constexpr Tuning tuning{
    .jump_speed = 4 * px + 229, .rest_speed = gravity, .ceiling_push = 16, .slide_frames = 20};
constexpr int screen_width = 256;
constexpr int screen_middle = screen_width / 2;

struct State : Body {
  Stance stance = Stance::ground;
  Picture picture = Picture::idle;
  u8 step_clock = 0;
  u8 slide_timer = 0;
  u8 gun_timer = 0;
  bool fire_held = false;
  i16 screen_x = screen_middle;
  std::array<Shot, 3> shots{};
};

constexpr auto feet = std::to_array<Point>({{"floor", -7, 12}, {"floor", 0, 12}, {"floor", 7, 12}});
constexpr auto head = std::to_array<Point>({{"ceiling", -7, -12}, {"ceiling", 7, -12}});
constexpr auto side = std::to_array<Point>({{"wall", 8, -11}, {"wall", 8, 0}, {"wall", 8, 11}});
constexpr auto slide_feet = std::to_array<Point>({{"floor", -15, 10}, {"floor", 0, 10}, {"floor", 15, 10}});
constexpr auto slide_side = std::to_array<Point>({{"wall", 16, -5}, {"wall", 16, 7}});
constexpr auto room_to_slide = std::to_array<Point>({{"room to slide", 8, 0}, {"room to slide", 22, 0}});

constexpr Outline upright{feet, head, side};
constexpr Outline sliding{slide_feet, head, slide_side};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::slide_era::mm3
