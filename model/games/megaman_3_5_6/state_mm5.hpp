// Mega Man 5 (NES, US): the player's state and test points.
// The facts come from github.com/refreshing-lemonade/megaman5-disassembly and from recordings of the game.
#pragma once

#include "model/games/megaman_3_5_6/moves.hpp"

namespace hbx::slide_era::mm5 {

// His animation, gun aside, which decides how he may move.
enum class Picture : u8 { idle = 1, run = 4, jump = 7, step = 13, slide = 16 };

constexpr Tuning tuning{.jump_speed = 5 * px, .rest_speed = px, .ceiling_push = 15, .slide_frames = 26};

struct State : Body {
  Stance stance = Stance::ground;
  Picture picture = Picture::idle;
  u8 step_clock = 0;
  u8 slide_timer = 0;
  i8 last_way = right;
};

constexpr auto feet = std::to_array<Point>({{"floor", -7, 12}, {"floor", 0, 12}, {"floor", 7, 12}});
constexpr auto head = std::to_array<Point>({{"ceiling", -7, -10}, {"ceiling", 7, -10}});
constexpr auto side = std::to_array<Point>({{"wall", 8, -9}, {"wall", 8, 0}, {"wall", 8, 11}});
constexpr auto slide_feet = std::to_array<Point>({{"floor", -14, 10}, {"floor", 0, 10}, {"floor", 14, 10}});
constexpr auto headroom =
    std::to_array<Point>({{"headroom", -14, -14}, {"headroom", 0, -14}, {"headroom", 14, -14}});
constexpr auto slide_side = std::to_array<Point>({{"wall", 15, -5}, {"wall", 15, 9}});
constexpr auto room_to_slide = std::to_array<Point>({{"room to slide", 15, 4}});

constexpr Outline upright{feet, head, side};
constexpr Outline sliding{slide_feet, headroom, slide_side};  // a slide never rises

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::slide_era::mm5
