// Sonic the Hedgehog, Sonic 2 and Sonic 3 & Knuckles (Mega Drive, NTSC): the player's state, his sizes, and
// the table of what differs between the games. The facts come from the disassemblies at github.com/sonicretro
// and from recordings of the games. Speeds are in 1/256 px per frame.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::sonic {

using Speed = Fixed<8, i16>;

// A stance is one of the animations that the game's logic looks at.
enum class Stance : u8 { other, waiting, crouching, blinking, getting_up };
enum class Shield : u8 { ready, active, spent };
// The games keep one set of running speeds, and whatever changed it last decides which.
enum class Pace : u8 { dry, water, shoes };
struct Speeds {
  int top;
  int acceleration;
  int braking;
};
// They are in the order of Pace.
constexpr std::array<Speeds, 3> speeds_by_pace{
    {{0x600, 0x0C, 0x80}, {0x300, 0x06, 0x40}, {0xC00, 0x18, 0x80}}};

// The kinds of zone, in the order of Arena::zones. events.cpp says what each one's value means.
enum class ZoneId : u8 { water_slide, oil_slide, wind, loop, tunnel, path_switch, roll_switch };
// These are the bits of a switch's value. Forward is to the right or down.
constexpr int on_forward = 1;
constexpr int on_backward = 2;
constexpr int only_grounded = 4;

// A limit or a water level that lies here stands for none.
constexpr int nowhere = 0x7E00;
// The games' maps repeat after this many pixels down.
constexpr int map_height = 0x800;
// A level that wraps has this for the camera's top limit.
constexpr int top_of_wrap = -0x100;
// The mouth of a wind tunnel in the first game moves him up or down by this much.
constexpr int wind_pull = 2;

// These are the angles of the last tiles that the two sensors of a pair saw. The first is the right or upper
// one.
struct Sensed {
  u8 first = 0xFF;
  u8 second = 0xFF;
};
constexpr u8 nothing_sensed = 3;

// The water's surface swings about its level, driven by an oscillator.
struct Water {
  u16 level = nowhere;
  u16 swell = 0x80;
  i16 swell_rate = 0;
  bool ebbing = false;
  bool calm = false;
};

// These are the limits of the camera's top left corner, from which the player's own follow.
struct Limits {
  u16 left = 0;
  u16 right = nowhere;
  u16 bottom = 0x700;
  bool boss = false;
  bool wraps = false;

  bool operator==(const Limits&) const = default;
};

// The first game wraps him when the camera crosses the map's edge, so in a level that wraps it is followed.
struct Camera {
  static constexpr u8 level_look = 0x60;

  i16 y = 0;
  u8 look = level_look;  // the row of the screen at which it keeps him

  bool operator==(const Camera&) const = default;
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

  u8 layer = 0;
  bool on_object = false;
  bool held = false;
  bool hurt = false;
  bool sticks = false;
  bool underwater = false;
  bool sliding = false;
  bool windy = false;
  bool wind_blocked = false;
  bool gust = false;
  u8 last_held = 0;
  Pace pace = Pace::dry;
  u16 shoes_time = 0;
  u16 unkept = 0;  // the bits in which the sensors' buffer differs from `sensed`, the first sensor's above
  Water water;
  Limits limits;
  Camera camera;
};

// This is what differs between the games. The defaults are those of the first.
struct Traits {
  enum class CrouchBox : u8 { at_once, late, never };
  // Whose rules for real levels the model has. With none it plays on tiles alone.
  enum class Levels : u8 { first, second, none };

  Levels levels = Levels::first;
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

  constexpr bool first_levels() const { return levels == Levels::first; }
  constexpr bool second_levels() const { return levels == Levels::second; }
  constexpr bool has_levels() const { return levels != Levels::none; }
};

constexpr Traits first_game{};
constexpr Traits second_game{
    .levels = Traits::Levels::second,
    .crouch_box = Traits::CrouchBox::late,
    .spin_dash = true,
    .short_reach = true,
    .snaps_angle = true,
    .keeps_ground_speed = true,
    .idles = true,
    .slow_to_face_ledge = true,
};
constexpr Traits third_game{
    .levels = Traits::Levels::none,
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

// The radii reach from his centre to the foot and head sensors, across his body and along it.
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

// Sonic 2 times its stances in frames since they began.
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
constexpr int bubble_lock_frames = 35;
constexpr int wall_hold_frames = 3;
constexpr int shoes_frames = 1200;

// Indices into a game's poses. The ground's come first: two, upright and compact, for each way that his feet
// can point. Only a game with the insta-shield has the last two.
constexpr std::size_t air_poses = 8;
constexpr std::size_t crouching_pose = 10;
constexpr std::size_t shield_poses = 11;

std::shared_ptr<const Model> make_physics(const Traits& traits);

}  // namespace hbx::sonic
