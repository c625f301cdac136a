// OpenSNES's breakout as the engine sees it: names for its state and rules, its pose and its arena.
#include <algorithm>

#include "model/case.hpp"
#include "model/games/opensnes_breakout/state.hpp"
#include "model/random.hpp"
#include "model/registry.hpp"

namespace hbx::opensnes::breakout {
namespace {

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
      .evidence = {"the example's own code, compiled for x86-64", 2'000'001},
      .model = make_physics(),
  };
}

}  // namespace
}  // namespace hbx::opensnes::breakout

hbx::Game hbx::games::opensnes_breakout() { return opensnes::breakout::game(); }
