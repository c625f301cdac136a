// Mega Man 6 (NES, US): the player's state and test points.
// The facts come from github.com/refreshing-lemonade/megaman6-disassembly and from recordings of the game.
#pragma once

#include "model/games/megaman_3_5_6/state.hpp"

namespace hbx::slide_era::mm6 {

enum class Activity : u8 { stand, step, run, air, slide };

constexpr int clock_frames = 16;

struct State : Body {
  Activity activity = Activity::stand;
  u8 timer = 0;  // of the first step or the slide
  u8 clock = 0;
};

constexpr Stance stance_of(const State& state) {
  if (state.activity == Activity::slide) return Stance::slide;
  return state.activity == Activity::air ? Stance::air : Stance::ground;
}

// The points of a move up or down, in the order of their tests.
struct Probes {
  Point middle;
  Point waist;
  Point high_wall;
  std::array<Point, 2> corners;
  Point low_wall;
};

constexpr Probes falling{{"floor", 0, 12},
                         {"wall", 7, 7},
                         {"wall", 7, -9},
                         {{{"floor", 7, 12}, {"floor", -7, 12}}},
                         {"wall", 7, 10}};
constexpr Probes rising{{"ceiling", 0, -9},
                        {"wall", 7, 0},
                        falling.high_wall,
                        {{{"ceiling", -7, -9}, {"ceiling", 7, -9}}},
                        falling.low_wall};
// A slide never rises.
constexpr Probes sliding{falling.middle, falling.waist, {"wall", 7, -3}, falling.corners, {"wall", 7, 12}};

constexpr auto headroom = std::to_array<Point>({{"headroom", -7, -9}, {"headroom", 7, -9}});
constexpr Point low_crush{"crush", 0, -4};
constexpr Point high_crush{"crush", 0, -5};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::slide_era::mm6
