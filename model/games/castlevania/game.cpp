// Castlevania as the engine sees it: names for its state and rules, its poses and its arena.
#include <string>
#include <utility>

#include "model/games/castlevania/state.hpp"
#include "model/registry.hpp"

namespace hbx::castlevania {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px");
  table.column("vx", s.vx, "x less the last frame's; the game keeps no speed").output_only();
  table.column("vy", s.vy, "y less the last frame's").output_only();
  table.column("state", s.action, "0 stand or walk, 1 jump, 2 whip, 3 crouch, 7 fall, 9 hard landing")
      .range(0, 9);
  table.hidden("facing_left", s.facing_left, "1 if he faces left");
  table.hidden("heading", s.heading, "the way he steps: 0 neither, 1 right, 2 left").range(0, 2);
  table.hidden("arc", s.arc, "frames of the jump's arc gone by").range(0, arc_frames);
  table.hidden("drop", s.drop, "frames at full falling speed");
  table.hidden("whipping", s.whipping, "1 during a whip, on the ground or in the air");
  table.hidden("whip_clock", s.whip_clock, "frames of the whip gone by").range(0, whip_frames);
  table.hidden("after_whip", s.after_whip, "the state that follows a whip on the ground").range(0, 9);
  table.hidden("stun", s.stun, "frames left of a hard landing").range(0, stun_frames);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  table.hidden("whip_held", s.whip_held, "1 if B was held on the last frame");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::move_left, "move-left", "steps 1 px left"},
      {Rule::move_right, "move-right", "steps 1 px right"},
      {Rule::wall_left, "wall-left", "a wall on the left forbids the step"},
      {Rule::wall_right, "wall-right", "a wall on the right forbids the step"},
      {Rule::right_over_left, "right-over-left", "Left+Right counts as Right"},
      {Rule::jump, "jump", "takes off"},
      {Rule::no_headroom, "no-headroom", "a roof forbids the jump"},
      {Rule::rise, "rise", "on the arc's way up"},
      {Rule::descend, "descend", "on the arc's way down"},
      {Rule::plunge, "plunge", "past the arc's end, drops 8 px"},
      {Rule::leave_ground, "leave-ground", "finds no floor, and stays still for a frame"},
      {Rule::leave_ground_crouched, "leave-ground-crouched", "finds no floor while crouched"},
      {Rule::fall, "fall", "off a ledge, drops 8 px and goes on the way he faces"},
      {Rule::land, "land", "lands"},
      {Rule::land_hard, "land-hard", "lands after 8 or more frames at full speed"},
      {Rule::land_whipping, "land-whipping", "lands during a whip, which is never hard"},
      {Rule::stunned, "stunned", "is held down after a hard landing"},
      {Rule::crouch, "crouch", "crouches"},
      {Rule::turn_crouched, "turn-crouched", "turns round while crouched"},
      {Rule::stand_up, "stand-up", "gets up"},
      {Rule::whip, "whip", "begins a whip, standing"},
      {Rule::whip_crouched, "whip-crouched", "begins a whip, crouched"},
      {Rule::whip_stunned, "whip-stunned", "begins a whip in a hard landing, which then ends with the whip"},
      {Rule::whip_in_air, "whip-in-air", "begins a whip in a jump"},
      {Rule::whip_ends, "whip-ends", "a whip's 22 frames are over"},
  };
}

Pose pose(std::string name, const WallHeights& heights) {
  Pose made{std::move(name), {"centre", 0, 0}, {feet.begin(), feet.end()}};
  made.points.insert(made.points.end(), headroom.begin(), headroom.end());
  for (const int dy : heights) {
    made.points.push_back({"left side", -wall_reach, dy});
    made.points.push_back({"right side", wall_reach, dy});
  }
  return made;
}

}  // namespace
}  // namespace hbx::castlevania

hbx::Game hbx::games::castlevania() {
  namespace simon = hbx::castlevania;
  return {
      .id = "castlevania",
      .title = "Castlevania (NES)",
      .geometry = "castlevania",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a, .others = {{Pad::b, "whip"}, {Pad::down, "crouch"}}},
      .arena = {.origin_x = 128,
                .origin_y = 48,
                .columns = 32,
                .rows = 11,
                .margins = {.left = 8, .top = 19, .right = 8, .bottom = 16},
                .body = {-7, -16, 15, 32},
                .jump_height = 36},
      .fields = simon::fields(),
      .rules = simon::rules(),
      .poses = {simon::pose("upright", simon::wall_heights),
                simon::pose("descending", simon::descending_wall_heights)},
      .evidence = {"the real game (QuickNES)", 1'000'000},
      .model = simon::make_physics(),
  };
}
