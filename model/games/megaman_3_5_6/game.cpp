// Mega Man 3, 5 and 6 as the engine sees them: their poses, their tiles and their arena.
#include "model/games/megaman_3_5_6/fields.hpp"
#include "model/games/megaman_3_5_6/state_mm3.hpp"
#include "model/games/megaman_3_5_6/state_mm5.hpp"
#include "model/games/megaman_3_5_6/state_mm6.hpp"
#include "model/registry.hpp"

namespace hbx::slide_era {
namespace {

// A pose has each point's mirror image too.
Pose pose(std::string name, const Box& box, std::initializer_list<Points> groups) {
  Pose made{std::move(name), {"centre", 0, 0}, {}, box};
  for (const Points group : groups) {
    for (const Point& point : group) {
      for (const int dx : {point.dx, -point.dx}) {
        const auto same = [&](const Point& other) { return other.dx == dx && other.dy == point.dy; };
        if (std::ranges::none_of(made.points, same)) made.points.push_back({point.name, dx, point.dy});
      }
    }
  }
  return made;
}

Pose pose(std::string name, const Box& box, const Outline& outline, Points more = {}) {
  return pose(std::move(name), box, {outline.floor, outline.ceiling, outline.wall, more});
}

Pose pose(std::string name, const Box& box, const mm6::Probes& probes, Points more = {}) {
  const std::array singles{probes.middle, probes.waist, probes.high_wall, probes.low_wall, mm6::low_crush};
  return pose(std::move(name), box, {probes.corners, singles, more});
}

std::vector<TileKind> tile_kinds(const TileCodes& codes) {
  using Use = TileKind::Use;
  std::vector<TileKind> kinds{
      {tile::ladder, "ladder", Use::ladder, false, "climbed with Up and Down"},
      {tile::ladder_top, "ladder's top", Use::ledge, false, "a ladder that is also a floor"},
      {tile::spike, "spike", Use::block, true, "kills him, unless he is hurt or invincible"},
      {tile::water, "water", Use::pool, false, "weakens gravity"},
      {tile::ice, "ice", Use::block, true, "keeps his speed for a while"},
      {tile::left_belt, "leftward belt", Use::block, true, "carries him 0.5 px a frame"},
      {tile::right_belt, "rightward belt", Use::block, true, "carries him 0.5 px a frame"},
      {tile::foreground, "foreground", Use::pool, false, "open, but outranks tiles with lower numbers"},
      {tile::breakable, "breakable block", &codes == &mm3::codes ? Use::transient : Use::block, true,
       "solid until an event removes it; it outranks tiles with lower numbers"},
      {tile::crumbling, "crumbling block", Use::transient, true,
       "goes when he lands on it, and leaves a falling lift"},
      {tile::oil, "oil", Use::block, true, "a floor that slows him and lowers his jump"},
      {tile::fan, "fan", Use::block, true, "a floor that blows as an updraft does"},
      {tile::updraft, "updraft", Use::pool, false, "lifts him while his middle test point is in it"},
      {tile::spring, "spring", Use::block, true, "throws him up, and higher while A is held"},
      {tile::up_bumper, "upward bumper", Use::block, true, "throws him up, and speeds him until he lands"},
      {tile::down_bumper, "downward bumper", Use::block, true, "throws him down"},
  };
  std::erase_if(kinds,
                [&](const TileKind& kind) { return codes.code(kind.symbol) == codes.code(Stage::solid); });
  return kinds;
}

// These are in the order of Area.
std::vector<ZoneKind> zone_kinds() {
  return {{"room", "the screen stays within it, and he stays 16 px from its ends"},
          {"exit-right", "from this screen, the room's right end scrolls to the screen that is the value"},
          {"exit-left", "the same at the left end"},
          {"exit-down", "the same at the bottom"},
          {"exit-up", "the same at the top, from a ladder"}};
}

// Within the side margins the screen is free to follow him, unless the case has a room of its own.
Game family_game(const std::vector<Field>& fields, const TileCodes& codes, int jump_height,
                 const Box& enemy) {
  return {
      .id = {},
      .title = {},
      .geometry = "slide-era",
      .buttons = Pad::of("UDLRAB"),
      .jump_buttons = Pad::a,
      .moveset = {.jump = Pad::a,
                  .others = {{Pad::b, "shoot"}, {Pad::down, "slide, with A"}, {Pad::up, "climb a ladder"}},
                  .moves = {{.name = "slide", .script = {{Pad::down, 2}, {Pad::of("DA"), 2}}}}},
      .arena = {.columns = 64,
                .rows = 15,
                .margins = {.left = 144, .top = -128, .right = 144, .bottom = 0},
                .body = upright_box,
                .start_step = 1.0 / px,
                .jump_height = jump_height,
                .kinds = tile_kinds(codes),
                .object_sizes = {enemy},
                .max_objects = 1,
                .furnish = furnish,
                .admits = admits},
      .fields = fields,
      .events = events_of(fields),
  };
}

Game mega_man_3() {
  static const std::vector<Field> fields = mm3_fields();
  Game game = family_game(fields, mm3::codes, 50, {0, 0, 16, 24});
  game.id = "mm3";
  game.title = "Mega Man 3 (NES)";
  game.arena.zones = zone_kinds();
  game.rules = rules_named({Rule::opposing_cancel, Rule::last_step, Rule::slide_refused, Rule::slide_jump,
                            Rule::slide_cancel, Rule::holster, Rule::holster_restarts_step,
                            Rule::holster_after_slide, Rule::gun_holds_pose, Rule::camera_lags,
                            Rule::climb_blocked, Rule::slow_slide, Rule::lift_sinks, Rule::lift_rolls,
                            Rule::scroll_right, Rule::scroll_up, Rule::scroll_down});
  game.poses = {pose("upright", upright_box, mm3::upright, mm3::room_to_slide),
                pose("sliding", mm3::sliding_box, Outline{mm3::slide_feet, mm3::head, mm3::slide_side})};
  game.evidence = {"the real game (a bare 6502)", 30'001'088, "measured in the real game",
                   "random play on all 18 levels (142,755 frames)"};
  game.model = mm3::make_physics();
  return game;
}

Game mega_man_5() {
  static const std::vector<Field> fields = mm5_fields();
  Game game = family_game(fields, mm5::codes, 52, {0, 0, 16, 16});
  game.id = "mm5";
  game.title = "Mega Man 5 (NES)";
  game.arena.zones = zone_kinds();
  game.rules =
      rules_named({Rule::opposing_cancel, Rule::last_step, Rule::slide_refused, Rule::slide_jump,
                   Rule::climb_blocked, Rule::belt_left, Rule::belt_right, Rule::knock_back_resisted,
                   Rule::lift_spins, Rule::scroll_right, Rule::scroll_left, Rule::scroll_up,
                   Rule::scroll_down, Rule::charged_shot, Rule::reversed_floor, Rule::reversed_ceiling});
  game.poses = {pose("upright", upright_box, mm5::upright, mm5::room_to_slide),
                pose("sliding", mm5::low_box, Outline{mm5::slide_feet, mm5::headroom, mm5::slide_side}),
                pose("at a ladder's top", mm5::low_box, mm5::upright)};
  game.evidence = {
      "the real game (a bare 6502)", 61'004'303, "measured in the real game",
      "a movie (48,889 frames, in sync for two robots) and random play on all 16 levels (128,455)"};
  game.model = mm5::make_physics();
  return game;
}

Game mega_man_6() {
  static const std::vector<Field> fields = mm6_fields();
  Game game = family_game(fields, mm6::codes, 51, {0, 0, 16, 16});
  game.id = "mm6";
  game.title = "Mega Man 6 (NES)";
  // A level's number decides what some tiles are. Ladders go alone, because the game crashes if he takes hold
  // of one next to a tile with a higher number.
  game.arena.kind_sets = {"HT", "IO^~fB", "AF^", "S^~B", "UV^~", "<>^B"};
  game.rules =
      rules_named({Rule::left_wins,    Rule::run_on_air,     Rule::slide_cancel, Rule::jump_from_air,
                   Rule::corner_floor, Rule::corner_ceiling, Rule::head_wall,    Rule::last_wall,
                   Rule::double_move,  Rule::belt_left,      Rule::belt_right,   Rule::knock_back_resisted,
                   Rule::scroll_right, Rule::scroll_up,      Rule::scroll_down,  Rule::scroll_locked,
                   Rule::charged_shot, Rule::ice_grip,       Rule::slip,         Rule::slip_ends,
                   Rule::oil_walk,     Rule::oil_jump,       Rule::oil_slide,    Rule::spring,
                   Rule::spring_boost, Rule::bumper_up,      Rule::bumper_down,  Rule::updraft,
                   Rule::crumble});
  game.poses = {pose("upright", mm6::upright_box, mm6::falling),
                pose("sliding", mm6::sliding_box, mm6::sliding, mm6::headroom),
                pose("rising", mm6::upright_box, mm6::rising)};
  game.evidence = {"the real game (a bare 6502)", 31'500'108, "measured in the real game",
                   "a whole movie (43,954 frames), the demo, and random play on all 16 levels (131,302)"};
  game.model = mm6::make_physics();
  return game;
}

}  // namespace
}  // namespace hbx::slide_era

hbx::Game hbx::games::mm3() { return slide_era::mega_man_3(); }
hbx::Game hbx::games::mm5() { return slide_era::mega_man_5(); }
hbx::Game hbx::games::mm6() { return slide_era::mega_man_6(); }
