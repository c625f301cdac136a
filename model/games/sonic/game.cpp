// The Sonic games as the engine sees them: names for their state, their poses and their arena.
#include <limits>
#include <string>
#include <utility>

#include "model/games/sonic/angle.hpp"
#include "model/games/sonic/arena.hpp"
#include "model/games/sonic/events.hpp"
#include "model/games/sonic/rules.hpp"
#include "model/registry.hpp"

namespace hbx::sonic {
namespace {

void add_third_game_fields(FieldTable<State>& table) {
  const State& s = table.state;
  table.hidden("top_limit", s.limits.top, "the camera's least y, at which he dies while gravity is reversed")
      .in_role(Field::Role::along_y);
  table.hidden("bottomless", s.limits.bottomless, "1 while no pit kills him");
  table.hidden("short_map", s.limits.short_map, "1 if the map repeats after 2,048 px, and not 4,096");
  table.hidden("element", s.element, "his shield: 0 none, 1 fire, 2 lightning, 3 bubble").range(0, 3);
  table.hidden("invincible", s.invincible, "1 while he is invincible");
  table.hidden("guide", s.guide, "1 while an object guides his run, 2 if walls then do not stop it")
      .range(0, 2);
  table.hidden("tumbling", s.tumbling, "1 while an object has him tumbling, so that he cannot skid");
  table.hidden("coasting", s.coasting, "1 in a forced roll with no friction and no steering");
  table.hidden("flipped", s.flipped, "1 while gravity is reversed");
  constexpr int farthest = 0x10000;
  table.hidden("background", s.background.solid, "1 while the background is solid");
  table.hidden("layer_x", s.background.dx, "added to x to find its tiles in the stage")
      .range(-farthest, farthest);
  table.hidden("layer_y", s.background.dy, "the same for y").range(-farthest, farthest);
  table.hidden("region", s.region, "0 Angel Island Act 1, 2 Sandopolis, 1 any other act").range(0, 2);
}

void add_level_fields(FieldTable<State>& table, const Traits& traits) {
  const State& s = table.state;
  table.hidden("layer", s.layer, "1 while his sensors read the second layer").range(0, 1);
  table.hidden("on_object", s.on_object, "1 while he stands on an object");
  table.hidden("held", s.held, "1 while an object holds him");
  table.hidden("hurt", s.hurt, "1 in the flight after a hit");
  table.hidden("underwater", s.underwater, "1 under water");
  table.hidden("sliding", s.sliding, "1 on a slide");
  table.hidden("pace", s.pace, "his running speeds: 0 dry, 1 those of water, 2 those of speed shoes")
      .range(0, 2);
  table.hidden("shoes_time", s.shoes_time, "frames until speed shoes run out").in_role(Field::Role::clock);
  table.hidden("unkept", s.unkept,
               "how what his sensors saw while he was hurt differs from the last kept: an XOR");
  table.hidden("windy", s.windy, "1 in a wind tunnel");
  table.hidden("wind_blocked", s.wind_blocked, "1 while a door or a pole stops the wind");
  table.hidden("water", s.water.level, "the y of the water's surface before its swell; 32256 for no water")
      .in_role(Field::Role::along_y);
  table.hidden("left_limit", s.limits.left, "the camera's least x; he stops 16 px to the right of it")
      .in_role(Field::Role::along_x);
  table
      .hidden("right_limit", s.limits.right,
              traits.third_levels() ? "its greatest x; he stops 296 px past it. 32256 lifts all limits"
                                    : "its greatest x; he stops 360 px past it. 32256 lifts all limits")
      .in_role(Field::Role::along_x);
  table.hidden("bottom_limit", s.limits.bottom, "its greatest y; he dies 224 px below it")
      .in_role(Field::Role::along_y);
  table.hidden("wraps", s.limits.wraps, "1 in a level that wraps vertically");
  if (!traits.second_levels()) table.hidden("sticks", s.sticks, "1 while a wheel holds him to the surface");
  table.hidden("last_held", s.last_held, "held on the last frame, if the stage has zones: 1 U, 2 D, 4 L, 8 R")
      .range(0, 15);
  if (traits.third_levels()) return add_third_game_fields(table);
  table.hidden("swell", s.water.swell, "each 512 lowers the surface by 1 px").in_role(Field::Role::clock);
  table.hidden("swell_rate", s.water.swell_rate, "the swell's change in a frame").in_role(Field::Role::clock);
  table.hidden("ebbing", s.water.ebbing, "1 while that rate falls").in_role(Field::Role::clock);
  table.hidden("boss", s.limits.boss, "1 while a boss brings his right limit 64 px nearer");
  if (traits.second_levels()) {
    table.hidden("calm", s.water.calm, "1 where the surface does not follow the swell");
    return;
  }
  table.hidden("gust", s.gust, "1 if all of a wind tunnel draws as its mouth does on the next frame");
  table.hidden("camera_y", s.camera.y, "the screen's top edge, in a level that wraps")
      .in_role(Field::Role::along_y);
  table.hidden("look", s.camera.look, "the row of the screen at which the camera keeps him there");
}

std::vector<Field> fields(const Traits& traits) {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px; curling adds 5");
  table.column("vx", s.vx, "px per frame");
  table.column("vy", s.vy, "px per frame");
  table.column("gv", s.gv, "speed along the ground, px per frame");
  table.column("air", s.air, "1 in the air");
  table
      .column("angle", s.angle,
              "of the ground, 256 to a turn: 64 a left wall, 128 a ceiling, 192 a right wall")
      .shown_when(Field::Shown::with_terrain);
  table.column("touch", s.touch, "a bit for each object that his box touches")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("rolling", s.rolling, "1 in a roll or a jump");
  table.hidden("compact", s.compact, "1 with radii of 7 x 14, 0 with 9 x 19");
  table.hidden("jumping", s.jumping, "1 in a jump, which letting go can cut short");
  table.hidden("roll_jump", s.roll_jump, "1 while a jump out of a roll cannot be steered");
  table.hidden("facing_left", s.facing_left, "1 facing left");
  table.hidden("jump_held", s.jump_held, "held on the last frame: 1 A, 2 B, 4 C").range(0, 7);
  table.hidden("control_lock", s.control_lock, "ground frames until Left and Right act again")
      .range(0, traits.third_levels() ? std::numeric_limits<u8>::max() : bubble_lock_frames);
  table.hidden("first_sensed", s.sensed.first,
               "the last tile angle at the right or upper sensor; 3 for none");
  table.hidden("second_sensed", s.sensed.second, "the same at the left or lower sensor");
  table.hidden("stance", s.stance, "1 waiting, 2 crouching, 3 blinking, 4 getting up, 0 anything else")
      .range(0, 4);
  if (traits.idles) {
    table.hidden("stance_time", s.stance_time, "frames in that stance, as far as they matter")
        .range(0, lying_time);
  }
  if (traits.spin_dash) {
    table.hidden("charging", s.charging, "1 in a spin dash or a forced roll");
    table.hidden("charge", s.charge, "each whole unit adds 1/2 to the dash's speed of 8")
        .range(0, full_charge >> 8);
  }
  if (traits.insta_shield) {
    table.hidden("shield", s.shield, "the insta-shield or a shield's move: 0 ready, 1 active, 2 spent")
        .range(0, 2);
    table.hidden("shield_time", s.shield_time, "frames that its flash has played")
        .range(0, shield_frames + 1);
  }
  if (traits.holds_deep_wall) {
    table.hidden("wall_hold", s.wall_hold, "times that a right wall will not push him out")
        .range(0, wall_hold_frames);
  }
  add_level_fields(table, traits);
  return table.fields;
}

// `drop` is how far below his centre the wall sensors are.
Pose pose(std::string name, Direction feet, bool compact, int drop, Box box) {
  const auto [width, height] = compact ? compact_radii : upright_radii;
  std::vector<Point> points{{"left foot", -width, height},     {"right foot", width, height},
                            {"left head", -width, -height},    {"right head", width, -height},
                            {"left wall", -wall_radius, drop}, {"right wall", wall_radius, drop}};
  for (Point& point : points) {
    for (int turn = 0; turn < static_cast<int>(feet); ++turn) point = {point.name, -point.dy, point.dx};
    if (feet == Direction::up && std::abs(point.dx) == wall_radius) point.dy = drop;
  }
  return {std::move(name), {"centre", 0, 0}, std::move(points), box};
}

std::vector<Pose> poses(const Traits& traits) {
  std::vector<Pose> all;
  const auto add_pair = [&](const std::string& where, Direction feet, int drop) {
    all.push_back(pose("upright" + where, feet, false, drop, upright_box));
    all.push_back(pose("curled" + where, feet, true, drop, compact_box));
  };
  add_pair("", Direction::down, wall_sensor_drop);
  add_pair(" on a left wall", Direction::left, 0);
  add_pair(" on a ceiling", Direction::up, wall_sensor_drop);
  add_pair(" on a right wall", Direction::right, 0);
  add_pair(" in the air", Direction::down, 0);
  const bool lowers = traits.crouch_box != Traits::CrouchBox::never;
  all.push_back(
      pose("crouching", Direction::down, false, wall_sensor_drop, lowers ? crouching_box : upright_box));
  if (traits.insta_shield) {
    all.push_back(pose("insta-shield out of a roll", Direction::down, false, 0, shield_box));
    all.push_back(pose("insta-shield", Direction::down, true, 0, shield_box));
  }
  return all;
}

template <const Traits& GameTraits>
void add_levels(Arena& arena) {
  arena.tallest = map_height / arena.tile + arena.rows;
  arena.layers = 2;
  arena.zones = zone_kinds();
  arena.furnish = [](Case& setup, Random& random) { furnish(setup, random, GameTraits); };
  arena.admits = [](const Case& setup) { return admits(setup, GameTraits); };
}

Moveset moveset(const Traits& traits) {
  Moveset all{
      .jump = Pad::a,
      .others = {{Pad::b | Pad::c, "jump"}, {Pad::down, "crouch, or roll from a run"}, {Pad::up, "look up"}},
      .moves = {{.name = "roll", .script = {{Pad::down, 2}}, .from_a_run = true}}};
  if (!traits.spin_dash) return all;
  const Moveset::Hold crouch{Pad::down, 4};
  const Moveset::Hold rev{Pad::of("DA"), 2};
  all.moves.push_back({.name = "spin dash", .script = {crouch, rev, crouch}});
  all.moves.push_back(
      {.name = "revved spin dash", .script = {crouch, rev, crouch, rev, crouch, rev, crouch}});
  return all;
}

Game game(std::string id, std::string title, const Traits& traits, const Evidence& evidence) {
  constexpr Radii body = upright_radii;
  return {
      .id = std::move(id),
      .title = std::move(title),
      .geometry = "sonic",
      .buttons = Pad::of("UDLRABC"),
      .jump_buttons = Pad::of("ABC"),
      .moveset = moveset(traits),
      .arena = {.origin_x = 512,
                .origin_y = 256,
                .columns = 256,
                .rows = 48,
                .margins = {48, 48, 48, 48},
                .body = {-body.width, -body.height, 2 * body.width + 1, 2 * body.height + 1},
                .jump_height = 96,
                .shapes = true,
                .object_sizes = {{0, 0, 13, 13}, {0, 0, 9, 33}, {0, 0, 41, 33}},
                .max_objects = 1},  // the games stop looking at the first object touched
      .fields = fields(traits),
      .rules = rules_of(traits),
      .events = event_kinds(traits),
      .poses = poses(traits),
      .evidence = evidence,
      .model = make_physics(traits),
  };
}

}  // namespace
}  // namespace hbx::sonic

hbx::Game hbx::games::sonic1() {
  Game game =
      sonic::game("sonic1", "Sonic the Hedgehog (Mega Drive)", sonic::first_game,
                  {"the real game (a bare 68000)", 120'000'410, "measured in the real game",
                   "179,507 frames of 2 movies through all 19 acts, the demos, and random play on each act"});
  sonic::add_levels<sonic::first_game>(game.arena);
  return game;
}

hbx::Game hbx::games::sonic2() {
  Game game =
      sonic::game("sonic2", "Sonic the Hedgehog 2 (Mega Drive)", sonic::second_game,
                  {"the real game (a bare 68000)", 120'000'005, "measured in the real game",
                   "126,687 frames of 7 movies through 13 acts, the demos, and random play on all 20"});
  sonic::add_levels<sonic::second_game>(game.arena);
  return game;
}

hbx::Game hbx::games::sonic3k() {
  Game game =
      sonic::game("sonic3k", "Sonic 3 & Knuckles (Mega Drive)", sonic::third_game,
                  {"the real game (a bare 68000)", 101'500'547, "measured in the real game",
                   "447,968 frames of a movie through all 26 acts, the demos, and random play on each act"});
  sonic::add_levels<sonic::third_game>(game.arena);
  return game;
}
