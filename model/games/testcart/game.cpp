// The test cartridge as the engine sees it: names for its state and rules, its pose and its arena.
#include "model/games/testcart/state.hpp"
#include "model/registry.hpp"

namespace hbx::testcart {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 12 x 16 body, px");
  table.column("y", s.y, "top of the body, px");
  table.column("vx", s.vx, "px per frame").range(-2, 2);
  table.column("vy", s.vy, "px per frame").range(-5.25, 4);
  table.column("air", s.air, "1 in the air");
  table.hidden("grace", s.grace, "frames left in which he may jump").range(0, grace_frames);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::run_left, "run-left", "speeds up to the left"},
      {Rule::run_right, "run-right", "speeds up to the right"},
      {Rule::top_speed, "top-speed", "is held to 2 px per frame"},
      {Rule::friction, "friction", "slows with neither direction held, or both"},
      {Rule::jump, "jump", "jumps from the ground"},
      {Rule::late_jump, "late-jump", "jumps within 4 frames of leaving a ledge"},
      {Rule::last_moment_jump, "last-moment-jump", "jumps on the last of those frames"},
      {Rule::jump_cut, "jump-cut", "rises under fall gravity, with A let go"},
      {Rule::fall_limit, "fall-limit", "is held to a fall of 4 px per frame"},
      {Rule::wall_left, "wall-left", "a wall on his left stops him"},
      {Rule::wall_right, "wall-right", "a wall on his right stops him"},
      {Rule::head_bump, "head-bump", "a block stops his rise"},
      {Rule::land, "land", "lands"},
      {Rule::leave_ledge, "leave-ledge", "walks off a ledge"},
  };
}

Pose pose() {
  return {"standing",
          {"centre", width / 2, height / 2},
          {top_left, top_right, bottom_left, bottom_right, left_foot, right_foot}};
}

}  // namespace
}  // namespace hbx::testcart

hbx::Game hbx::games::testcart() {
  return {
      .id = "testcart",
      .title = "hbx's test cartridge (NES)",
      .geometry = "testcart",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a},
      .arena =
          {.columns = 16,
           .rows = 15,
           // The cartridge's coordinates wrap at 256. These keep the next frame's test points short of that.
           .margins = {.left = 4, .top = 8, .right = 16, .bottom = 8},
           .body = {0, 0, testcart::width, testcart::height},
           .start_step = 1.0 / 256,
           .jump_height = 52},
      .fields = testcart::fields(),
      .rules = testcart::rules(),
      .events = {{"bounce", {"vy"}, "he comes down on the enemy"}},
      .poses = {testcart::pose()},
      .evidence = {"the cartridge (a bare 6502)", 11'000'022},
      .model = testcart::make_physics(),
  };
}
