// Metroid II as the engine sees it: names for its state and rules, its poses and its arena.
#include <algorithm>

#include "model/games/metroid2/rules.hpp"
#include "model/games/metroid2/state.hpp"
#include "model/games/metroid2/tiles.hpp"
#include "model/registry.hpp"

namespace hbx::metroid2 {
namespace {

using Table = FieldTable<State>;

void add_gear_fields(Table& table) {
  const State& s = table.state;
  table
      .hidden(
          "gear", s.gear,
          "1 bombs, 2 high jump, 4 screw attack, 8 space jump, 16 spring ball, 32 spider ball, 64 Varia suit")
      .range(0, item::all);
  table.hidden("beam", s.beam, "0 power, 1 ice, 2 wave, 3 spazer, 4 plasma").range(0, 4);
  table.hidden("missiles_armed", s.missiles_armed, "1 if B fires missiles").range(0, 1);
  table.hidden("has_missiles", s.has_missiles, "1 if she has a missile left").range(0, 1);
  table.hidden("rotation", s.rotation, "the spider ball's: 0 none, 1 anticlockwise, 2 clockwise").range(0, 2);
}

void add_injury_fields(Table& table) {
  const State& s = table.state;
  table.column("blink_timer", s.blink_timer, "frames left in which nothing can hurt her")
      .shown_when(Field::Shown::with_terrain);
  table.hidden("struck", s.struck, "1 if an injury is due on the next frame").range(0, 1);
  table.hidden("knockback", s.knockback, "the way that an injury will throw her, as in `drift`");
  table.hidden("damaged", s.damaged, "1 once anything has hurt her").range(0, 1);
  table.hidden("in_acid", s.in_acid, "1 if her last move met acid").range(0, 1);
  table.hidden("on_enemy", s.on_enemy, "1 if her last floor was an enemy").range(0, 1);
  table.hidden("frozen", s.frozen, "1 during a cutscene").range(0, 1);
}

// The camera follows from her path, so a search does not tell states apart by it.
void add_camera_fields(Table& table) {
  const View& view = table.state.view;
  const std::size_t first = table.fields.size();
  table.column("camera_x", view.camera_x, "px from x to the middle of the picture")
      .range(-map_size / 2.0, map_size / 2.0 - 1)
      .shown_when(Field::Shown::with_terrain);
  table.column("camera_y", view.camera_y, "px from y to the middle of the picture")
      .range(-map_size / 2.0, map_size / 2.0 - 1)
      .shown_when(Field::Shown::with_terrain);
  table.hidden("drawn_x", view.drawn_x, "px from her place in the picture to where she was last drawn");
  table.hidden("drawn_y", view.drawn_y, "the same, downward");
  table.hidden("unscrolled_y", view.unscrolled_y,
               "px that she has moved down since the camera last followed");
  table.hidden("carried_x", view.carried_x, "px that a platform has carried her since then");
  table
      .hidden("redraws", view.redraws, "the edges that are due to be drawn: 1 right, 2 left, 4 top, 8 bottom")
      .range(0, 15);
  table.hidden("cycle", view.cycle, "the frame counter's next three bits").range(0, 7);
  table.hidden("shake", view.shake, "px by which an earthquake moves the picture").range(-1, 1);
  table.hidden("quake_timer", view.quake_timer, "pairs of frames left of an earthquake");
  for (Field& field : std::span(table.fields).subspan(first)) field.in_role(Field::Role::clock);
  table.hidden("door", view.door, "the way of the scroll through a door: 1 right, 2 left, 4 up, 8 down")
      .range(0, static_cast<int>(Way::down));
}

std::string slot_name(std::string_view slot, std::size_t number, std::string_view part) {
  return std::string(slot) + std::to_string(number) + "_" + std::string(part);
}

void add_weapon_fields(Table& table) {
  const View& view = table.state.view;
  table.hidden("fire_timer", view.fire_timer, "frames of B held since her last shot");
  for (std::size_t n = 0; n < view.shots.size(); ++n) {
    const Shot& shot = view.shots[n];
    table.hidden(slot_name("shot", n, "weapon"), shot.weapon, "0 none, `beam` + 1, or 9 for a missile")
        .range(0, static_cast<int>(Weapon::missile));
    table.hidden(slot_name("shot", n, "way"), shot.way, "as in `door`").range(0, static_cast<int>(Way::down));
    table.hidden(slot_name("shot", n, "x"), shot.x, "the tested pixel's x + 4, modulo 256");
    table.hidden(slot_name("shot", n, "y"), shot.y, "its y + 12, modulo 256");
    table.hidden(slot_name("shot", n, "wave"), shot.wave_place, "how far a wave has got").range(0, 16);
    table.hidden(slot_name("shot", n, "age"), shot.age, "frames since it was fired");
  }
  for (std::size_t n = 0; n < view.bombs.size(); ++n) {
    const Bomb& bomb = view.bombs[n];
    table.hidden(slot_name("bomb", n, "phase"), bomb.phase, "0 none, 1 fuse, 2 blast").range(0, Bomb::blast);
    table.hidden(slot_name("bomb", n, "timer"), bomb.timer, "frames left of that");
    table.hidden(slot_name("bomb", n, "x"), bomb.x, "its x + 8, modulo 256");
    table.hidden(slot_name("bomb", n, "y"), bomb.y, "its y + 16, modulo 256");
  }
  for (std::size_t n = 0; n < view.respawns.size(); ++n) {
    const Respawn& block = view.respawns[n];
    table.hidden(slot_name("block", n, "timer"), block.timer, "frames since a respawning block was hit");
    table.hidden(slot_name("block", n, "x"), block.x, "the hit's x + 8, modulo 256");
    table.hidden(slot_name("block", n, "y"), block.y, "its y + 16, modulo 256");
  }
}

void add_forecast_fields(Table& table) {
  const Forecast& forecast = table.state.forecast;
  for (std::size_t n = 0; n < forecast.enemies.size(); ++n) {
    const Enemy& enemy = forecast.enemies[n];
    table
        .hidden(slot_name("enemy", n, "effect"), enemy.effect,
                "0 none, 1 harmless, 2 drains, 3 hurts, 4 hurts from the side, 5 thawing, 6 solid")
        .range(0, static_cast<int>(Enemy::Effect::solid));
    table.hidden(slot_name("enemy", n, "x"), enemy.x, "its box's left edge").in_role(Field::Role::along_x);
    table.hidden(slot_name("enemy", n, "y"), enemy.y, "its top edge").in_role(Field::Role::along_y);
    table.hidden(slot_name("enemy", n, "width"), enemy.width, "px");
    table.hidden(slot_name("enemy", n, "height"), enemy.height, "px");
  }
  table.hidden("carry_x", forecast.carry_x, "px that a platform will move her in the next frame");
  table.hidden("carry_y", forecast.carry_y, "the same, downward");
  table.hidden("select", forecast.select, "1 if Select will be pressed in the next frame").range(0, 1);
}

std::vector<Field> fields() {
  Table table;
  const State& s = table.state;
  table.column("x", s.x, "px; her sides are at x + 3 and x + 12");
  table.column("y", s.y, "px; a floor under her is at y + 28");
  table.column("vx", s.vx, "px moved in this frame").output_only();
  table.column("vy", s.vy, "px moved in this frame").output_only();
  table
      .column(
          "pose", s.posture,
          "0 stand, 1 jump, 2 spin, 3 run, 4 crouch, 5 ball, 6 ball bounce, 7 fall, 8 ball fall, "
          "9 jump start, 10 spin start, 11 spider roll, 12 spider fall, 13 spider jump, 14 spider, 15 hurt, "
          "16 ball hurt, 17 bombed, 18 ball bombed, 128 and 131 turn")
      .range(0, static_cast<int>(Posture::turn));
  table.column("facing", s.facing, "1 right, 0 left, 88 neither").range(0, static_cast<int>(Facing::neither));
  table.column("touch", s.touch, "a bit for each object that her tests met in this frame")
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
  add_gear_fields(table);
  add_injury_fields(table);
  add_camera_fields(table);
  add_weapon_fields(table);
  add_forecast_fields(table);
  return table.fields;
}

std::vector<EventKind> events() {
  std::vector<std::string_view> shots;
  std::vector<std::string_view> enemies;
  static const std::vector<Field> all = fields();
  for (const Field& field : all) {
    if (field.name.starts_with("enemy")) enemies.emplace_back(field.name);
    if (field.name.ends_with("_weapon")) shots.emplace_back(field.name);
  }
  return {
      {"enemy", enemies, "an enemy or a platform will be within her reach on the next frame"},
      {"knockback",
       {"knockback"},
       "an enemy at her height, out of reach, turns an injury's throw to the right"},
      {"carry", {"carry_x", "carry_y"}, "a platform will move her at the end of the next frame"},
      {"shot-hit", shots, "an enemy stops a shot"},
      {"frozen", {"frozen"}, "a Metroid begins or ends a change of shape, for which she is frozen"},
      {"item",
       {"gear", "beam", "clock", "cycle", "blink_timer", "drawn_x", "drawn_y", "hold_timer", "pose",
        "turn_timer"},
       "she takes an item, and the game waits for its tune; only the Varia suit sets the last two"},
      {"missiles", {"has_missiles"}, "her missiles run out, or she finds some again"},
      {"menu-button", {"select"}, "Select will be pressed on the next frame"},
      {"pause", {"clock", "cycle", "held"}, "the game is paused or saved after this frame"},
      {"earthquake", {"quake_timer"}, "an earthquake will begin on the next frame"},
      {"redraw",
       {},
       "the picture holds other tiles near her than the map does, or the map's again",
       {},
       true},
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

Arena arena() {
  return {
      .tile = tile_size,
      .origin_x = 512,
      .origin_y = 512,
      .columns = 80,
      .rows = 32,
      .margins = {.left = -1, .top = 16, .right = 14, .bottom = 31},
      .body = {3, -4, 10, 32},
      .jump_height = 70,
      .kinds = tile_kinds(),
      .zones =
          {{"screen",
            "a screen whose closed edges stop the camera and are doors: 1 right, 2 left, 4 top, 8 bottom"},
           {"queen",
            "such a screen of the Queen's room, where the camera stops higher and nothing is redrawn"}},
      .object_sizes = {{0, 0, tile_size, tile_size}, {0, 0, block_size, block_size}},
      .max_objects = 1,
      .furnish = furnish,
      .admits = admits,
  };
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
      .arena = metroid2::arena(),
      .fields = metroid2::fields(),
      .rules = metroid2::rule_names(),
      .events = metroid2::events(),
      .poses = metroid2::poses(),
      .evidence =
          {"the real game (Gambatte)", 3'000'887, "measured in the real game",
           "685,535 frames of random play on all 23 levels, and a movie of random inputs (19,591 frames)"},
      .model = metroid2::make_physics(),
  };
}
