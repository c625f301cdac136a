// Metroid as the engine sees it: names for its state and rules, its poses and its arena.
#include "model/games/metroid/state.hpp"
#include "model/registry.hpp"

namespace hbx::metroid {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "her centre, px");
  table.column("y", s.y, "her centre, px");
  table.column("vx", s.vx, "px per frame");
  table.column("vy", s.vy, "px per frame");
  table.derived(
      "air", [](const State& state) { return state.gravity != 0; }, "1 while gravity acts");
  table.column("ry", s.radius, "half her height: 15, or 8 as a ball").range(ball_radius, upright_radius);
  table.column("touch", s.touch, "a bit for each object that her box overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("action", s.action, "0 stand, 1 run or leap, 2 jump, 3 roll, 4 aim up, 6 aimed jump")
      .range(0, 6);
  table
      .hidden("stance", s.stance,
              "her animation: 0 run, 7 stand, 12 jump, 14 somersault, 22 ball, 32 firing jump, 39 aim up, "
              "53 aimed jump, 55 aimed run")
      .range(0, static_cast<int>(Stance::aimed_run));
  table.hidden("facing", s.facing, "0 right, 1 left").range(0, 1);
  table.hidden("picture_timer", s.picture_timer, "frames until the animation's next picture");
  table.hidden("curl", s.curl, "upright pictures still to come before the ball")
      .range(0, upright_pictures_in_curl);
  table.hidden("risen", s.risen, "px above her last take-off, modulo 256");
  table.hidden("gravity", s.gravity, "1/256 px per frame squared; 0 on the ground").range(0, 127);
  table.hidden("acceleration", s.acceleration, "sideways, 1/256 px per frame squared");
  table.hidden("top_speed", s.top_speed, "sideways, 1/16 px per frame");
  table.hidden("held", s.held, "the last frame's buttons: 1 U, 2 D, 4 L, 8 R, 16 A, 32 B").range(0, 63);
  table.hidden("repeat_timer", s.repeat_timer, "frames until a held B fires again");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::start_run, "start-run", "a direction starts a run, after this frame's move"},
      {Rule::turn, "turn", "turns in a run, and keeps her speed"},
      {Rule::stop, "stop", "a run stops dead with no direction held"},
      {Rule::aim, "aim", "stands aiming up"},
      {Rule::aimed_run, "aimed-run", "runs aiming up"},
      {Rule::run_frame_lost, "run-frame-lost", "a change of running animation takes this frame's buttons"},
      {Rule::standing_jump, "standing-jump", "jumps from standing"},
      {Rule::aimed_jump, "aimed-jump", "jumps from aiming up"},
      {Rule::running_jump, "running-jump", "jumps from a run, with a lower top speed"},
      {Rule::jump_from_air, "jump-from-air", "jumps in mid-air, where uncurling left her standing"},
      {Rule::jump_cut, "jump-cut", "with A let go, a rise of 32 px or more ends"},
      {Rule::somersault, "somersault", "a running jump becomes a somersault 24 px up"},
      {Rule::somersault_aim, "somersault-aim", "Up opens a rising somersault"},
      {Rule::somersault_steer, "somersault-steer", "steers a somersault without turning"},
      {Rule::somersault_ends, "somersault-ends", "a somersault opens as she falls near her take-off height"},
      {Rule::leap_steer, "leap-steer", "accelerates in an open running jump or fall"},
      {Rule::leap_stop, "leap-stop", "an open running jump or fall stops sideways with no direction held"},
      {Rule::jump_steer, "jump-steer", "a standing jump moves 1 px a frame"},
      {Rule::jump_turn, "jump-turn", "turns in a standing jump"},
      {Rule::fire, "fire", "fires on her feet"},
      {Rule::fire_repeat, "fire-repeat", "a held B counts as pressed again"},
      {Rule::fire_in_air, "fire-in-air", "fires in the air, which opens a somersault"},
      {Rule::curl, "curl", "begins to curl up"},
      {Rule::curl_refused, "curl-refused", "cannot curl up: she lacks the ball, or is in the air"},
      {Rule::shrink, "shrink", "the first picture of the ball shrinks her box"},
      {Rule::roll_turn, "roll-turn", "a direction pressed anew aims the ball, and finishes a curl"},
      {Rule::roll_stop, "roll-stop", "the ball stops dead with no direction held"},
      {Rule::uncurl, "uncurl", "uncurls under a row of tiles found free"},
      {Rule::uncurl_untested, "uncurl-untested", "uncurls off a tile boundary, where nothing is tested"},
      {Rule::uncurl_refused, "uncurl-refused", "a roof keeps her curled, with a taller box for this move"},
      {Rule::leave_ground, "leave-ground", "has no floor, and starts to fall"},
      {Rule::fall_limit, "fall-limit", "fall speed is held at 5"},
      {Rule::speed_limit, "speed-limit", "sideways speed is held at its top"},
      {Rule::head_bump, "head-bump", "a ceiling halves her rising speed"},
      {Rule::land, "land", "lands"},
      {Rule::bounce, "bounce", "the ball bounces at half its speed"},
      {Rule::wall_left, "wall-left", "a wall blocks a step to the left"},
      {Rule::wall_right, "wall-right", "a wall blocks a step to the right"},
      {Rule::wall_stop, "wall-stop", "a wall ends a run on the ground"},
  };
}

// A side is tested in every tile that it spans; these are the ends.
Pose pose(std::string name, int radius) {
  return {std::move(name),
          {"centre", 0, 0},
          {{"ceiling left", -half_width, -radius - 1},
           {"ceiling right", half_width - 1, -radius - 1},
           {"floor left", -half_width, radius},
           {"floor right", half_width - 1, radius},
           {"upper left", -half_width - 1, -radius},
           {"lower left", -half_width - 1, radius - 1},
           {"upper right", half_width, -radius},
           {"lower right", half_width, radius - 1}},
          box_of(radius)};
}

}  // namespace
}  // namespace hbx::metroid

hbx::Game hbx::games::metroid() {
  using namespace hbx::metroid;
  return {
      .id = "metroid",
      .title = "Metroid (NES)",
      .geometry = "metroid",
      .players = {"plain", "ball"},
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset =
          {.jump = Pad::a,
           .others = {{Pad::b, "fire"}, {Pad::up, "aim up, or uncurl"}, {Pad::down, "curl into the ball"}},
           .moves = {{.name = "ball", .script = {{Pad::down, 20}, {Pad::right, 60}}, .player = "ball"}}},
      .arena = {.tile = 8,
                .columns = 64,
                .rows = 30,
                .margins = {.left = 12, .top = 23, .right = 11, .bottom = 23},
                .body = box_of(upright_radius),
                .jump_height = 84},
      .fields = fields(),
      .rules = rules(),
      .poses = {pose("upright", upright_radius), pose("ball", ball_radius)},
      .evidence = {"the real game (QuickNES)", 1'000'000, "documentation only"},
      .model = make_physics(),
  };
}
