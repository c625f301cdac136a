// Castlevania as the engine sees it: names for its state, rules and events, its poses and its arena.
#include <string>
#include <utility>

#include "model/games/castlevania/terrain.hpp"
#include "model/registry.hpp"

namespace hbx::castlevania {
namespace {

void add_screen_fields(FieldTable<State>& table) {
  const State& s = table.state;
  table.hidden("screen_x", s.screen_x, "his centre on the screen, px; the screen scrolls only at 128");
  table.hidden("x_lag", s.x_lag, "px that he has scrolled since x was worked out, as happens on stairs");
  table.hidden("screen_fraction", s.screen_fraction, "the fraction of screen_x").fraction_bits(8);
  table.hidden("camera_fraction", s.camera_fraction, "the fraction of screen_left").fraction_bits(8);
  table.hidden("y_fraction", s.y_fraction, "the fraction of y, which only stairs change").fraction_bits(8);
  table.hidden("scroll_lock", s.scroll_lock, "1 once a boss's screen has stopped the scroll");
  table.hidden("drawn_dy", s.drawn_dy,
               "px from y to where he was last drawn, which is where objects meet him");
}

void add_terrain_fields(FieldTable<State>& table) {
  const State& s = table.state;
  table.hidden("stairs_rise_left", s.stairs_rise_left, "1 on stairs that rise to the left");
  table.hidden("approach_down", s.approach_down, "1 while he walks to stairs that lead down");
  table.hidden("approach_timer", s.approach_timer, "frames left of a walk to stairs")
      .range(0, approach_frames);
  table.hidden("flinch", s.flinch, "frames for which a hit on stairs still holds him")
      .range(0, flinch_frames);
  table.hidden("throwing", s.throwing, "1 if this swing throws a sub-weapon, and so breaks no block");
  table.hidden("long_whip", s.long_whip, "1 with the long chain, which breaks blocks further off");
  table.hidden("broken", s.broken, "bit n is set once the breakable block of value n is broken");
  table.hidden("fine_landing", s.fine_landing, "1 in stage 10, where a landing does not round y to 16 px");
  table.hidden("lift_x", s.lift.x, "the middle of the lift near him, px").in_role(Field::Role::along_x);
  table.hidden("lift_y", s.lift.y, "its top, px; 0 if there is none");
  constexpr double fastest_lift = 127.0 / 64;
  table.hidden("lift_speed", s.lift.speed, "px per frame by which it carries him")
      .range(-fastest_lift, fastest_lift);
  table.hidden("lift_went_left", s.lift_went_left, "1 if a lift last carried him to the left");
}

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px");
  table.column("vx", s.vx, "x less the last frame's; the game keeps no speed").output_only();
  table.derived(
      "vy", [](const State& state) { return state.vy(); }, "y less the last frame's");
  table
      .column("state", s.action,
              "0 stand or walk, 1 jump, 2 whip, 3 crouch, 4 stairs, 5 knock-back, 6 walk to stairs, 7 fall, "
              "8 dead, 9 hard landing")
      .range(0, 9);
  table
      .derived(
          "screen_left", [](const State& state) { return state.screen_left(); },
          "x of the screen's left edge")
      .shown_when(Field::Shown::with_terrain);
  table.column("touch", s.touch, "bit n is set if he touches object n")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  table.hidden("facing_left", s.facing_left, "1 if he faces left");
  table.hidden("heading", s.heading, "the way he steps: 0 neither, 1 right, 2 left").range(0, 2);
  table.hidden("arc", s.arc, "frames gone by of the arc of a jump or a knock-back").range(0, arc_frames);
  table.hidden("drop", s.drop, "frames at full falling speed");
  table.hidden("whipping", s.whipping, "1 during a whip, on the ground or in the air");
  table.hidden("whip_clock", s.whip_clock, "frames of the whip gone by").range(0, whip_frames);
  table.hidden("after_whip", s.after_whip, "the state that follows a whip on the ground").range(0, 9);
  table.hidden("stun", s.stun, "frames left of a hard landing, or before a knock-back moves him")
      .range(0, stun_frames);
  table.hidden("jump_held", s.jump_held, "1 if A was held on the last frame");
  table.hidden("whip_held", s.whip_held, "1 if B was held on the last frame");
  add_screen_fields(table);
  add_terrain_fields(table);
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
      {Rule::whip_on_stairs, "whip-on-stairs", "begins a whip on stairs, at or near a step"},
      {Rule::break_block, "break-block", "the whip breaks a block"},
      {Rule::land_fine, "land-fine", "lands off the grid of 16 px, in stage 10"},
      {Rule::approach_stairs, "approach-stairs", "begins to walk to stairs by himself"},
      {Rule::approach_ends, "approach-ends", "gives that up after 16 frames"},
      {Rule::mount_up, "mount-up", "gets on stairs at their foot"},
      {Rule::mount_down, "mount-down", "gets on stairs at their top"},
      {Rule::climb_up, "climb-up", "goes half a px up the stairs"},
      {Rule::climb_down, "climb-down", "goes half a px down them"},
      {Rule::rest_on_stairs, "rest-on-stairs", "stands on a step"},
      {Rule::leave_stairs, "leave-stairs", "finds a floor, and is off the stairs"},
      {Rule::scroll_stop_left, "scroll-stop-left", "the room's left end stops the scroll"},
      {Rule::scroll_stop_right, "scroll-stop-right", "the room's right end stops the scroll"},
      {Rule::scroll_resumes, "scroll-resumes", "comes back to the middle of the screen"},
      {Rule::screen_edge_left, "screen-edge-left", "the screen's left edge forbids the step"},
      {Rule::screen_edge_right, "screen-edge-right", "the screen's right edge forbids the step"},
      {Rule::boss_lock, "boss-lock", "a boss's screen stops the scroll for good"},
      {Rule::on_lift, "on-lift", "is on a lift"},
      {Rule::lift_catches, "lift-catches", "a lift moves him to its top"},
      {Rule::carried, "carried", "moves at the lift's speed"},
      {Rule::lift_wall_behind, "lift-wall-behind", "on a lift, a wall behind him forbids the step"},
      {Rule::hurt_wait, "hurt-wait", "hangs still after a hit"},
      {Rule::knocked_back, "knocked-back", "flies backward after a hit"},
      {Rule::hurt_landing, "hurt-landing", "lands from a knock-back, which is always hard"},
      {Rule::flinch, "flinch", "is held still by a hit on stairs"},
      {Rule::y_wraps, "y-wraps", "passes the top of the screen, where y wraps to 255"},
      {Rule::touch, "touch", "touches an object"},
      {Rule::pit, "pit", "falls out of the room, and dies"},
      {Rule::door, "door", "stands at a door"},
      {Rule::gate, "gate", "stands at a gate"},
      {Rule::stairs_exit, "stairs-exit", "leaves the room by stairs, at its top or bottom"},
  };
}

