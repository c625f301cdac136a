// Celeste as the engine sees it: the names of its state, its poses and its arena, for both versions.
#include "model/games/celeste/terrain.hpp"
#include "model/registry.hpp"

namespace hbx::celeste {
namespace {

Moveset moveset(const Version& version) {
  Moveset moveset{
      .jump = Pad::j,
      .others = {{Pad::k, "jump, on a second key"},
                 {Pad::x | Pad::c, "dash, the way that is held"},
                 {Pad::z | Pad::v, "crouch dash, the way that is held"},
                 {Pad::g | Pad::h, "grab a wall"},
                 {Pad::down, "duck, or fall faster"},
                 {Pad::up, "climb"}},
      .moves = {
          {.name = "dash", .script = {{Pad::of("RX"), 8}}},
          {.name = "super jump", .script = {{Pad::of("RX"), 8}, {Pad::of("RJ"), 40}}, .leaves_ground = true},
          {.name = "hyper dash", .script = {{Pad::of("DRX"), 8}, {Pad::of("RJ"), 30}}, .leaves_ground = true},
          {.name = "demo hyper",
           .script = {{Pad::of("RZ"), 8}, {Pad::of("RJ"), 30}},
           .leaves_ground = true}}};
  for (Moveset::Use& use : moveset.others) use.buttons = use.buttons.bits & version.buttons.bits;
  std::erase_if(moveset.others, [](const Moveset::Use& use) { return use.buttons == Pad{}; });
  std::erase_if(moveset.moves,
                [&](const Moveset::Move& move) { return !version.buttons.all(move.script[0].buttons.bits); });
  return moveset;
}

std::vector<Field> fields(const Version& version) {
  constexpr double farthest = 1 << 24;  // The game's positions are floats, which are exact up to here.
  constexpr double fastest = 10'000;    // She moves pixel by pixel, so speed costs time.
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "the middle of her box, px").range(-farthest, farthest);
  table.column("y", s.y, "the row under her box, px").range(-farthest, farthest);
  table.column("vx", s.vx, "px per second").range(-fastest, fastest);
  table.column("vy", s.vy, "px per second").range(-fastest, fastest);
  table.column("rx", s.rx, "the part of a pixel that is still to be moved").range(-0.5, 0.5);
  table.column("ry", s.ry, "the same for y").range(-0.5, 0.5);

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
  table.hidden("jump_held", s.jump.first_held, "1 if J was held on the last frame");
  timer("jump_buffer", s.jump.buffer, "seconds for which a press of jump still counts");
  timer("grace_timer", s.grace_timer, "seconds for which she may jump after leaving the ground");
  timer("hold_timer", s.hold_timer, "seconds for which a held jump keeps up its speed");
  speed("hold_speed", s.hold_speed, "that speed");
  table.hidden("auto_jump", s.auto_jump, "1 after a dash, while jump counts as held");
  table.hidden("wall_sliding", s.wall_sliding, "1 if she slid on a wall");
  timer("slide_timer", s.slide_timer, "seconds of wall slide left");
  speed("kept_speed", s.kept_speed, "the speed that a wall took from her");
  timer("kept_timer", s.kept_timer, "seconds for which she may get it back");
  direction("boost_side", s.boost_side, "the direction that turns a climb jump into a wall jump");
  timer("boost_timer", s.boost_timer, "seconds for which it does");
  direction("hop_side", s.hop_side, "the way that a hop will go once she is over the ledge");
  timer("grab_timer", s.grab_timer, "seconds until she may climb, after a grab");
  table.hidden("stamina", s.stamina, "110 when rested").range(-1000, 1000);
  table.hidden("dash_held", s.dash.first_held, "1 if X was held on the last frame");
  timer("dash_buffer", s.dash.buffer, "seconds for which a press of dash still counts");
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
  table.column("touch", s.touch, "a bit for each object that her box overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  if (!version.buttons.any(Pad::k)) return table.fields;
  table.hidden("jump2_held", s.jump.second_held, "1 if K was held on the last frame");
  table.hidden("dash2_held", s.dash.second_held, "1 if C was held on the last frame");
  table.hidden("crouch_dash_held", s.crouch_dash.first_held, "1 if Z was held on the last frame");
  table.hidden("crouch_dash2_held", s.crouch_dash.second_held, "1 if V was held on the last frame");
  timer("crouch_dash_buffer", s.crouch_dash.buffer, "seconds for which a press of crouch dash still counts");
  return table.fields;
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

Arena arena(const Version& version) {
  Arena arena{.tile = tile_size,
              .columns = 48,
              .rows = 28,
              .margins = {.left = 8, .top = 12, .right = 8},
              .body = standing_box,
              .jump_height = 27,
              .object_sizes = {{0, 0, 8, 8}, {0, 0, 16, 6}, {0, 0, 3, 24}},
              .max_objects = 4};
  if (!version.has_terrain) return arena;
  using Use = TileKind::Use;
  arena.kinds = {{platform.symbol, "jump-through", Use::ledge, false,
                  "a floor from above only; the cell's top 5 px", "M0 0h16v10H0z"},
                 {up_spikes.symbol, "spikes up", Use::loose, false,
                  "the cell's bottom 3 px; kills unless she moves up", "M0 16l4-6l4 6l4-6l4 6z"},
                 {down_spikes.symbol, "spikes down", Use::loose, false,
                  "the top 3 px; kills unless she moves down", "M0 0l4 6l4-6l4 6l4-6z"},
                 {left_spikes.symbol, "spikes left", Use::loose, false,
                  "the right 3 px; kills unless she moves left", "M16 0l-6 4l6 4l-6 4l6 4z"},
                 {right_spikes.symbol, "spikes right", Use::loose, false,
                  "the left 3 px; kills unless she moves right", "M0 0l6 4l-6 4l6 4l-6 4z"}};
  arena.furnish = furnish;
  return arena;
}

// Gives all of a game but its names and its evidence.
Game game_of(const Version& version) {
  return {.id = "",
          .title = "",
          .geometry = "celeste",
          .buttons = version.buttons,
          .jump_buttons = version.buttons.without(Pad::of("UDLRGH").bits),
          .moveset = moveset(version),
          .opposing = false,
          .arena = arena(version),
          .fields = fields(version),
          .poses = {pose("standing", standing_box), pose("ducking", ducking_box)},
          .model = make_physics(version)};
}

}  // namespace
}  // namespace hbx::celeste

hbx::Game hbx::games::celeste() {
  using namespace hbx::celeste;
  Game game = game_of(retail);
  game.id = "celeste";
  game.title = "Celeste (retail 1.4, with Everest)";
  game.rules = retail_rules();
  game.evidence = {
      .against = "a few states in public logs, and descriptions; not the game itself",
      .box = "from the released player code; public logs of the retail game show the same",
      .real_levels = "66 states on 13 routes through one room, from logs that are not in this project"};
  return game;
}

hbx::Game hbx::games::celeste_2018() {
  using namespace hbx::celeste;
  Game game = game_of(released_code);
  game.id = "celeste-2018";
  game.title = "Celeste (the player code released in 2018)";
  game.rules = shared_rules();
  game.evidence = {.against = "the released player code on a stand-in engine, not the retail game",
                   .fuzzed_frames = 2'000'119,
                   .box = "measured in the released player code, not the retail game"};
  return game;
}
