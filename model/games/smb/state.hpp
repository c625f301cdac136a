// Super Mario Bros. (NES, NTSC) and The Lost Levels: the player's state, rules, test points and boxes.
// The facts come from the disassemblies at github.com/Xkeeper0/smb1 and
// github.com/threecreepio/smb2j-disassembly, and from recordings of the games.
#pragma once

#include <array>

#include "model/game.hpp"

namespace hbx::smb {

enum Side : u8 { neither = 0, right = 1, left = 2, both = right | left };
enum class Footing : u8 { ground, jump, fall };

namespace tile {
constexpr Tile brick = 'B';
constexpr Tile question = '?';
constexpr Tile hidden = 'H';
constexpr Tile used = 'U';
constexpr Tile coin = 'o';
constexpr Tile struck = 'X';
}  // namespace tile

// A block that was hit, and whose cell has yet to be written back. Its place stays noted afterwards.
struct StruckBlock {
  enum class Outcome : u8 { gone, brick, used };
  static constexpr u8 bounce_frames = 14;

  u8 bounce = 0;  // frames left
  bool due = false;
  u8 column = 0;
  u8 row = 0;
  Outcome outcome = Outcome::gone;
};

struct Blocks {
  std::array<StruckBlock, 2> struck{};  // taken in turn
  u8 next = 0;
  u8 timer = 0;            // no block can be hit while it runs
  bool coin_went = false;  // a loose coin went on the last frame
  u32 changes = 0;         // the sum of change_checksum over the last frame

  bool at_rest() const {
    return (coin_went | struck[0].bounce | struck[0].due | struck[1].bounce | struck[1].due) == 0;
  }
};

constexpr u32 change_checksum(int column, int row, Tile before, Tile after) {
  return static_cast<u32>(column * 16 + row + 1) * static_cast<u32>(after * after - before * before);
}

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<12, i16> vx;  // only its top byte moves him; the low byte gathers acceleration
  Fixed<8, i16> vy;
  Footing footing = Footing::ground;
  u8 facing = right;
  u8 moving = neither;
  u8 open_sides = both;
  u8 pace = 0;
  u8 fast_pace = 0;
  u8 run_timer = 0;
  u8 gravity = 0;
  u8 fall_gravity = 0x28;
  u8 jump_top = 0;
  u8 jump_margin = 0;
  bool crouching = false;
  bool jump_held = false;
  bool odd_frame = false;
  u32 touch = 0;
  Blocks blocks;

  int speed() const { return vx.raw >> 8; }  // 1/16 px
  void set_speed(int value) { vx.set((value << 8) | (vx.raw & 0xFF)); }
};

enum class Rule : u8 {
  down_cancels,
  crouch,
  jump_class_0,
  jump_class_1,
  jump_class_2,
  jump_class_3,
  jump_class_4,
  run,
  run_on_timer,
  air_run,
  slow_from_run,
  turn,
  fast_pace,
  skid_stop,
  accelerate_left,
  accelerate_right,
  friction,
  limit_left,
  limit_right,
  rise,
  jump_cut,
  fall,
  fall_limit,
  above_screen,
  below_screen,
  head_bump,
  land,
  stand,
  leave_ground,
  foot_in_wall,
  wall_push_left,
  wall_push_right,
  wall_behind,
  brick_bump,
  brick_break,
  question_hit,
  hidden_hit,
  hit_refused,
  hidden_at_foot,
  hidden_at_side,
  coin_at_head,
  coin_at_foot,
  coin_at_side,
  coin_knocked_off,
  write_back,
  write_back_waits,
  touch,
  touch_untested,
  touch_wraps,
};

// Test points, from the top left of the 16 x 32 sprite cell.
constexpr Point tall_head{"head", 8, 4};
constexpr Point short_head{"head", 8, 18};
constexpr Point left_foot{"left foot", 3, 32};
constexpr Point right_foot{"right foot", 12, 32};
constexpr Point upper_left{"upper left", 2, 8};
constexpr Point lower_left{"lower left", 2, 24};
constexpr Point upper_right{"upper right", 13, 8};
constexpr Point lower_right{"lower right", 13, 24};

// Boxes against objects, from the same corner.
constexpr Box small_box{3, 20, 11, 13};
constexpr Box big_box{2, 8, 13, 25};
constexpr Box crouching_box{2, 20, 13, 13};

// Players are listed small then big, Mario before Luigi.
constexpr bool is_big(int player) { return (player & 1) != 0; }
constexpr bool is_luigi(int player) { return (player & 2) != 0; }

// All that differs between the two games, Luigi aside: the values of y at which objects are tested.
struct Variant {
  int highest_touch;
  int lowest_touch;
};

std::shared_ptr<const Model> make_physics(const Variant& variant);

}  // namespace hbx::smb
