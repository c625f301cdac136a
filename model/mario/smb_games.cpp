// Super Mario Bros. as the engine sees it: names for its state and rules, its poses and its arena.
#include "model/mario/smb.hpp"
#include "model/registry.hpp"

namespace hbx::smb {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 16 x 32 sprite cell, px");
  table.column("y", s.y, "top of that cell, px");
  table.column("vx", s.vx, "px per frame; only whole 16ths move him");
  table.column("vy", s.vy, "px per frame");
  table.derived(
      "air", [](const State& state) { return state.footing != Footing::ground; }, "1 in the air");
  table.hidden("footing", s.footing, "0 on the ground, 1 in a jump, 2 in a fall").range(0, 2);
  table.hidden("facing", s.facing, "1 right, 2 left, 3 after Left+Right").range(0, 3);
  table.hidden("moving", s.moving, "the way he last moved: 0 neither, 1 right, 2 left").range(0, 3);
  table.hidden("open_sides", s.open_sides, "the directions that no wall forbids").range(0, 3);
  table.hidden("pace", s.pace, "remembered speed, 1/16 px per frame");
  table.hidden("fast_pace", s.fast_pace, "the last pace of 28 or more, while it counts as running");
  table.hidden("run_timer", s.run_timer, "frames for which he runs on after B is let go");
  table.hidden("gravity", s.gravity, "1/256 px per frame squared");
  table.hidden("fall_gravity", s.fall_gravity, "the gravity for the way down");
  table.hidden("jump_top", s.jump_top, "low byte of y at take-off");
  table.hidden("jump_margin", s.jump_margin, "px to rise before a jump can be cut");
  table.hidden("crouching", s.crouching, "1 while big and crouched");
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::down_cancels, "down-cancels", "Down with a direction cancels both, on the ground"},
      {Rule::crouch, "crouch", "big and crouched"},
      {Rule::jump_class_0, "jump-class-0", "jumps at a pace under 9"},
      {Rule::jump_class_1, "jump-class-1", "jumps at a pace under 16"},
      {Rule::jump_class_2, "jump-class-2", "jumps at a pace under 25"},
      {Rule::jump_class_3, "jump-class-3", "jumps at a pace under 28"},
      {Rule::jump_class_4, "jump-class-4", "jumps at a pace of 28 or more"},
      {Rule::run, "run", "B and the direction of travel give the running gait"},
      {Rule::run_on_timer, "run-on-timer", "runs on after B is let go"},
      {Rule::air_run, "air-run", "keeps the running gait in the air"},
      {Rule::slow_from_run, "slow-from-run", "brakes harder after a run"},
      {Rule::turn, "turn", "facing against his travel doubles acceleration"},
      {Rule::fast_pace, "fast-pace", "a pace of 28 or more is remembered as a run"},
      {Rule::skid_stop, "skid-stop", "a slow skid stops dead"},
      {Rule::accelerate_left, "accelerate-left", "speeds up to the left"},
      {Rule::accelerate_right, "accelerate-right", "speeds up to the right"},
      {Rule::friction, "friction", "slows with no direction held or allowed"},
      {Rule::limit_left, "limit-left", "meets the speed limit, going left"},
      {Rule::limit_right, "limit-right", "meets the speed limit, going right"},
      {Rule::rise, "rise", "rises with A held"},
      {Rule::jump_cut, "jump-cut", "rises under fall gravity, with A let go"},
      {Rule::fall, "fall", "falls"},
      {Rule::fall_limit, "fall-limit", "fall speed is put back to 4"},
      {Rule::above_screen, "above-screen", "no tile is tested above the screen"},
      {Rule::below_screen, "below-screen", "no tile is tested from y = 207 down"},
      {Rule::head_bump, "head-bump", "a block stops his rise"},
      {Rule::land, "land", "lands"},
      {Rule::stand, "stand", "the floor holds"},
      {Rule::leave_ground, "leave-ground", "walks off a ledge"},
      {Rule::foot_in_wall, "foot-in-wall", "a foot 5 px or more deep counts as a wall"},
      {Rule::wall_push_left, "wall-push-left", "a wall pushes him 1 px left"},
      {Rule::wall_push_right, "wall-push-right", "a wall pushes him 1 px right"},
      {Rule::wall_behind, "wall-behind", "touches a wall while moving away from it"},
  };
}

std::vector<Pose> poses() {
  const std::vector<Point> low{short_head, left_foot, right_foot, lower_left, lower_right};
  const std::vector<Point> tall{tall_head,  left_foot,   right_foot, upper_left,
                                lower_left, upper_right, lower_right};
  const Point centre{"centre", 8, 24};
  return {{"small", centre, low}, {"big", centre, tall}, {"crouching", centre, low}};
}

}  // namespace
}  // namespace hbx::smb

hbx::Game hbx::games::smb1() {
  return {
      .id = "smb1",
      .title = "Super Mario Bros. (NES)",
      .geometry = "smb",
      .players = {"small", "big"},
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .arena = {.origin_y = 32,
                .columns = 256,
                .rows = 13,
                .margins = {.left = 16, .top = -256, .right = 32},
                .body = {0, 0, 16, 32},
                .start_step = 1.0 / 16,
                .jump_height = 66},
      .fields = smb::fields(),
      .rules = smb::rules(),
      .poses = smb::poses(),
      .evidence = {"recordings of the real game"},
      .model = smb::make_physics(),
  };
}
