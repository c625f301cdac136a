// Metroid as the engine sees it: names for its state and rules, its events, its poses and its arena.
#include <string>

#include "model/games/metroid/state.hpp"
#include "model/registry.hpp"

namespace hbx::metroid {
namespace {

using Table = FieldTable<State>;

template <class Enum>
int last(Enum value) {
  return static_cast<int>(value);
}

void add_samus(Table& table) {
  const State& s = table.state;
  table.column("x", s.x, "her centre, px");
  table.column("y", s.y, "her centre, px");
  table.column("vx", s.vx, "px per frame");
  table.column("vy", s.vy, "px per frame");
  table.derived(
      "air", [](const State& state) { return state.gravity != 0; }, "1 while gravity acts");
  table.column("ry", s.radius, "half her height: 15, or 8 as a ball")
      .range(ball_radius, upright_radius + uncurl_reach);
  table.hidden("scroll", s.camera.scroll, "px that the view is past its first room")
      .shown_when(Field::Shown::with_terrain);
  table.column("touch", s.touch, "a bit for each object that her box overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table
      .hidden("action", s.action,
              "0 stand, 1 run or leap, 2 jump, 3 roll, 4 aim up, 5 in a door, 6 aimed jump")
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
  table.hidden("menu", s.menu, "buttons that no trace has, held from now on: 1 Select, 2 Start").range(0, 3);
  table.hidden("menu_held", s.menu_held, "those that were held on the last frame").range(0, 3);
  table.hidden("clock", s.clock, "the frame counter's low two bits").range(0, 3).in_role(Field::Role::clock);
  table.hidden("gear", s.gear,
               "1 bombs, 2 high jump, 4 long beam, 16 morph ball, 64 wave beam, 128 ice beam");
  table.hidden("missiles", s.missiles, "how many she has");
  table.hidden("missile_mode", s.missile_mode, "1 while B fires missiles").range(0, 1);
  table.hidden("latched", s.latched, "1 while a Metroid holds her, and she cannot shoot").range(0, 1);
  table.hidden("escaping", s.escaping, "1 once the time bomb is set").range(0, 1);
  table.hidden("hit", s.hit, "a hit that will throw her: 1 to the left, 2 to the right").range(0, 2);
  table.hidden("blast", s.blast, "1 if that hit is from a bomb in line with her, 2 from one aside")
      .range(0, 2);
  table.hidden("knock", s.knock, "the way that the last hit threw her: 1 left, 2 right").range(0, 2);
  table.hidden("blink", s.blink, "frames for which enemies still cannot touch her").range(0, blink_frames);
  table.hidden("flickers", s.flickers, "1 if the last hit was from no bomb").range(0, 1);
  table.hidden("unseen", s.unseen, "1 while she is not drawn, and so keeps her box").range(0, 1);
  table.hidden("in_lava", s.in_lava, "1 if her last move began in lava or acid").range(0, 1);
  table.hidden("contact", s.contact, "a solid object that she overlaps: 1 on her left, 2 on her right")
      .range(0, 2);
}

void add_rooms(Table& table) {
  const State& s = table.state;
  const Camera& camera = s.camera;
  table.hidden("table", s.table, "the name table that she is in").range(0, 1);
  table.hidden("view_table", camera.table, "the name table of the first room in view").range(0, 1);
  table.hidden("other_column", camera.other_column, "the other table's room, in rooms from that one")
      .range(-1, 1);
  table.hidden("other_row", camera.other_row, "the same, downward").range(-1, 1);
  table.hidden("scroll_way", camera.way, "a shaft: 0 up, 1 down; a corridor: 2 left, 3 right").range(0, 3);
  table.hidden("loaded_way", camera.loaded_way, "the way of the scroll that last loaded a room").range(0, 3);
  table.hidden("colouring", camera.colouring, "px of scroll until that room's colours are written")
      .range(0, 5);
  table.hidden("stops0", camera.stops[0], "doors that stop the scroll in table 0: 1 left, 2 right")
      .range(0, 3);
  table.hidden("stops1", camera.stops[1], "the same in table 1").range(0, 3);
  table.hidden("lift", s.lift, "a lift in a loaded room: 1 goes down, 2 up").range(0, 2);
  table.hidden("lift_table", s.lift_table, "its name table").range(0, 1);
  table.hidden("on_lift", s.on_lift, "1 if she stood on it when last tested").range(0, 1);
  table
      .hidden("transit", s.transit, "in a door, the view goes 1 right, 2 left, 3 down, 4 up; 5 she walks out")
      .range(0, last(Transit::walk_out));
  table.hidden("walking_in", s.walking_in, "1 while she walks into a door, before the view moves")
      .range(0, 1);
  table.hidden("transit_timer", s.transit_timer, "frames left of the walk in or out");
  table.hidden("transit_way", s.transit_way, "the way that she last moved in a doorway: 0 right, 1 left")
      .range(0, 1);
  table.hidden("doorway", s.doorway, "the tile that took her in: 1 D, 2 d").range(0, 2);
  table.hidden("from_shaft", s.from_shaft, "1 if she entered the last door from a shaft").range(0, 1);
  table.hidden("resume", s.resume, "the action that she takes up after the door")
      .range(0, last(Action::aimed_jump));
}

void add_place(Table& table, const std::string& stem, const Place& place) {
  table.hidden(stem + "x", place.x, "its centre, px; table 1 begins at 256").range(0, 2 * room_width - 1);
  table.hidden(stem + "y", place.y, "its centre, px from the top of its room").range(0, 255);
}

void add_slot(Table& table, const std::string& stem, const Shot& shot) {
  table.hidden(stem + "kind", shot.kind, "1 beam, 2 wave, 3 ice, 4 burst, 8 to 10 bomb, 11 missile")
      .range(0, Shot::missile);
  add_place(table, stem, shot.at);
  table.hidden(stem + "aim", shot.aim, "0 right, 1 left, 2 up").range(0, Shot::up);
  table.hidden(stem + "timer", shot.timer, "its time left, or a blast's age");
  table.hidden(stem + "phase", shot.phase, "a wave's place in its swing").range(0, wave_phases - 1);
  table.hidden(stem + "seen", shot.seen, "1 if it was on the screen").range(0, 1);
  table.hidden(stem + "hit", shot.hit, "1 if it has hit an enemy").range(0, 1);
}

void add_slot(Table& table, const std::string& stem, const Block& block) {
  table.hidden(stem + "step", block.step, "1 to 4 breaking, 5 gone, 6 to 10 growing back")
      .range(0, Block::whole);
  table.hidden(stem + "cell", block.cell, "1024 x table + 32 x row + column").range(0, 2047);
  table.hidden(stem + "timer", block.timer, "time until the next step");
}

void add_slot(Table& table, const std::string& stem, const Door& door) {
  table.hidden(stem + "phase", door.phase, "1 new, 2 shut, 3 open, 4 to 6 she passes through")
      .range(0, Door::leaving);
  table.hidden(stem + "lock", door.lock, "as a door zone's value").range(0, Door::escape);
  table.hidden(stem + "table", door.table, "its name table").range(0, 1);
  table.hidden(stem + "count", door.count, "hits until it opens, or time until it shuts");
  table.hidden(stem + "picture", door.picture, "0 to 4 opening, 5 to 8 closing").range(0, Door::closed);
  table.hidden(stem + "picture_timer", door.picture_timer, "frames until the next");
  table.hidden(stem + "seen", door.seen, "1 if it was on the screen").range(0, 1);
  table.hidden(stem + "unplaced", door.unplaced, "1 until the slot first holds a door").range(0, 1);
}

void add_slot(Table& table, const std::string& stem, const Frozen& enemy) {
  add_place(table, stem, enemy.at);
  table.hidden(stem + "rx", enemy.rx, "half a frozen enemy's width, or 0 if there is none");
  table.hidden(stem + "ry", enemy.ry, "half its height");
}

// The fields are named as `shot1_kind`.
template <class Slots>
void add_slots(Table& table, const std::string& name, const Slots& slots) {
  const auto stem = [&](std::size_t index) { return name + std::to_string(index + 1) + '_'; };
  for (std::size_t index = 0; index < slots.size(); ++index) add_slot(table, stem(index), slots[index]);
}

const std::vector<Field>& fields() {
  static const std::vector<Field> all = [] {
    Table table;
    add_samus(table);
    add_rooms(table);
    add_slots(table, "shot", table.state.shots);
    add_slots(table, "block", table.state.blocks);
    add_slots(table, "door", table.state.doors);
    add_slots(table, "frozen", table.state.frozen);
    table.hidden("frozen_picture", table.state.stray_picture,
                 "her picture's number, which a second frozen enemy's test may misread");
    table.hidden("frozen_place", table.state.stray_place,
                 "and likewise her place in the table of animations");
    return table.fields;
  }();
  return all;
}

// Gives the names of the fields that `add_slots` made under this name, and that end so.
std::vector<std::string_view> slot_fields(std::string_view name, std::string_view ending = "") {
  std::vector<std::string_view> names;
  for (const Field& field : fields()) {
    if (field.name.starts_with(name) && field.name.ends_with(ending) &&
        field.name.find('_') != std::string::npos)
      names.emplace_back(field.name);
  }
  return names;
}

std::vector<EventKind> events() {
  std::vector<std::string_view> new_door = slot_fields("door");
  new_door.emplace_back("contact");
  return {
      {"hurt", {"hit"}, "an enemy hits her; the model works out the knock"},
      {"shot-hit", slot_fields("shot", "_hit"), "a shot meets an enemy"},
      {"frozen", slot_fields("frozen"), "she comes near frozen enemies, or leaves them, or they change"},
      {"metroid", {"latched"}, "a Metroid takes hold of her, or lets go"},
      {"item", {"gear", "missiles", "missile_mode"}, "she picks up equipment or missiles"},
      {"menu-button", {"menu"}, "Select or Start goes down or comes up on the next frame"},
      {"pause",
       {"held", "menu_held", "repeat_timer", "clock"},
       "a pause or a fanfare passes, in which the pad is read"},
      {"bridge", slot_fields("block"), "the statues of the two bosses lay a bridge"},
      {"escape", {"escaping"}, "Mother Brain's death sets the time bomb"},
      {"escape-door", new_door, "a door appears where Mother Brain was"},
      {.name = "redraw",
       .fields = {},
       .meaning = "a statue, a Zebetite or Mother Brain changes tiles",
       .patches = true},
  };
}

Arena arena() {
  using Use = TileKind::Use;
  return {
      .tile = tile_size,
      .columns = 2 * room_columns,
      .rows = room_rows,
      .tallest = 2 * room_rows,
      .margins = {.left = 12, .top = 23, .right = 11, .bottom = 23},
      .body = box_of(upright_radius),
      .jump_height = 84,
      .kinds = {{tile::block, "block", Use::block, true,
                 "a shot or a bomb breaks its square of four tiles, which grows back"},
                {tile::hatch, "hatch", Use::transient, true, "a shut door, which shots open"},
                {tile::doorway, "doorway", Use::transient, false,
                 "takes her to the next room, between a corridor and a shaft"},
                {tile::level_doorway, "level doorway", Use::transient, false,
                 "takes her to the next room, which is a corridor"}},
      .layers = 2,
      .zones =
          {{"room",
            "a screen of the world map, which the view may scroll to; 1 if it may not go on to the left"},
           {"door",
            "a hatch that opens to 0 five missiles, 1 any shot, 2 ten missiles, 3 any shot before the "
            "escape"},
           {"lift", "a platform that goes 0 down, 1 up"}},
      .object_sizes = {{0, 0, 8, 8}, {0, 0, 8, 16}},
      .max_objects = 3,
      .furnish = furnish,
      .admits = admits,
  };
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
      {Rule::high_jump, "high-jump", "jumps under the lower gravity of the high jump"},
      {Rule::knock_back, "knock-back", "a hit throws her up"},
      {Rule::knock_slide, "knock-slide", "a hit carries her sideways"},
      {Rule::knock_overruled, "knock-overruled", "her own push overrules a weakening knock"},
      {Rule::flicker, "flicker", "she is not drawn on this frame, which hurries her animation"},
      {Rule::flicker_keeps_box, "flicker-keeps-box", "undrawn, she keeps a box that is not her picture's"},
      {Rule::lava, "lava", "lava or acid slows her steps"},
      {Rule::lava_jump, "lava-jump", "jumps again in lava"},

      {Rule::scroll_sideways, "scroll-sideways", "the view moves along a corridor"},
      {Rule::scroll_vertically, "scroll-vertically", "the view moves along a shaft"},
      {Rule::scroll_stops_at_door, "scroll-stops-at-door", "a room's door keeps the view from moving on"},
      {Rule::load_room, "load-room", "a room is laid anew as it comes into view"},
      {Rule::stand_on_object, "stand-on-object", "stands on a lift or a frozen enemy"},
      {Rule::object_blocks, "object-blocks", "a lift or a frozen enemy blocks a step"},
      {Rule::rebound, "rebound", "a solid object that she overlaps turns back her push"},
      {Rule::shot_refused, "shot-refused", "fires, and no shot comes out"},
      {Rule::shot_spent, "shot-spent", "a shot's range ends"},
      {Rule::shot_leaves_screen, "shot-leaves-screen", "a shot is lost off the screen"},
      {Rule::shot_stopped, "shot-stopped", "a shot bursts on a tile"},
      {Rule::wave_through_wall, "wave-through-wall", "a wave passes through a solid tile"},
      {Rule::switch_weapon, "switch-weapon", "Select switches between the beam and missiles"},
      {Rule::last_missile, "last-missile", "her last missile switches her back to the beam"},
      {Rule::lay_bomb, "lay-bomb", "lays a bomb"},
      {Rule::bomb_jump, "bomb-jump", "a bomb's blast hits her"},
      {Rule::blast_block, "blast-block", "a shot or a bomb hits a block"},
      {Rule::block_waits, "block-waits",
       "a block's next picture waits, because the frame has too much to draw"},
      {Rule::block_ends_frame, "block-ends-frame",
       "the end of the thirteenth block's animation skips the frame's contacts"},
      {Rule::block_regrows, "block-regrows", "a block has grown back"},
      {Rule::block_hurts, "block-hurts", "a block that has grown back hits her"},
      {Rule::door_resists, "door-resists", "a door is hit, and stays shut"},
      {Rule::door_opens, "door-opens", "a door begins to open"},
      {Rule::door_unlocked, "door-unlocked", "a missile door is open for good"},
      {Rule::door_closes, "door-closes", "an open door shuts"},
      {Rule::enter_door, "enter-door", "a doorway takes her out of a corridor"},
      {Rule::enter_door_in_shaft, "enter-door-in-shaft", "a doorway takes her out of a shaft"},
      {Rule::scroll_turns, "scroll-turns", "a door changes the axis that scrolls"},
      {Rule::leave_door, "leave-door", "has control again after a door, with no vertical speed"},
      {Rule::ride_lift, "ride-lift", "sets a lift going, which ends the run"},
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
      .players = {"plain", "ball", "equipped"},
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset =
          {.jump = Pad::a,
           .others = {{Pad::b, "fire"}, {Pad::up, "aim up, or uncurl"}, {Pad::down, "curl into the ball"}},
           .moves = {{.name = "ball", .script = {{Pad::down, 20}, {Pad::right, 60}}, .player = "ball"}}},
      .arena = arena(),
      .fields = fields(),
      .rules = rules(),
      .events = events(),
      .poses = {pose("upright", upright_radius), pose("ball", ball_radius)},
      .evidence = {"the real game (a bare 6502)", 90'001'580, "measured in the real game",
                   "2 movies (46,464 frames), and 1.5 million frames of random play in all 5 areas"},
      .model = make_physics(),
  };
}
