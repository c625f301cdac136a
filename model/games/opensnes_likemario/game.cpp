// OpenSNES's likemario as the engine sees it: names for its state and rules, its pose and its arena.
#include "model/games/opensnes_likemario/state.hpp"
#include "model/registry.hpp"

namespace hbx::opensnes::likemario {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 16 x 16 sprite, px").range(-16384, 16384);
  table.column("y", s.y, "its top, px").range(-16384, 16384);
  table.column("vx", s.vx, "px per frame").range(-64, 64);
  table.column("vy", s.vy, "px per frame").range(-64, 64);
  table.derived(
      "air", [](const State& state) { return state.airborne(); }, "1 in the air");
  table.hidden("action", s.action, "0 stands, 1 walks, 2 jumps, 3 falls").range(0, 3);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::accelerate_left, "accelerate-left", "speeds up to the left"},
      {Rule::accelerate_right, "accelerate-right", "speeds up to the right"},
      {Rule::limit_left, "limit-left", "meets the speed limit, going left"},
      {Rule::limit_right, "limit-right", "meets the speed limit, going right"},
      {Rule::friction, "friction", "slows with no direction held"},
      {Rule::jump, "jump", "jumps"},
      {Rule::high_jump, "high-jump", "jumps with Up held"},
      {Rule::fall_limit, "fall-limit", "falls at the limit of 4 px per frame"},
      {Rule::stand, "stand", "the floor holds"},
      {Rule::land, "land", "lands"},
      {Rule::lifted, "lifted", "a foot that enters a tile from the side lifts him onto it"},
      {Rule::leave_ground, "leave-ground", "walks off a ledge"},
      {Rule::head_bump, "head-bump", "a ceiling stops his rise"},
      {Rule::head_bump_early, "head-bump-early", "a ceiling that he only just touches throws him 8 px down"},
      {Rule::wall_left, "wall-left", "a wall on the left stops him"},
      {Rule::wall_right, "wall-right", "a wall on the right stops him"},
      {Rule::edge_right, "edge-right", "the map's right edge stops him"},
  };
}

Game game() {
  return {
      .id = "opensnes-likemario",
      .title = "OpenSNES example: likemario (SNES)",
      .geometry = "opensnes-likemario",
      .buttons = Pad::of("UDLRABXY"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a},
      // The game keeps him on the map by itself, and ends the run in a pit.
      .arena = {.tile = 8,
                .columns = 128,
                .rows = 30,
                .margins = {.right = size - 1, .bottom = -8},
                .body = {0, 0, size, size},
                .start_step = 1.0 / 256,
                .jump_height = 80},
      .fields = fields(),
      .rules = rules(),
      .poses = {{"any", {"centre", 8, 8}, {head, left_foot, right_foot, left_side, right_side}}},
      .evidence = {"the real game (Snes9x 2010)", 2'000'008},
      .model = make_physics(),
  };
}

}  // namespace
}  // namespace hbx::opensnes::likemario

hbx::Game hbx::games::opensnes_likemario() { return opensnes::likemario::game(); }
