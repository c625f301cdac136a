// Sonic the Hedgehog, Sonic 2 and Sonic 3 & Knuckles (Mega Drive, NTSC): the player's state, his sizes, and
// the table of what differs between the games. The facts come from the disassemblies at github.com/sonicretro
// and from recordings of the games. Speeds are in 1/256 px per frame.
#pragma once

#include "model/game.hpp"

namespace hbx::sonic {

using Speed = Fixed<8, i16>;

// The animations that the game's logic looks at.
enum class Stance : u8 { other, waiting, crouching, blinking, getting_up };
enum class Shield : u8 { ready, active, spent };

// The angles of the last tiles that the two sensors of a pair saw. The first is the right or upper one.
struct Sensed {
  u8 first = 0xFF;
  u8 second = 0xFF;
};

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Speed vx;
  Speed vy;
  Speed gv;
  u8 angle = 0;
  bool air = false;
  bool rolling = false;
  bool compact = false;  // which radii he has: a jump out of a roll is rolling, but not compact
  bool jumping = false;
  bool roll_jump = false;
  bool facing_left = false;
  u8 jump_held = 0;
  u8 control_lock = 0;
  Stance stance = Stance::waiting;
  Sensed sensed;
  u16 stance_time = 0;
  Fixed<8, u16> charge;
  bool charging = false;
  Shield shield = Shield::ready;
  u8 shield_time = 0;
  u8 wall_hold = 0;
  u32 touch = 0;
};

// The defaults are those of the first game.
struct Traits {
  enum class CrouchBox : u8 { at_once, late, never };

  int least_roll = 0x80;  // the ground speed from which Down rolls
  int roll_ends_under = 1;
  CrouchBox crouch_box = CrouchBox::at_once;

  bool spin_dash = false;
  bool short_reach = false;  // he follows a falling floor only as far as his speed allows
  bool snaps_angle = false;  // a surface an eighth of a turn from his own angle does not turn him
  bool keeps_ground_speed = false;
  bool idles = false;
  bool slow_to_face_ledge = false;

  bool keeps_air_speed = false;
  bool crouches_moving = false;
  bool slides_on_slopes = false;  // a slope starts him moving, and a slip need not be a fall
  bool tests_walls_overhead = false;
  bool tests_past_wall = false;  // a wall met in sideways flight does not end the frame's tests
  bool uncurls_by_radius = false;
  bool insta_shield = false;
  bool holds_deep_wall = false;
};

constexpr Traits first_game{};
constexpr Traits second_game{
    .crouch_box = Traits::CrouchBox::late,
    .spin_dash = true,
    .short_reach = true,
    .snaps_angle = true,
    .keeps_ground_speed = true,
    .idles = true,
    .slow_to_face_ledge = true,
};
constexpr Traits third_game{
    .least_roll = 0x100,
    .roll_ends_under = 0x80,
    .crouch_box = Traits::CrouchBox::never,
    .spin_dash = true,
    .short_reach = true,
    .snaps_angle = true,
    .keeps_ground_speed = true,
    .keeps_air_speed = true,
    .crouches_moving = true,
    .slides_on_slopes = true,
    .tests_walls_overhead = true,
    .tests_past_wall = true,
    .uncurls_by_radius = true,
    .insta_shield = true,
    .holds_deep_wall = true,
};

// From his centre to the foot and head sensors: across his body, and along it.
struct Radii {
  int width;
  int height;
};
constexpr Radii upright_radii{9, 19};
constexpr Radii compact_radii{7, 14};
constexpr int wall_radius = 10;
constexpr int wall_sensor_drop = 8;  // on level ground, so that low steps stop him

constexpr Box upright_box{-8, -16, 17, 33};
constexpr Box compact_box{-8, -11, 17, 23};
constexpr Box crouching_box{-8, -4, 17, 21};
constexpr Box shield_box{-24, -24, 49, 49};

// Sonic 2's stances, in frames since they began.
constexpr int crouched_time = 7;
constexpr int bored_time = 175;
constexpr int lying_time = 1027;
constexpr int blink_time = 2;
constexpr int get_up_time = 4;
// Counting stops where nothing more can follow from it.
constexpr int longest_time(Stance stance) {
  switch (stance) {
    case Stance::waiting: return lying_time;
    case Stance::crouching: return crouched_time;
    case Stance::blinking: return blink_time;
    case Stance::getting_up: return get_up_time;
    case Stance::other: break;
  }
  return 0;
}

constexpr int shield_frames = 14;
constexpr int full_charge = 0x800;
constexpr int lock_frames = 30;
constexpr int wall_hold_frames = 3;

// Indices into a game's poses. The ground's come first: two, upright and compact, for each way that his feet
// can point. Only a game with the insta-shield has the last two.
constexpr std::size_t air_poses = 8;
constexpr std::size_t crouching_pose = 10;
constexpr std::size_t shield_poses = 11;

std::shared_ptr<const Model> make_physics(const Traits& traits);

}  // namespace hbx::sonic
