// This is what the engine sees of Mega Man and Mega Man 2: their state's names, events, points and arenas.
#include <string>
#include <type_traits>

#include "model/games/megaman_1_2/state.hpp"
#include "model/registry.hpp"

namespace hbx::megaman_1_2 {
namespace {

constexpr int all_buttons = Pad::of("UDLRAB").bits;

template <class State>
double velocity(const State& state) {
  const bool backward = std::is_same_v<State, Mm1State> && moves_backward(state.action);
  return (state.heading_right != backward ? state.speed.raw : -state.speed.raw) / 256.0;
}

// The games differ in the last value of some fields.
struct Limits {
  Action action;
  Ground ground;
  int shot_pose;
  int shot;
};

template <class State>
void add_body_fields(FieldTable<State>& table, const Limits& last) {
  constexpr int farthest = 1 << 24;
  const Body& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px");
  table
      .derived(
          "vx", [](const State& state) { return velocity(state); },
          "px per frame, as last used; neither a wall nor a ladder clears it")
      .fraction_bits(8);
  table.column("vy", s.vy, "px per frame, for the next frame");
  table.column("touch", s.touch, "1 if his box touches the object")
      .shown_when(Field::Shown::with_objects)
      .output_only();
  table.hidden("speed", s.speed, "the size of vx").range(0, 8);
  table.hidden("heading_right", s.heading_right, "1 if he heads right");
  table.hidden("facing_right", s.facing_right, "1 if he faces right");
  table
      .hidden("action", s.action,
              "0 stand, 1 first step, 2 run, 3 air, 4 stop, 5 landing, 6 climb, 7 climb at the top, "
              "8 knock-back, 9 stagger")
      .range(0, static_cast<int>(last.action));
  table.hidden("cel", s.cel, "the picture of the action's animation").range(0, 10);
  table.hidden("cel_time", s.cel_time, "frames spent on that picture").range(0, 10);
  table.hidden("shot_pose", s.shot_pose, "frames left of the shooting pose").range(0, last.shot_pose);
  table.hidden("rungs", s.rungs, "ladder bits: 1 below, 2 feet, 4 chest, 8 head, 16 above").range(0, 31);
  table
      .hidden("ground", s.ground,
              "the last floor or ceiling: 0 plain, 1 ice, 2 rightward belt, 3 leftward belt")
      .range(0, static_cast<int>(last.ground));
  table.hidden("slip", s.slip, "the speed that ice keeps for him").range(0, 2);
  table.hidden("wet", s.wet, "1 in water");
  table.hidden("held", s.held, "the buttons last acted on: 1 U, 2 D, 4 L, 8 R, 16 A, 32 B")
      .range(0, all_buttons);
  table.hidden("push_speed", s.push_speed, "the speed of the last belt, lift, wind or current").range(0, 5);
  table.hidden("camera_lead", s.camera_lead, "px by which the camera is right of centred on him");
  table.hidden("screens_out", s.screens_out, "screens by which a wall has pushed him out of his room");
  table.hidden("invincible", s.invincible, "frames left in which nothing hurts him")
      .range(0, invincible_frames);
  table.hidden("hit", s.hit, "the next frame has a hit: 1 from the right, -1 from the left").range(-1, 1);
  table.hidden("lift_y", s.lift_y,
               "the top of a lift under him on the next frame, from the room's top; or 0");
  table.hidden("refilled", s.refilled, "1 if a refill comes before the next frame");
  for (std::size_t n = 0; n < s.shots.size(); ++n) {
    const std::string name = "shot" + std::to_string(n + 1);
    table.hidden(name, s.shots[n].way, "1 flying right, -1 flying left, 0 spent, 2 bounced")
        .range(-1, last.shot);
    table.hidden(name + "_x", s.shots[n].x, "where it is, or ended, px")
        .range(-farthest, farthest)
        .in_role(Field::Role::along_x);
  }
}

std::vector<Field> mm1_fields() {
  FieldTable<Mm1State> table;
  const Mm1State& s = table.state;
  add_body_fields(table,
                  {.action = Action::stagger, .ground = Ground::ice, .shot_pose = mm1_shot_pose, .shot = 1});
  table.hidden("ladder_column", s.ladder_column, "of the last ladder met, within its screen").range(0, 15);
  table.hidden("last_fraction", s.last_fraction, "x fraction of the last thing to move, in 256ths");
  table.hidden("clock", s.clock, "the frame counter, modulo 4").range(0, 3);
  table.hidden("stalled", s.stalled, "1 if water held him still on this frame");
  table.hidden("last_read", s.last_read, "the buttons last read, as in held").range(0, all_buttons);
  table.hidden("stun", s.stun, "0 none, 1 stagger, 2 knock-back")
      .range(0, static_cast<int>(Stun::knock_back));
  table.hidden("push", s.push, "the way that his next move is pushed: 1 right, -1 left").range(-1, 1);
  table.hidden("slip_reversed", s.slip_reversed, "1 if a push has turned his heading against the slip");
  return table.fields;
}

std::vector<Field> mm2_fields() {
  FieldTable<Mm2State> table;
  const Mm2State& s = table.state;
  add_body_fields(table, {.action = Action::knock_back,
                          .ground = Ground::left_belt,
                          .shot_pose = mm2_shot_pose,
                          .shot = Shot::bounced});
  table.hidden("lift_base", s.lift_base, "the lowest that his feet may be to land on that lift");
  table.hidden("recovering", s.recovering, "1 if the knock-back's animation is still running");
  table.hidden("confined", s.confined, "1 if his room has shrunk to its last screen");
  table.hidden("flooded", s.flooded, "1 in Bubble Man's room, where he is wet whatever the tiles are");
  return table.fields;
}

std::vector<EventKind> events_with(std::initializer_list<EventKind> own) {
  std::vector<EventKind> events{
      {"hurt", {"hit"}, "an enemy will hit him on the next frame"},
      {"shot-hit", {"shot1", "shot2", "shot3"}, "a shot hits an enemy, bounces off one, or ends its bounce"},
      {"block", {}, "blocks or doors come or go, or the belts turn round", {}, true},
  };
  events.insert(events.end(), own);
  return events;
}

std::vector<EventKind> mm1_events() {
  return events_with({
      {"lift", {"lift_y"}, "a lift will be near his feet on the next frame"},
      {"push", {"push", "push_speed"}, "a lift or a current will add to his next move"},
      {"sprite-overflow", {"cel", "cel_time", "shot_pose"}, "a full sprite table holds up his animation"},
      {"resume", {"held", "last_read", "clock"}, "a scroll ends, with these buttons held"},
      {"refill", {"refilled", "held", "last_read", "clock"}, "a capsule holds up the next frame"},
      {"stomp", {"stun"}, "Guts Man shakes the floor under him"},
      {"fraction", {"last_fraction"}, "an enemy may have left its x fraction for his next hold on a ladder"},
      {"menu-button", {"action"}, "Start will be pressed while a shot keeps the menu shut"},
  });
}

std::vector<EventKind> mm2_events() {
  return events_with({
      {"lift", {"lift_y", "lift_base"}, "a lift will be near his feet on the next frame"},
      {"push", {"ground", "push_speed"}, "a lift or the wind will add to his next move"},
      {"sprite-overflow", {"cel", "cel_time", "invincible"}, "a full sprite table holds up his animation"},
      {"resume", {"held"}, "a scroll ends, with these buttons held"},
      {"refill", {"refilled", "held", "invincible"}, "a capsule holds up the next frame"},
      {"confine",
       {"confined", "camera_lead", "screens_out"},
       "the dragon shuts him in the room's last screen"},
  });
}

Pose only_pose(const Box& box) {
  return {"any",
          {"centre", 0, 0},
          {{"left floor", -foot_reach, half_height},
           {"right floor", foot_reach, half_height},
           {"left ceiling", -foot_reach, -half_height},
           {"right ceiling", foot_reach, -half_height},
           {"left head", -wall_reach, head_level},
           {"left chest", -wall_reach, chest_level},
           {"left feet", -wall_reach, feet_level},
           {"right head", wall_reach, head_level},
           {"right chest", wall_reach, chest_level},
           {"right feet", wall_reach, feet_level},
           {"middle head", 0, head_level},
           {"middle chest", 0, chest_level},
           {"middle feet", 0, feet_level}},
          box};
}

Game shared_game() {
  using Use = TileKind::Use;
  return {
      .id = {},
      .title = {},
      .geometry = "megaman-1-2",
      .buttons = all_buttons,
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a, .others = {{Pad::b, "shoot"}, {Pad::up | Pad::down, "climb a ladder"}}},
      .arena =
          {.columns = arena_screens * screen_columns,
           .rows = screen_rows,
           .tallest = map_rows,
           .margins = {.left = 22, .top = -160, .right = 22, .bottom = 0},
           .body = {-wall_reach, -half_height, 2 * wall_reach, 2 * half_height},
           .start_step = 1.0 / 16,
           .jump_height = 49,
           .kinds = {{ladder, "ladder", Use::ladder, false, "climbed with Up and Down; its top is a floor"},
                     {spike, "spike", Use::loose, false, "kills at a test point"},
                     {ice, "ice", Use::block, true, "keeps his speed for a while"},
                     {water, "water", Use::pool, false, "stalls him in mm1, and lightens him in mm2"},
                     {door, "door", Use::transient, true, "a wall that asks for the scroll to the next room"},
                     {loose_block, "loose block", Use::transient, true,
                      "solid, but it does not go on above the room"}},
           .zones = {{"room",
                      "whole screens; its value adds up its exits to the next room: 1 right, 2 down, 4 up"}},
           .object_sizes = {{0, 0, 16, 16}, {0, 0, 8, 8}},
           .max_objects = 1,
           .furnish = furnish,
           .admits = admits,
           .exits = exits},
  };
}

}  // namespace