std::vector<EventKind> events() {
  return {
      {"hurt", {"y", "state", "facing_left", "arc", "stun"}, "a hit knocks him back", {"vy"}},
      {"stagger", {"y", "state", "stun"}, "a hit under a low roof makes him crouch instead", {"vy"}},
      {"flinch", {"flinch"}, "a hit on stairs holds him still"},
      {"crush", {"state"}, "a crusher kills him in a jump"},
      {"lift", {"lift_x", "lift_y", "lift_speed"}, "the lift near him has moved, or is out of reach"},
      {"sub-weapon", {"throwing"}, "the swing that has begun throws a sub-weapon"},
      {"long-whip", {"long_whip"}, "he has taken the long chain"},
      {"buttons", {"jump_held", "whip_held"}, "A or B was pressed or let go while the game stood still"},
      {"redraw",
       {"broken"},
       "the game's map near him is not the level's: the scroll has skipped a block or laid a broken one "
       "anew, or "
       "one broke in a pause",
       {},
       true},
  };
}

Pose pose(std::string name, const WallHeights& heights, const Box& box) {
  Pose made{std::move(name), {"centre", 0, 0}, {feet.begin(), feet.end()}, box};
  made.points.insert(made.points.end(), headroom.begin(), headroom.end());
  for (const int dy : heights) {
    made.points.push_back({"left side", -wall_reach, dy});
    made.points.push_back({"right side", wall_reach, dy});
  }
  return made;
}

std::vector<TileKind> tile_kinds() {
  constexpr std::array<std::string_view, all_quarters - 1> names{"top left quarter",
                                                                 "top right quarter",
                                                                 "top half",
                                                                 "bottom left quarter",
                                                                 "left half",
                                                                 "rising diagonal",
                                                                 "all but the bottom right",
                                                                 "bottom right quarter",
                                                                 "falling diagonal",
                                                                 "right half",
                                                                 "all but the bottom left",
                                                                 "bottom half",
                                                                 "all but the top right",
                                                                 "all but the top left"};
  std::vector<TileKind> kinds;
  for (const std::string_view name : names) {
    const int quarters = static_cast<int>(kinds.size()) + 1;
    // The generator places the halves, and `furnish` the others.
    const auto use = name.ends_with("half") ? TileKind::Use::block : TileKind::Use::transient;
    kinds.push_back({tile_of(quarters), name, use, false, "solid in that part"});
  }
  return kinds;
}

// They are in the order of zone::Kind.
std::vector<ZoneKind> zone_kinds() {
  return {
      {"stairs-up-right", "Up here takes him onto stairs that rise to the right from its middle"},
      {"stairs-up-left", "the same, to the left"},
      {"stairs-down-left", "Down here takes him onto stairs that fall to the left from its middle"},
      {"stairs-down-right", "the same, to the right"},
      {"room", "the screen does not scroll out of it, while he is within its height"},
      {"boss", "the scroll stops for good when the screen's left edge is at this zone's"},
      {"door", "ends the run if he stands here, or at the same place on any other screen"},
      {"gate", "ends the run if he stands here"},
      {"breakable", "the whip empties this cell once; the value, 0 to 7, is its bit in `broken`"},
  };
}

Arena arena() {
  return {.origin_x = 128,
          .origin_y = room_top,
          .columns = 32,
          .rows = room_rows,
          .margins = {.left = 8, .top = -room_top, .right = 8, .bottom = -32},
          .body = {-7, -16, 15, 32},
          .jump_height = 36,
          .kinds = tile_kinds(),
          .zones = zone_kinds(),
          .object_sizes = {heart},
          .max_objects = most_hearts,
          .furnish = furnish,
          .admits = admits};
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
      .arena = simon::arena(),
      .fields = simon::fields(),
      .rules = simon::rules(),
      .events = simon::events(),
      .poses = {simon::pose("upright", simon::wall_heights, simon::upright_box),
                simon::pose("descending", simon::descending_wall_heights, simon::upright_box),
                simon::pose("crouching", simon::wall_heights, simon::crouching_box)},
      .evidence = {"the real game (a bare 6502)", 35'000'251, "measured in the real game",
                   "the 3 demos, and 1.3 million frames of random play on all 19 levels"},
      .model = simon::make_physics(),
  };
}
