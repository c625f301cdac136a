// Castlevania (NES, USA, Rev 1): Simon's state, rules and test points.
// The facts come from the disassembly at github.com/bogaa/DizCastlevania1 and from recordings of the game.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::castlevania {

// The numbers are the game's. Those left out are for stairs, damage and death.
enum class Action : u8 { stand = 0, jump = 1, whip = 2, crouch = 3, fall = 7, stunned = 9 };
enum Heading : u8 { neither = 0, right = 1, left = 2 };

constexpr u8 rise_frames = 20;
constexpr u8 arc_frames = 2 * rise_frames;
constexpr u8 whip_frames = 22;
constexpr u8 stun_frames = 16;

struct State {
  i16 x = 0;
  i16 y = 0;
  i16 vx = 0;
  i16 vy = 0;
  Action action = Action::stand;
  bool facing_left = false;
  u8 heading = neither;
  u8 arc = 0;
  u8 drop = 0;
  bool whipping = false;
  u8 whip_clock = 0;
  Action after_whip = Action::stand;
  u8 stun = 0;
  bool jump_held = false;
  bool whip_held = false;
};

enum class Rule : u8 {
  move_left,
  move_right,
  wall_left,
  wall_right,
  right_over_left,
  jump,
  no_headroom,
  rise,
  descend,
  plunge,
  leave_ground,
  leave_ground_crouched,
  fall,
  land,
  land_hard,
  land_whipping,
  stunned,
  crouch,
  turn_crouched,
  stand_up,
  whip,
  whip_crouched,
  whip_stunned,
  whip_in_air,
  whip_ends,
};

// Test points, from Simon's centre.
constexpr std::array<Point, 2> feet{{{"left foot", -4, 16}, {"right foot", 4, 16}}};
constexpr std::array<Point, 3> headroom{
    {{"left headroom", -7, -19}, {"headroom", 0, -19}, {"right headroom", 7, -19}}};
constexpr int wall_reach = 8;
using WallHeights = std::array<int, 5>;
constexpr WallHeights wall_heights{-9, -4, 0, 8, 15};
constexpr WallHeights descending_wall_heights{-9, -4, 0, 8, 16};

std::shared_ptr<const Model> make_physics();

}  // namespace hbx::castlevania
