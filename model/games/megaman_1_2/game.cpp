// Mega Man and Mega Man 2 as the engine sees them: names for their state and rules, their points and arenas.
#include <string>

#include "model/games/megaman_1_2/state.hpp"
#include "model/registry.hpp"

namespace hbx::first_era {
namespace {

constexpr int all_buttons = Pad::of("UDLRAB").bits;

template <class State>
void add_body_fields(FieldTable<State>& table, Ground last_ground, int longest_pose) {
  constexpr int farthest = 1 << 24;
  const Body& s = table.state;
  table.column("x", s.x, "his centre, px");
  table.column("y", s.y, "his centre, px");
  table
      .derived(
          "vx", [](const State& state) { return (state.heading_right ? 1 : -1) * state.speed.raw / 256.0; },
          "px per frame, as last used; neither a wall nor a ladder clears it")
      .fraction_bits(8);
  table.column("vy", s.vy, "px per frame, for the next frame");
  table.hidden("speed", s.speed, "the size of vx").range(0, 4);
  table.hidden("heading_right", s.heading_right, "1 if vx points right");
  table.hidden("facing_right", s.facing_right, "1 if he faces right");
  table
      .hidden("action", s.action,
              "0 stand, 1 first step, 2 run, 3 air, 4 stop, 5 landing, 6 climb, 7 climb at the top")
      .range(0, action_count - 1);
  table.hidden("cel", s.cel, "the picture of the action's animation").range(0, 10);
  table.hidden("cel_time", s.cel_time, "frames spent on that picture").range(0, 10);
  table.hidden("shot_pose", s.shot_pose, "frames left of the shooting pose").range(0, longest_pose);
  table.hidden("rungs", s.rungs, "ladder bits: 1 below, 2 feet, 4 chest, 8 head, 16 above").range(0, 31);
  table
      .hidden("ground", s.ground,
              "the last floor or ceiling: 0 plain, 1 ice, 2 rightward belt, 3 leftward belt")
      .range(0, static_cast<int>(last_ground));
  table.hidden("slip", s.slip, "the speed that ice keeps for him").range(0, 2);
  table.hidden("wet", s.wet, "1 in water");
  table.hidden("held", s.held, "the buttons last acted on: 1 U, 2 D, 4 L, 8 R, 16 A, 32 B")
      .range(0, all_buttons);
  for (std::size_t n = 0; n < s.shots.size(); ++n) {
    const std::string name = "shot" + std::to_string(n + 1);
    table.hidden(name, s.shots[n].way, "1 flying right, -1 flying left, 0 spent").range(-1, 1);
    table.hidden(name + "_x", s.shots[n].x, "where it is, or ended, px").range(-farthest, farthest);
  }
}

std::vector<Field> mm1_fields() {
  FieldTable<Mm1State> table;
  const Mm1State& s = table.state;
  add_body_fields(table, Ground::ice, mm1_shot_pose);
  table.hidden("ladder_column", s.ladder_column, "of the last ladder met, within its screen").range(0, 15);
  table.hidden("last_fraction", s.last_fraction, "x fraction of the last thing to move, in 256ths");
  table.hidden("clock", s.clock, "the frame counter, modulo 4").range(0, 3);
  table.hidden("stalled", s.stalled, "1 if water held him still on this frame");
  table.hidden("last_read", s.last_read, "the buttons last read, as in held").range(0, all_buttons);
  return table.fields;
}

std::vector<Field> mm2_fields() {
  FieldTable<Mm2State> table;
  add_body_fields(table, Ground::left_belt, mm2_shot_pose);
  table.hidden("camera_lead", table.state.camera_lead, "px by which the camera is right of centred on him")
      .range(-64, 64);
  return table.fields;
}

std::vector<RuleName> rules_with(std::initializer_list<RuleName> own) {
  std::vector<RuleName> rules{
      {Rule::first_step, "first-step", "a direction starts the slow first step"},
      {Rule::run, "run", "the first step becomes the run"},
      {Rule::stop, "stop", "the run becomes the stop"},
      {Rule::rest, "rest", "comes to stand"},
      {Rule::turn, "turn", "faces the other way"},
      {Rule::floor, "floor", "a floor holds him"},
      {Rule::leave_ground, "leave-ground", "finds no floor, and takes to the air"},
      {Rule::land, "land", "lands and stays put"},
      {Rule::land_running, "land-running", "lands straight into the run"},
      {Rule::jump, "jump", "jumps"},
      {Rule::rise, "rise", "rises"},
      {Rule::jump_cut, "jump-cut", "without A, a rise of 2 or more becomes 1"},
      {Rule::fall, "fall", "falls"},
      {Rule::head_bump, "head-bump", "a ceiling stops him"},
      {Rule::wall_left, "wall-left", "meets a wall on his left"},
      {Rule::wall_right, "wall-right", "meets a wall on his right"},
      {Rule::shoot, "shoot", "fires"},
      {Rule::shot_refused, "shot-refused", "cannot fire a fourth shot"},
      {Rule::shot_gone, "shot-gone", "a shot leaves the screen"},
      {Rule::grab, "grab", "takes hold of a ladder"},
      {Rule::grab_refused, "grab-refused", "Up on a ladder's top, or Down before one, does nothing"},
      {Rule::mount_from_above, "mount-from-above", "Down on a ladder's top lowers him 12 px"},
      {Rule::climb_up, "climb-up", "climbs up"},
      {Rule::climb_down, "climb-down", "climbs down"},
      {Rule::climb_halted, "climb-halted", "cannot climb in the shooting pose"},
      {Rule::hang, "hang", "hangs on a ladder"},
      {Rule::aim_on_ladder, "aim-on-ladder", "B and a direction turn him on a ladder"},
      {Rule::top_out, "top-out", "steps onto the ladder's top"},
      {Rule::drop, "drop", "A lets go of the ladder"},
      {Rule::ladder_ends, "ladder-ends", "climbs off the end of the ladder"},
      {Rule::climb_blocked, "climb-blocked", "a floor or ceiling takes him off the ladder"},
      {Rule::ladder_top, "ladder-top", "a ladder's top is a floor"},
      {Rule::spike_wall, "spike-wall", "a spike at a wall point kills him"},
      {Rule::spike_floor, "spike-floor", "a spike at a floor point kills him"},
      {Rule::spike_ceiling, "spike-ceiling", "a spike at a ceiling point kills him"},
      {Rule::ice_grip, "ice-grip", "on ice, the slip takes his speed"},
      {Rule::slip, "slip", "the slip carries him"},
      {Rule::slip_in_air, "slip-in-air", "the slip carries him in the air, and fades fast"},
      {Rule::slip_ends, "slip-ends", "the slip runs out"},
  };
  rules.insert(rules.end(), own);
  return rules;
}

std::vector<RuleName> mm1_rules() {
  return rules_with({
      {Rule::first_step_in_air, "first-step-in-air", "a fresh direction gives one slow frame in the air"},
      {Rule::grab_neighbour, "grab-neighbour", "is moved to a ladder in the next column"},
      {Rule::grab_leap, "grab-leap", "a ladder on the next screen throws him across his own"},
      {Rule::room_end, "room-end", "the end of the room holds him back"},
      {Rule::grab_clears_fraction, "grab-clears-fraction",
       "grabbing with a shot in flight clears x's fraction"},
      {Rule::spike_centre, "spike-centre", "a spike at a centre point kills him"},
      {Rule::ice_missed, "ice-missed", "ice under one point only does not count"},
      {Rule::water_stall, "water-stall", "water holds him still on every fourth frame"},
      {Rule::stale_buttons, "stale-buttons", "acts on the stalled frame's buttons"},
  });
}

std::vector<RuleName> mm2_rules() {
  return rules_with({
      {Rule::late_first_step, "late-first-step",
       "from the stop or the landing, the first step starts after the move"},
      {Rule::slip_without_moving, "slip-without-moving",
       "in the air with no direction held, the slip only fades"},
      {Rule::water_gravity, "water-gravity", "gravity is weaker in water"},
      {Rule::water_jump, "water-jump", "jumps harder in water"},
      {Rule::belt_helps, "belt-helps", "a belt runs the way he faces"},
      {Rule::belt_hinders, "belt-hinders", "outruns a belt"},
      {Rule::belt_wins, "belt-wins", "a belt carries him backward"},
  });
}

Pose only_pose() {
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
           {"middle feet", 0, feet_level}}};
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
      .arena = {.columns = 64,
                .rows = 15,
                .margins = {.left = 22, .top = 20, .right = 22, .bottom = 16},
                .body = {-wall_reach, -half_height, 2 * wall_reach, 2 * half_height},
                .start_step = 1.0 / 16,
                .jump_height = 49,
                .kinds = {{ladder, "ladder", Use::ladder, false,
                           "climbed with Up and Down; its top is a floor"},
                          {spike, "spike", Use::loose, false, "kills at a test point"},
                          {ice, "ice", Use::block, true, "keeps his speed for a while"},
                          {water, "water", Use::pool, false, "stalls him in mm1, and lightens him in mm2"}}},
      .poses = {only_pose()},
  };
}

}  // namespace
}  // namespace hbx::first_era

