// Metroid II as the engine sees it: names for its state and rules, its poses and its arena.
#include <algorithm>

#include "model/games/metroid2/state.hpp"
#include "model/registry.hpp"

namespace hbx::metroid2 {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "px; her sides are at x + 3 and x + 12");
  table.column("y", s.y, "px; a floor under her is at y + 28");
  table.column("vx", s.vx, "px moved in this frame").output_only();
  table.column("vy", s.vy, "px moved in this frame").output_only();
  table
      .column("pose", s.posture,
              "0 stand, 1 jump, 2 spin, 3 run, 4 crouch, 5 ball, 6 ball bounce, 7 fall, 8 ball fall, "
              "9 jump start, 10 spin start, 131 turn")
      .range(0, static_cast<int>(Posture::turn));
  table.column("facing", s.facing, "1 right, 0 left").range(0, 1);
  table.column("touch", s.touch, "a bit for each object that her box overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("drift", s.drift, "the way a spin moves: 0 none, 1 right, 255 left, 175 after Left+Right");
  table.hidden("jump_place", s.jump_place, "how far a jump has got; its arc begins at 64").range(0, arc_end);
  table.hidden("fall_place", s.fall_place, "how far a fall has got").range(0, fall_end);
  table.hidden("start_frames", s.start_frames, "frames of a jump's start so far");
  table.hidden("hold_timer", s.hold_timer, "frames of a direction held in a crouch; also the run's stride");
  table.hidden("turn_timer", s.turn_timer, "frames left of a turn");
  table.hidden("last_drop", s.last_drop, "px of her last step down; the ball bounces after 2 or more");
  table.hidden("air_jump_timer", s.air_jump_timer, "frames left for a jump after uncurling in the air");
  table.hidden("clock", s.clock, "the frame counter, modulo 4").range(0, 3);
  table.hidden("held", s.held, "the last frame's buttons: 1 U, 2 D, 4 L, 8 R, 16 A, 32 B").range(0, 63);
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::walk, "walk", "steps 2 px on odd frames and 1 on even ones"},
      {Rule::turn, "turn", "turns on the spot, for two frames"},
      {Rule::turn_cut_short, "turn-cut-short", "A ends a turn at once"},
      {Rule::stop, "stop", "a run stops dead with no direction held"},
      {Rule::leave_ground, "leave-ground", "has no floor, and starts to fall"},
      {Rule::standing_jump, "standing-jump", "jumps from standing"},
      {Rule::spin_jump, "spin-jump", "jumps from a run"},
      {Rule::lifted_jump, "lifted-jump", "A on the frame that a run stops lifts her 8 px, and she jumps"},
      {Rule::jump_refused, "jump-refused", "a low roof forbids a jump"},
      {Rule::lift_without_jump, "lift-without-jump", "is lifted 8 px, though a roof forbids the jump"},
      {Rule::crouch, "crouch", "crouches"},
      {Rule::crouch_turn, "crouch-turn", "turns in a crouch"},
      {Rule::crouch_jump, "crouch-jump", "jumps from a crouch, with no start and no test of the roof"},
      {Rule::crouch_spin, "crouch-spin", "spins from a crouch, with no start and no test of the roof"},
      {Rule::crouch_timeout, "crouch-timeout", "a direction held long in a crouch acts as a press"},
      {Rule::stand_up, "stand-up", "rises from a crouch"},
      {Rule::stand_refused, "stand-refused", "has no room to stand"},
      {Rule::curl, "curl", "Down curls her up from a crouch"},
      {Rule::curl_under_roof, "curl-under-roof", "going forward with no room to stand curls her up"},
      {Rule::roll, "roll", "rolls 2 px"},
      {Rule::bounce, "bounce", "the ball bounces after a step down of 2 px or more"},
      {Rule::bounce_held_down, "bounce-held-down", "Down puts off a bounce, and holds the ball still"},
      {Rule::uncurl, "uncurl", "uncurls into a crouch"},
      {Rule::uncurl_refused, "uncurl-refused", "a roof keeps her curled"},
      {Rule::air_uncurl, "air-uncurl", "uncurls in the air"},
      {Rule::air_uncurl_refused, "air-uncurl-refused", "has no room to uncurl in the air"},
      {Rule::air_jump, "air-jump", "jumps in the air, soon after uncurling"},
      {Rule::air_jump_lost, "air-jump-lost",
       "a floor under her right foot alone ends the time for that jump"},
      {Rule::start_rise, "start-rise", "a jump's start rises 2 or 3 px, by the frame counter"},
      {Rule::start_bump, "start-bump", "a ceiling ends a jump's start, and leaves her standing"},
      {Rule::start_cut, "start-cut", "A is let go during a jump's start"},
      {Rule::climb, "climb", "rises 2 px with A held"},
      {Rule::jump_cut, "jump-cut", "with A let go, the climb skips to the arc's peak"},
      {Rule::arc, "arc", "takes a step of the jump's arc"},
      {Rule::arc_ends, "arc-ends", "the arc runs out, and she falls"},
      {Rule::arc_meets_floor, "arc-meets-floor", "a floor in the arc's way turns the jump into a fall"},
      {Rule::head_bump, "head-bump", "a ceiling skips the jump to its peak"},
      {Rule::air_steer, "air-steer", "moves 1 px the way held"},
      {Rule::spin_drift, "spin-drift", "a spin moves 1 px the way last held"},
      {Rule::spin_stuck, "spin-stuck", "a spin begun with Left+Right goes neither way"},
      {Rule::spin_hover, "spin-hover", "Up slows a spin with no direction to a quarter"},
      {Rule::spin_broken, "spin-broken", "B opens a spin"},
      {Rule::fall, "fall", "takes a step of a fall"},
      {Rule::land, "land", "lands standing"},
      {Rule::land_crouched, "land-crouched", "lands with no room to stand"},
      {Rule::ball_land, "ball-land", "the ball lands"},
      {Rule::wall_left, "wall-left", "a wall undoes a step to the left"},
      {Rule::wall_right, "wall-right", "a wall undoes a step to the right"},
  };
}

