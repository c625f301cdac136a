// One frame of OpenSNES's breakout.
#include <algorithm>
#include <utility>

#include "model/games/opensnes_breakout/state.hpp"
#include "model/games/opensnes_demo/collision.hpp"

namespace hbx::opensnes::breakout {
namespace {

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

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::opensnes::breakout