// A level of either game has two kinds of special tile. The sets are the pairs that its levels have.
hbx::Game hbx::games::mm1() {
  Game game = first_era::shared_game();
  game.id = "mm1";
  game.title = "Mega Man (NES)";
  game.arena.kind_sets = {"H^", "I~"};
  game.fields = first_era::mm1_fields();
  game.rules = first_era::mm1_rules();
  game.evidence = {"the real game (QuickNES)", 2'000'000};
  game.model = first_era::make_mm1_physics();
  return game;
}

hbx::Game hbx::games::mm2() {
  Game game = first_era::shared_game();
  game.id = "mm2";
  game.title = "Mega Man 2 (NES)";
  game.arena.kinds.push_back({first_era::right_belt, "rightward belt", TileKind::Use::block, true,
                              "adds 1 px a frame to the right"});
  game.arena.kinds.push_back(
      {first_era::left_belt, "leftward belt", TileKind::Use::block, true, "adds 1 px a frame to the left"});
  game.arena.kind_sets = {"H^", "HI", "~^", "<>"};
  game.fields = first_era::mm2_fields();
  game.rules = first_era::mm2_rules();
  game.evidence = {"the real game (QuickNES)", 2'000'000};
  game.model = first_era::make_mm2_physics();
  return game;
}