Pose pose(const Outline& outline) {
  std::vector<Point> points{{"ceiling left", left_foot, outline.ceiling},
                            {"ceiling right", right_side, outline.ceiling},
                            {"floor left", left_foot, floor_depth},
                            {"floor right", right_side, floor_depth}};
  for (const i8 dy : outline.wall) {
    if (dy == points.back().dy) break;
    points.insert(points.end(), {{"left side", left_side, dy}, {"right side", right_side, dy}});
  }
  return {std::string(outline.name), {"centre", 8, 21}, points, outline.box()};
}

std::vector<Pose> poses() {
  std::vector<Pose> all(outlines.size());
  std::ranges::transform(outlines, all.begin(), pose);
  return all;
}

}  // namespace
}  // namespace hbx::metroid2

hbx::Game hbx::games::metroid2() {
  return {
      .id = "metroid2",
      .title = "Metroid II: Return of Samus (Game Boy)",
      .geometry = "metroid2",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a,
                  .others = {{Pad::b, "fire"},
                             {Pad::up, "stand up, or uncurl"},
                             {Pad::down, "crouch, then curl into the ball"}},
                  .moves = {{.name = "ball", .script = {{Pad::down, 20}, {Pad::right, 60}}}}},
      .arena = {.tile = 8,
                .origin_x = 512,
                .origin_y = 512,
                .columns = 80,
                .rows = 32,
                .margins = {.left = -1, .top = 16, .right = 14, .bottom = 31},
                .body = {3, -4, 10, 32},
                .jump_height = 70},
      .fields = metroid2::fields(),
      .rules = metroid2::rules(),
      .poses = metroid2::poses(),
      .evidence = {"the real game (Gambatte)", 2'000'025, "documentation only"},
      .model = metroid2::make_physics(),
  };
}
