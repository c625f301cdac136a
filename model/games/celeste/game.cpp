// Celeste as the engine sees it: names for its state and rules, its poses and its arena.
#include "model/games/celeste/state.hpp"
#include "model/registry.hpp"

namespace hbx::celeste {
namespace {

Moveset moveset() {
  return {
      .jump = Pad::j,
      .others = {{Pad::x, "dash, the way that is held"},
                 {Pad::g, "grab a wall"},
                 {Pad::down, "duck, or fall faster"},
                 {Pad::up, "climb"}},
      .moves = {
          {.name = "dash", .script = {{Pad::of("RX"), 8}}},
          {.name = "super jump", .script = {{Pad::of("RX"), 8}, {Pad::of("RJ"), 40}}, .leaves_ground = true},
          {.name = "hyper dash",
           .script = {{Pad::of("DRX"), 8}, {Pad::of("RJ"), 30}},
           .leaves_ground = true}}};
}

std::vector<Field> fields() {
  constexpr double farthest = 1 << 24;  // the game's positions are floats, exact up to here
  constexpr double fastest = 10'000;    // she moves pixel by pixel, so speed costs time
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "the middle of her box, px").range(-farthest, farthest);
  table.column("y", s.y, "the row under her box, px").range(-farthest, farthest);
  table.column("vx", s.vx, "px per second").range(-fastest, fastest);
  table.column("vy", s.vy, "px per second").range(-fastest, fastest);
  table.column("rx", s.rx, "the part of a pixel that is still to be moved").range(-0.5, 0.5);
  table.column("ry", s.ry, "the same for y").range(-0.5, 0.5);
  table.column("touch", s.touch, "a bit for each object that her box overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);

  const auto direction = [&](std::string_view name, const i8& member, std::string_view meaning) {
    table.hidden(name, member, meaning).range(-1, 1);
  };
  const auto speed = [&](std::string_view name, const float& member, std::string_view meaning) {
    table.hidden(name, member, meaning).range(-fastest, fastest);
  };
  // Some run on below 0, until the time step is lost in the rounding.
  const auto timer = [&](std::string_view name, const float& member, std::string_view meaning) {
    table.hidden(name, member, meaning).range(-(1 << 20), 2);
  };
  table.hidden("mode", s.mode, "0 normal, 1 climbing, 2 dashing").range(0, 2);
  table.hidden("ducking", s.ducking, "1 with the low box");
  direction("facing", s.facing, "1 right, -1 left");
  direction("steer", s.steer, "the direction that counted as held");
  direction("forced_steer", s.forced_steer, "the direction that a wall jump or a hop holds for her");
  timer("forced_timer", s.forced_timer, "seconds for which it does");
  speed("fall_cap", s.fall_cap, "the limit of her fall, px per second");
  timer("freeze_timer", s.freeze_timer, "seconds for which the game stands still");
  table.hidden("jump_held", s.jump.held, "1 if J was held on the last frame");
  timer("jump_buffer", s.jump.buffer, "seconds for which a press of J still counts");
  timer("grace_timer", s.grace_timer, "seconds for which she may jump after leaving the ground");
  timer("hold_timer", s.hold_timer, "seconds for which J keeps up a jump's speed");
  speed("hold_speed", s.hold_speed, "that speed");
  table.hidden("auto_jump", s.auto_jump, "1 after a dash, while J counts as held");
  table.hidden("wall_sliding", s.wall_sliding, "1 if she slid on a wall");
  timer("slide_timer", s.slide_timer, "seconds of wall slide left");
  speed("kept_speed", s.kept_speed, "the speed that a wall took from her");
  timer("kept_timer", s.kept_timer, "seconds for which she may get it back");
  direction("boost_side", s.boost_side, "the direction that turns a climb jump into a wall jump");
  timer("boost_timer", s.boost_timer, "seconds for which it does");
  direction("hop_side", s.hop_side, "the way that a hop will go once she is over the ledge");
  timer("grab_timer", s.grab_timer, "seconds until she may climb, after a grab");
  table.hidden("stamina", s.stamina, "110 when rested").range(-1000, 1000);
  table.hidden("dash_held", s.dash.held, "1 if X was held on the last frame");
  timer("dash_buffer", s.dash.buffer, "seconds for which a press of X still counts");
  table.hidden("dashes", s.dashes, "dashes left").range(0, 1);
  direction("dash_x", s.dash_x, "the last dash's direction; both are 0 until it is aimed");
  direction("dash_y", s.dash_y, "the same for y");
  table.hidden("dash_from_ground", s.dash_from_ground, "1 if the last dash began on the ground");
  speed("entry_speed", s.entry_speed, "vx before the last dash");
  timer("dash_timer", s.dash_timer, "seconds of dash left");
  timer("attack_timer", s.attack_timer,
        "seconds for which a dash snaps to floors and allows a super wall jump");
  timer("cooldown_timer", s.cooldown_timer, "seconds until she may dash again");
  timer("refill_timer", s.refill_timer, "seconds until the ground gives a dash back");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::run, "run", "steers on the ground"},
      {Rule::air_steer, "air-steer", "steers in the air, with less grip"},
      {Rule::overspeed, "overspeed", "slows gently from above running speed, with that direction held"},
      {Rule::duck, "duck", "ducks"},
      {Rule::duck_friction, "duck-friction", "slows while ducked on the ground"},
      {Rule::stand_up, "stand-up", "stands up on the ground"},
      {Rule::held_down, "held-down", "a low roof keeps her ducked"},
      {Rule::duck_creep, "duck-creep", "creeps out from under a low roof"},
      {Rule::stand_up_falling, "stand-up-falling", "stands up as she falls"},
      {Rule::half_gravity, "half-gravity", "gravity is halved near the top of a held jump"},
      {Rule::fall_limit, "fall-limit", "falls at 160 px per second"},
      {Rule::fast_fall, "fast-fall", "Down raises the limit of her fall"},
      {Rule::wall_slide, "wall-slide", "slides down a wall"},
      {Rule::wall_slide_spent, "wall-slide-spent", "the wall slide's time is used up"},
      {Rule::jump, "jump", "jumps from the ground"},
      {Rule::late_jump, "late-jump", "jumps just after leaving the ground"},
      {Rule::buffered_jump, "buffered-jump", "a jump comes of a press on an earlier frame"},
      {Rule::jump_held, "jump-held", "J keeps up a jump's speed"},
      {Rule::jump_cut, "jump-cut", "J is let go early"},
      {Rule::wall_jump, "wall-jump", "jumps off a wall, and is steered away from it"},
      {Rule::neutral_wall_jump, "neutral-wall-jump", "jumps off a wall with no direction held"},
      {Rule::super_jump, "super-jump", "jumps out of a level dash"},
      {Rule::ducking_super_jump, "ducking-super-jump", "jumps low and fast out of a ducked dash"},
      {Rule::super_wall_jump, "super-wall-jump", "jumps off a wall out of an upward dash"},
      {Rule::climb_jump, "climb-jump", "jumps up a wall with G held"},
      {Rule::wall_boost, "wall-boost", "steering away turns a climb jump into a wall jump"},
      {Rule::grab, "grab", "grabs a wall"},
      {Rule::grab_above, "grab-above", "is lifted to a wall that ends 1 or 2 px above her"},
      {Rule::grab_pull, "grab-pull", "is pulled to the wall that she grabs"},
      {Rule::too_tired, "too-tired", "has too little stamina to grab a wall"},
      {Rule::climb_up, "climb-up", "climbs up"},
      {Rule::climb_down, "climb-down", "climbs down"},
      {Rule::climb_blocked, "climb-blocked", "a roof stops her climb"},
      {Rule::slip, "slip", "slips down until her hands are on the wall"},
      {Rule::hang_at_foot, "hang-at-foot", "stops at the wall's lower end"},
      {Rule::let_go, "let-go", "lets go of the wall"},
      {Rule::wall_lost, "wall-lost", "climbs down off the wall's end"},
      {Rule::exhausted, "exhausted", "stamina runs out on the wall"},
      {Rule::hop, "hop", "hops at the top of a wall"},
      {Rule::hop_over, "hop-over", "a hop clears the ledge and moves her onto it"},
      {Rule::hop_dropped, "hop-dropped", "a hop ends before it clears the ledge"},
      {Rule::freeze, "freeze", "the game stands still before a dash"},
      {Rule::dash, "dash", "begins a dash"},
      {Rule::dash_level, "dash-level", "aims a dash left or right"},
      {Rule::dash_vertical, "dash-vertical", "aims a dash up or down"},
      {Rule::dash_diagonal, "dash-diagonal", "aims a dash along a diagonal"},
      {Rule::dash_keeps_speed, "dash-keeps-speed", "a dash keeps her higher speed from before"},
      {Rule::dash_slide, "dash-slide", "a downward diagonal dash on the ground becomes a slide"},
      {Rule::dash_end, "dash-end", "a dash ends and she slows"},
      {Rule::dash_end_falling, "dash-end-falling", "a downward dash ends and she keeps its speed"},
      {Rule::dash_refill, "dash-refill", "the ground gives her dash back"},
      {Rule::floor_snap, "floor-snap", "a level dash is pulled down to a floor within 3 px"},
      {Rule::wall_left, "wall-left", "a wall on the left stops her"},
      {Rule::wall_right, "wall-right", "a wall on the right stops her"},
      {Rule::speed_restored, "speed-restored", "clears a wall in time to get her speed back"},
      {Rule::speed_forgotten, "speed-forgotten", "moves away from a wall, and loses the speed that it took"},
      {Rule::dash_duck, "dash-duck", "a dash ducks her into a low gap"},
      {Rule::dash_corner_up, "dash-corner-up", "a level dash is shifted up round a corner"},
      {Rule::dash_corner_down, "dash-corner-down", "a level dash is shifted down round a corner"},
      {Rule::land, "land", "a floor stops her"},
      {Rule::landing_slide, "landing-slide",
       "the first landing after a downward diagonal dash speeds her up"},
      {Rule::ledge_corner_left, "ledge-corner-left", "a downward dash is shifted left off a ledge"},
      {Rule::ledge_corner_right, "ledge-corner-right", "a downward dash is shifted right off a ledge"},
      {Rule::ceiling, "ceiling", "a ceiling stops her"},
      {Rule::ceiling_ends_jump, "ceiling-ends-jump", "a ceiling ends a held jump, after its first 0.05 s"},
      {Rule::ceiling_corner_left, "ceiling-corner-left", "is shifted left round a corner as she rises"},
      {Rule::ceiling_corner_right, "ceiling-corner-right", "is shifted right round a corner as she rises"},
  };
}

