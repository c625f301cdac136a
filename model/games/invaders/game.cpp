// Space Invaders as the engine sees it: names for its state and rules, the shot's test points and its arena.
#include "model/case.hpp"
#include "model/games/invaders/state.hpp"
#include "model/registry.hpp"

namespace hbx::invaders {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the shot or its burst, px");
  table.column("y", s.y, "bottom row of the shot or its burst, px");
  table.derived(
      "vx", [](const State&) { return 0; }, "always 0");
  table.derived(
      "vy", [](const State& state) { return state.shot == Shot::flying ? -shot_speed : 0; },
      "the shot's, px per frame");
  table.column("shot", s.shot, "0 none, 1 asked for, 2 flying, 3 bursting").range(0, 3);
  table.column("cx", s.cannon_x, "left edge of the cannon, px").range(cannon_least_x, cannon_most_x);
  table.column("cvx", s.cannon_step, "the cannon's move in this frame, px").output_only();
  table.column("lit", s.pixels.lit, "lit pixels in the stage, the shot's and the burst's included")
      .output_only();
  table.hidden("burst_timer", s.burst_timer, "turns left of the burst").range(1, burst_turns);
  table.hidden("fire_latch", s.fire_latch, "1 until A is let go while there is no shot");
  table.hidden("pixels", s.pixels.checksum, "a checksum of the lit pixels").output_only();
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::move_left, "move-left", "the cannon moves 1 px left"},
      {Rule::move_right, "move-right", "the cannon moves 1 px right"},
      {Rule::edge_left, "edge-left", "the cannon is at its left limit"},
      {Rule::edge_right, "edge-right", "the cannon is at its right limit"},
      {Rule::right_wins, "right-wins", "Left+Right counts as Right"},
      {Rule::fire, "fire", "a shot appears above the cannon"},
      {Rule::fire_latched, "fire-latched", "A does nothing until it has been let go"},
      {Rule::untested_overlap, "untested-overlap", "a new shot covers lit pixels without hitting them"},
      {Rule::fly, "fly", "the shot rises 4 px through the dark"},
      {Rule::hit, "hit", "the shot meets a lit pixel"},
      {Rule::miss, "miss", "the shot reaches the top"},
      {Rule::burst, "burst", "the burst takes the shot's place"},
      {Rule::erode, "erode", "the burst covers lit pixels, which will go dark with it"},
      {Rule::burst_ends, "burst-ends", "the burst goes dark"},
      {Rule::two_turns, "two-turns", "the burst crosses the screen's middle, and loses a frame"},
  };
}

std::vector<Pose> poses() {
  const Point centre{"centre", 0, -1};
  return {{"flying", centre, {{"tip", 0, -3}, {"upper", 0, -2}, {"lower", 0, -1}, {"tail", 0, 0}}},
          {"spent", centre, {}}};
}

// Whether play could have put the shot there. From anywhere else it may meet the score, the cannon or an
// alien.
bool shot_on_course(const Case& setup) {
  constexpr State idle;
  const double x = setup.get("x").value_or(idle.x);
  const double y = setup.get("y").value_or(idle.y);
  const auto shot = static_cast<Shot>(setup.get("shot").value_or(0));
  const bool burst_shown = setup.get("burst_timer").value_or(burst_turns) != burst_turns;
  if (burst_shown && shot != Shot::bursting) return false;
  if (shot == Shot::none || shot == Shot::asked_for) return x == idle.x && y == idle.y;
  if (shot == Shot::flying && y <= top_y) return false;
  return x >= cannon_least_x && x <= cannon_most_x + muzzle_dx && y >= top_y && y <= idle.y;
}

}  // namespace
}  // namespace hbx::invaders

hbx::Game hbx::games::invaders() {
  using invaders::field;
  return {
      .id = "invaders",
      .title = "Space Invaders (arcade)",
      .geometry = "invaders",
      .buttons = Pad::of("LRA"),
      .jump_buttons = Pad::a,
      .arena = {.tile = 1,
                .origin_x = field.x,
                .origin_y = field.y,
                .columns = field.width,
                .rows = field.height,
                .margins = {-256, -256, -256, -256},  // the rest of the screen is dark, so a run never stops
                .body = {0, 1 - invaders::shot_length, 1, invaders::shot_length},
                .invent = invaders::invent_case,
                .admits = invaders::shot_on_course},
      .fields = invaders::fields(),
      .rules = invaders::rules(),
      .poses = invaders::poses(),
      .evidence = {"the real game (MAME)", 600'434},
      .model = invaders::make_physics(),
  };
}
