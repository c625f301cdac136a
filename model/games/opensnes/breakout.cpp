// The breakout among OpenSNES's examples (examples/games/breakout). The ball is a point in whole pixels.
// The stage is the grid of bricks: a brick is two cells side by side, and stands if either is solid.
#include <algorithm>
#include <array>
#include <utility>

#include "model/case.hpp"
#include "model/games/opensnes/collision.hpp"
#include "model/random.hpp"
#include "model/registry.hpp"

namespace hbx::opensnes::breakout {
namespace {

constexpr int left_wall = 16;
constexpr int right_wall = 171;
constexpr int ceiling = 15;
constexpr int lowest_ball = 224;

constexpr int paddle_top = 196;
constexpr int paddle_height = 7;
constexpr int zone_width = 7;
constexpr int paddle_leftmost = 16;
constexpr int paddle_rightmost = 144;

constexpr int grid_x = 14;
constexpr int grid_y = 22;
constexpr int grid_size = 10;  // bricks, each way
constexpr int brick_width = 16;
constexpr int brick_height = 8;
constexpr int tracked_above = 112;  // the ball's place in the grid is kept up from grid_y down to here

struct Speed {
  i16 x;
  i16 y;
};
constexpr std::array<Speed, 4> zone_speeds{{{-2, -1}, {-1, -2}, {1, -2}, {2, -1}}};

// As the example serves its first ball.
struct State {
  i16 x = 94;
  i16 y = 109;
  Speed speed{2, 1};
  i16 paddle = 80;
  u8 bricks = 0;
  u8 brick_column = 5;
  u8 brick_row = 10;
};

enum class Rule : u8 {
  paddle_left,
  paddle_right,
  paddle_fast,
  paddle_limit_left,
  paddle_limit_right,
  wall_left,
  wall_right,
  ceiling,
  zone_0,
  zone_1,
  zone_2,
  zone_3,
  paddle_miss,
  brick_face,
  brick_side,
  brick_corner,
};

Box cells_of_brick(int column, int row) { return {2 * column, row, 2, 1}; }

bool brick_stands(const Stage& stage, int column, int row) {
  return row < grid_size &&
         (stage.cell(2 * column, row) != Stage::empty || stage.cell(2 * column + 1, row) != Stage::empty);
}

void reverse(i16& speed) { speed = static_cast<i16>(-speed); }

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    if (tick_.pad.any(Pad::right)) move_paddle(1);
    if (tick_.pad.any(Pad::left)) move_paddle(-1);
    move_ball();
    if (s.y >= grid_y && s.y < tracked_above) meet_bricks();
    if (s.y >= paddle_top && s.y < paddle_top + paddle_height) meet_paddle();
    if (s.y > lowest_ball) tick_.end = "lost";
  }

 private:
  void move_paddle(int way) {
    const bool fast = tick_.pad.any(Pad::a);
    if (fast) tick_.note(Rule::paddle_fast);
    tick_.note(way < 0 ? Rule::paddle_left : Rule::paddle_right);
    const int wanted = s.paddle + way * (fast ? 4 : 2);
    s.paddle = static_cast<i16>(std::clamp(wanted, paddle_leftmost, paddle_rightmost));
    if (s.paddle != wanted) tick_.note(way < 0 ? Rule::paddle_limit_left : Rule::paddle_limit_right);
  }

  void move_ball() {
    const int x = s.x + s.speed.x;
    s.x = static_cast<i16>(std::clamp(x, left_wall, right_wall));
    s.y = static_cast<i16>(s.y + s.speed.y);
    if (s.x != x) {
      tick_.note(x < left_wall ? Rule::wall_left : Rule::wall_right);
      reverse(s.speed.x);
    }
    if (s.y < ceiling) {
      tick_.note(Rule::ceiling);
      reverse(s.speed.y);
    }
  }

  void meet_paddle() {
    if (!point_in_box(s.x, s.y, {s.paddle, paddle_top, 4 * zone_width, paddle_height})) {
      return tick_.note(Rule::paddle_miss);
    }
    const auto zone = static_cast<std::size_t>((s.x - s.paddle) / zone_width);
    tick_.note(static_cast<std::size_t>(Rule::zone_0) + zone);
    s.speed = zone_speeds[zone];
  }

