// Super Mario Bros. (NES, NTSC) and The Lost Levels: the player's state, rules, test points and boxes.
// The facts come from the disassemblies at github.com/Xkeeper0/smb1 and
// github.com/threecreepio/smb2j-disassembly, and from recordings of the games.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "model/game.hpp"

namespace hbx::smb {

enum Side : u8 { neither = 0, right = 1, left = 2, both = right | left };
enum class Footing : u8 { ground, jump, fall, climb };

// What the game is doing with him. The three after `control` are pauses, and the rest end the run.
enum class Routine : u8 { control, grow, hurt, flower, pipe, side_pipe, vine, flagpole, axe, death };

// Returns the word with which a routine ends the run, or nothing if the run goes on.
constexpr std::string_view ending(Routine routine) {
  switch (routine) {
    case Routine::pipe:
    case Routine::side_pipe: return "pipe";
    case Routine::vine: return "vine";
    case Routine::flagpole: return "flagpole";
    case Routine::axe: return "axe";
    case Routine::death: return "death";
    default: return {};
  }
}

namespace tile {
constexpr Tile brick = 'B';
constexpr Tile question = '?';
constexpr Tile hidden = 'H';
constexpr Tile coin_brick = 'M';
constexpr Tile used = 'U';
constexpr Tile coin = 'o';
constexpr Tile struck = 'X';
constexpr Tile vine = 'V';
constexpr Tile flagpole = 'F';
constexpr Tile pipe_left = '[';
constexpr Tile pipe_right = ']';
constexpr Tile mouth_top = '^';
constexpr Tile mouth = '>';
constexpr Tile spring = 'S';
constexpr Tile axe = 'A';
}  // namespace tile

// A block that was hit, and whose cell has yet to be written back. Its place stays noted afterwards.
struct StruckBlock {
  enum class Outcome : u8 { gone, brick, used, coin_brick };
  static constexpr std::array outcome_tiles{Stage::empty, tile::brick, tile::used, tile::coin_brick};
  static constexpr u8 bounce_frames = 14;

  u8 bounce = 0;  // frames left
  bool due = false;
  i16 column = 0;  // x / 16
  u8 row = 0;
  Outcome outcome = Outcome::gone;
};

struct Blocks {
  std::array<StruckBlock, 2> struck{};  // Hits take these in turn.
  u8 next = 0;
  u8 timer = 0;              // No block can be hit while it runs.
  bool coin_went = false;    // The queue of picture updates is still full from the last frame.
  bool coins_begun = false;  // The timer that all bricks with many coins share has been started.
  u8 coins_timer = 0;        // intervals
  u32 changes = 0;           // the sum of change_checksum over the last frame

  bool at_rest() const {
    return (coin_went | struck[0].bounce | struck[0].due | struck[1].bounce | struck[1].due) == 0;
  }
};

constexpr u32 change_checksum(int column, int row, Tile before, Tile after) {
  return static_cast<u32>(column * 16 + row + 1) * static_cast<u32>(after * after - before * before);
}

struct Screen {
  static constexpr int width = 256;
  // Without the game's camera the screen follows him both ways, with its left edge this far behind him.
  static constexpr int trail = 112;

  i16 left = 0;
  bool camera = false;
  bool locked = false;
  u8 drawn_x = 0;  // where on the screen he was last drawn
  u8 stride = 0;   // the whole px of his last move, which the scroll follows
  u8 lift_stride = 0;
  u8 wall_timer = 0;  // The screen does not scroll while it runs.
};

// A spring is a solid tile, and an object that moves him once he has landed on the tile.
struct Spring {
  u8 phase = 0;  // 1 and 2 on the way down, 3 and 4 on the way up
  u8 timer = 0;
  i8 speed = 0;    // px, of the coming launch
  u8 objects = 1;  // Every spring object in play moves him, wherever it is.
  bool green = false;
};

constexpr u8 interval_frames = 21;  // The game's slow timers count these.
constexpr u8 climb_wait_frames = 24;
constexpr u8 wall_frames = 16;
constexpr u8 morph_steps = 10;
constexpr u8 pause_begins = 255;  // the first value of `freeze`
constexpr int whirlpool_places = 5;
constexpr int ring_columns = 32;  // The game keeps its map in a ring of this many.

struct State {
  Fixed<8> x;
  Fixed<8> y;
  Fixed<12, i16> vx;  // Only its top byte moves him; the low byte gathers acceleration.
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
  bool big = false;

  bool odd_frame = false;
  u8 frame_pairs = 0;  // the other 7 bits of the frame counter
  u8 interval = 0;     // frames until the slow timers next count

  Routine routine = Routine::control;
  u8 freeze = 0;       // It counts down through a pause, and stops every other timer.
  u8 morph = 0;        // 1 to 10 while his picture changes size, which keeps him from moving
  u8 blink_timer = 0;  // intervals
  bool menu_button = false;

  bool water = false;
  bool whirling = false;
  bool wind = false;
  u8 stroke_timer = 0;
  u8 climb_timer = climb_wait_frames;
  Spring spring;

  Screen screen;
  u32 touch = 0;
  Blocks blocks;

  int speed() const { return vx.raw >> 8; }  // 1/16 px
  void set_speed(int value) { vx.set((value << 8) | (vx.raw & 0xFF)); }
  int frame_counter() const { return frame_pairs << 1 | (odd_frame ? 1 : 0); }

  // Moves him by vy, and then adds gravity. Returns whether that took vy to the limit, in px.
  bool fall(int pull, int limit) {
    y.add(vy.raw);
    vy.add(pull);
    if (vy.whole() < limit || vy.fraction() < 0x80) return false;
    vy.set(limit * 256);
    return true;
  }
};

// The pad as the game acts on it.
struct Controls {
  Pad pad;
  u8 held = neither;  // On the ground, Down and a direction cancel each other in these two.
  bool down = false;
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
  coin_brick_hit,
  coin_brick_spent,
  scroll,
  scroll_slowly,
  scroll_waits,
  edge_left,
  edge_right,
  edge_keeps_speed,
  edge_wraps,
  stroke,
  stroke_in_whirlpool,
  stroke_refused,
  stroke_at_surface,
  surface,
  wade,
  pad_ignored,
  hit_in_water,
  whirlpool_left,
  whirlpool_right,
  whirlpool_at_wall,
  whirlpool_limit,
  grab,
  grab_at_edge,
  grab_wraps,
  grab_missed,
  climbable_at_foot,
  climb_up,
  climb_down,
  climb_round,
  climb_round_waits,
  vine_top,
  flagpole,
  axe,
  pipe,
  side_pipe,
  upper_side_skipped,
  spring_land,
  spring_at_side,
  spring_boost,
  spring_launch,
  frozen,
  size_change,
  morph_holds,
  wind,
};

// Test points, from the top left of the 16 x 32 sprite cell.
constexpr Point tall_head{"head", 8, 4};
constexpr Point swimming_head{"head", 8, 2};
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

// What differs between the two games' code, apart from Luigi, wind and green springs.
struct Variant {
  int highest_touch;      // Objects are tested from this y
  int lowest_touch;       // to this one.
  bool takes_depth_anew;  // The second limit is on y as a spring has left it.
  bool spring_sets_fall_gravity;
  u8 stray_grab_offset;  // the byte that the game finds before its table of offsets from a vine
};

std::shared_ptr<const Model> make_physics(const Variant& variant);
std::vector<RuleName> rule_names();
// Gives a generated case what the generator knows nothing of: the camera, water, whole pipes and pauses.
void furnish(Case& setup, Random& random);

}  // namespace hbx::smb
