// Mega Man and Mega Man 2 (NES, USA): the player's state, rules and test points.
// The facts come from the disassemblies at github.com/lsmmega/mm1 and /mm2, and from recordings of the games.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::first_era {

constexpr Tile ladder = 'H';
constexpr Tile spike = '^';
constexpr Tile ice = 'I';
constexpr Tile water = '~';
constexpr Tile right_belt = '>';
constexpr Tile left_belt = '<';

// What he is doing, which is also the animation shown. It sets his speed.
enum class Action : u8 { stand, first_step, run, air, stop, landing, climb, climb_top };
constexpr std::size_t action_count = 8;

enum class Ground : u8 { plain, ice, right_belt, left_belt };

// Where his centre column meets a ladder. `below` and `above` are tested where this frame's vy leads.
enum Rungs : u8 { below = 1, at_feet = 2, at_chest = 4, at_head = 8, above = 16 };

// He has three shots. They matter to movement because a fourth is refused, and with it the shooting pose.
struct Shot {
  i8 way = 0;  // 1 right, -1 left, 0 not in flight
  i32 x = 0;
};

// Frames for which a shot keeps him in the shooting pose.
constexpr u8 mm1_shot_pose = 15;
constexpr u8 mm2_shot_pose = 16;

struct Body {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<8, i16> vy;
  Fixed<8, u16> speed;
  Fixed<8, u16> slip;
  bool facing_right = true;
  bool heading_right = true;
  Action action = Action::stand;
  u8 cel = 0;
  u8 cel_time = 0;
  u8 shot_pose = 0;
  u8 rungs = 0;
  Ground ground = Ground::plain;
  bool wet = false;
  u8 held = 0;
  std::array<Shot, 3> shots{};
};

struct Mm1State : Body {
  u8 ladder_column = 0;
  u8 last_fraction = 0;
  u8 clock = 0;
  bool stalled = false;
  u8 last_read = 0;
};

struct Mm2State : Body {
  i16 camera_lead = 0;
};

enum class Rule : u8 {
  first_step,
  first_step_in_air,
  late_first_step,
  run,
  stop,
  rest,
  turn,
  floor,
  leave_ground,
  land,
  land_running,
  jump,
  rise,
  jump_cut,
  fall,
  head_bump,
  wall_left,
  wall_right,
  room_end,
  shoot,
  shot_refused,
  shot_gone,
  grab,
  grab_refused,
  grab_neighbour,
  grab_leap,
  grab_clears_fraction,
  mount_from_above,
  climb_up,
  climb_down,
  climb_halted,
  hang,
  aim_on_ladder,
  top_out,
  drop,
  ladder_ends,
  climb_blocked,
  ladder_top,
  spike_wall,
  spike_floor,
  spike_ceiling,
  spike_centre,
  ice_grip,
  ice_missed,
  slip,
  slip_in_air,
  slip_without_moving,
  slip_ends,
  water_stall,
  stale_buttons,
  water_gravity,
  water_jump,
  belt_helps,
  belt_hinders,
  belt_wins,
};

// Test points, from his centre.
constexpr int wall_reach = 8;
constexpr int foot_reach = 7;
constexpr int half_height = 12;
constexpr int head_level = -12;
constexpr int chest_level = -4;
constexpr int feet_level = 11;

std::shared_ptr<const Model> make_mm1_physics();
std::shared_ptr<const Model> make_mm2_physics();

}  // namespace hbx::first_era