  // The place that it is compared with may be an old one: the ball is not followed above the grid.
  void meet_bricks() {
    const auto column = static_cast<u8>((s.x - grid_x) / brick_width);
    const auto row = static_cast<u8>((s.y - grid_y) / brick_height);
    const bool new_column = std::exchange(s.brick_column, column) != column;
    const bool new_row = std::exchange(s.brick_row, row) != row;
    if (!brick_stands(tick_.stage, column, row)) return;
    tick_.note(!new_column ? Rule::brick_face : new_row ? Rule::brick_corner : Rule::brick_side);
    if (new_column) reverse(s.speed.x);
    if (new_row) reverse(s.speed.y);
    tick_.stage.fill(cells_of_brick(column, row), Stage::empty);
    if (--s.bricks == 0) tick_.end = "cleared";
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = breakout::State;

  State rest(int /*player*/, const Stage& stage) const {
    State state;
    for (int place = 0; place < grid_size * grid_size; ++place) {
      if (brick_stands(stage, place % grid_size, place / grid_size)) ++state.bricks;
    }
    return state;
  }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

// Random bricks. Blind play soon loses the ball, so it starts anywhere, and often just over the paddle.
void invent(Case& setup, Random& random) {
  Stage grid(brick_height, grid_x, grid_y, 2 * grid_size, grid_size);
  for (int bricks = random.one_in(8) ? random.between(1, 3) : random.between(10, 150); bricks > 0; --bricks) {
    grid.fill(cells_of_brick(random.below(grid_size), random.below(grid_size)), Stage::solid);
  }
  setup.stage = std::move(grid);
  if (random.one_in(10)) {
    setup.set("x", State{}.x);
    setup.set("y", State{}.y);
    return;
  }
  const int paddle = paddle_leftmost + 2 * random.between(0, (paddle_rightmost - paddle_leftmost) / 2);
  const bool near = random.one_in(2);
  const Speed speed = random.pick(zone_speeds);
  setup.set("x", near ? std::clamp(paddle + random.between(-8, 36), left_wall, right_wall)
                      : random.between(left_wall, right_wall));
  setup.set("y", near ? paddle_top - random.between(1, 10) : random.between(ceiling, paddle_top - 1));
  setup.set("vx", speed.x);
  setup.set("vy", near || random.one_in(3) ? -speed.y : speed.y);
  setup.set("paddle", paddle);
}

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "the ball on the screen, px").range(left_wall, right_wall);
  table.column("y", s.y, "the same, downward").range(0, 255);
  table.column("vx", s.speed.x, "px per frame").range(-2, 2);
  table.column("vy", s.speed.y, "px per frame").range(-2, 2);
  table.column("paddle", s.paddle, "the paddle's left end, px").range(paddle_leftmost, paddle_rightmost);
  table.column("bricks", s.bricks, "bricks left").output_only();
  table.hidden("brick_column", s.brick_column, "where in the grid the ball was last seen, from 0")
      .range(0, 9);
  table.hidden("brick_row", s.brick_row, "the same, downward; 10 and 11 are under the bricks").range(0, 11);
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::paddle_left, "paddle-left", "the paddle moves left"},
      {Rule::paddle_right, "paddle-right", "the paddle moves right"},
      {Rule::paddle_fast, "paddle-fast", "A doubles the paddle's speed"},
      {Rule::paddle_limit_left, "paddle-limit-left", "the paddle stops at the left"},
      {Rule::paddle_limit_right, "paddle-limit-right", "the paddle stops at the right"},
      {Rule::wall_left, "wall-left", "the ball bounces off the left wall"},
      {Rule::wall_right, "wall-right", "the ball bounces off the right wall"},
      {Rule::ceiling, "ceiling", "the ball bounces off the ceiling"},
      {Rule::zone_0, "zone-0", "the paddle's first quarter sends the ball far left"},
      {Rule::zone_1, "zone-1", "its second quarter sends the ball steeply left"},
      {Rule::zone_2, "zone-2", "its third quarter sends the ball steeply right"},
      {Rule::zone_3, "zone-3", "its last quarter sends the ball far right"},
      {Rule::paddle_miss, "paddle-miss", "the ball is level with the paddle, and beside it"},
      {Rule::brick_face, "brick-face", "a brick is hit from above or below"},
      {Rule::brick_side, "brick-side", "a brick is hit from the side"},
      {Rule::brick_corner, "brick-corner", "a brick in a new row and a new column sends the ball back"},
  };
}

Game game() {
  constexpr Point ball{"ball", 0, 0};
  return {
      .id = "opensnes-breakout",
      .title = "OpenSNES example: breakout (SNES)",
      .geometry = "opensnes-breakout",
      .buttons = Pad::of("UDLRABXY"),
      // The walls and the paddle are outside the stage, and the same for every stage.
      .arena = {.tile = brick_height,
                .origin_x = grid_x,
                .origin_y = grid_y,
                .columns = 2 * grid_size,
                .rows = grid_size,
                .margins = {.top = -grid_y, .right = -right_wall, .bottom = -lowest_ball},
                .body = {0, 0, 1, 1},
                .invent = invent},
      .fields = fields(),
      .rules = rules(),
      .poses = {{"ball", ball, {ball}}},
      .evidence = {"the example's own code, compiled for x86-64", 1'000'000},
      .model = make_model(Physics{}),
  };
}

}  // namespace
}  // namespace hbx::opensnes::breakout

hbx::Game hbx::games::opensnes_breakout() { return opensnes::breakout::game(); }