// The whole box meets the tiles. Its corners stand for it.
Pose pose(std::string name, const Box& box) {
  const int right = box.x + box.width - 1;
  return {std::move(name),
          {"centre", 0, -3},
          {{"top left", box.x, box.y},
           {"top right", right, box.y},
           {"bottom left", box.x, -1},
           {"bottom right", right, -1}},
          box};
}

}  // namespace
}  // namespace hbx::celeste

hbx::Game hbx::games::celeste() {
  using namespace hbx::celeste;
  return {
      .id = "celeste",
      .title = "Celeste (the released player code)",
      .geometry = "celeste",
      .buttons = Pad::of("UDLRJXG"),
      .jump_buttons = Pad::j | Pad::x,
      .moveset = moveset(),
      .opposing = false,
      .arena = {.tile = 8,
                .columns = 48,
                .rows = 28,
                .margins = {.left = 8, .top = 12, .right = 8},
                .body = standing_box,
                .jump_height = 27,
                .object_sizes = {{0, 0, 8, 8}, {0, 0, 16, 6}, {0, 0, 3, 24}},
                .max_objects = 4},
      .fields = fields(),
      .rules = rules(),
      .poses = {pose("standing", standing_box), pose("ducking", ducking_box)},
      .evidence = {"the released player code on a stand-in engine, not the retail game", 1'000'000,
                   "measured in the released player code, not the retail game"},
      .model = make_physics(),
  };
}