// The moves are rounded to whole tiles, and a door may stop him two tiles before the room's end.
std::vector<Exit> exits(const Stage& stage) {
  constexpr int rise = screen_height - tile_size;
  std::vector<Exit> found;
  for (const auto& [kind, room, bits] : stage.zones()) {
    const int right = room.x + room.width;
    const Box top{right - screen_width, room.y, screen_width, tile_size / 2};
    const Box bottom = top.moved(0, rise + tile_size / 2);
    if ((bits & exit_right) != 0)
      found.push_back({{right - 3 * tile_size, room.y, 2 * tile_size, room.height}, 4 * tile_size, 0});
    if ((bits & exit_down) != 0) {
      found.push_back({bottom, screen_width, -rise});
      found.push_back({top.moved(screen_width, 0), -screen_width, rise});
    }
    if ((bits & exit_up) != 0) {
      found.push_back({top, screen_width, rise});
      found.push_back({bottom.moved(screen_width, 0), -screen_width, -rise});
    }
  }
  return found;
}

}  // namespace hbx::megaman_1_2

// A level of either game has two kinds of special tile. The sets are the pairs that its levels have, and
// doors and loose blocks go with any.
hbx::Game hbx::games::mm1() {
  Game game = megaman_1_2::shared_game();
  game.id = "mm1";
  game.title = "Mega Man (NES)";
  game.arena.kind_sets = {"H^DB", "I~DB"};
  game.events = megaman_1_2::mm1_events();
  game.poses = {megaman_1_2::only_pose(megaman_1_2::mm1_box)};
  game.fields = megaman_1_2::mm1_fields();
  game.rules = megaman_1_2::mm1_rules();
  game.evidence = {
      .against = "the real game (a bare 6502)",
      .fuzzed_frames = 60'000'314,
      .box = "measured in the real game",
      .real_levels = "a movie (1,641 frames), and 277,259 frames of random play on all 10 levels"};
  game.model = megaman_1_2::make_mm1_physics();
  return game;
}

hbx::Game hbx::games::mm2() {
  Game game = megaman_1_2::shared_game();
  game.id = "mm2";
  game.title = "Mega Man 2 (NES)";
  game.arena.kinds.push_back({megaman_1_2::right_belt, "rightward belt", TileKind::Use::block, true,
                              "adds 1 px a frame to the right"});
  game.arena.kinds.push_back(
      {megaman_1_2::left_belt, "leftward belt", TileKind::Use::block, true, "adds 1 px a frame to the left"});
  game.arena.kind_sets = {"H^DB", "HIDB", "~^DB", "<>DB"};
  game.events = megaman_1_2::mm2_events();
  game.poses = {megaman_1_2::only_pose(megaman_1_2::mm2_box)};
  game.fields = megaman_1_2::mm2_fields();
  game.rules = megaman_1_2::mm2_rules();
  game.evidence = {.against = "the real game (a bare 6502)",
                   .fuzzed_frames = 60'002'773,
                   .box = "measured in the real game",
                   .real_levels = "a movie (133 frames), and 302,666 frames of random play on all 14 levels"};
  game.model = megaman_1_2::make_mm2_physics();
  return game;
}
