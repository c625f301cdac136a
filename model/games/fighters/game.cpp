// The projectile as the engine sees it: names for its state and rules, its pose and its arena.
#include "model/games/fighters/state.hpp"
#include "model/registry.hpp"

namespace hbx::fighters {
namespace {

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "the projectile on the map, px").range(-farthest, farthest);
  table.column("y", s.y, "the same, down the map").range(-farthest, farthest);
  table.column("z", s.z, "height above the flat ground, px").range(lowest_z, highest_z);
  table.column("heading", s.heading, "36 steps to a turn, from +x toward +y").range(0, full_turn - 1);
  table.column("pitch", s.pitch, "the same steps, upward").range(-quarter_turn, quarter_turn);
  table.column("speed", s.speed, "px per frame").range(0, top_speed);
  table.column("hit", s.hit, "the query's answer: 0, an object's id, or 65535 if blocked").output_only();
  table.column("block", s.block, "the blocking slot: 1 upper triangle, 2 lower, 3 flat ground, 4 structure")
      .output_only();
  table.column("block_at", s.block_at, "how far along the segment, in 65,536ths; -1 if empty").output_only();
  table.column("block_box", s.block_box, "the structure's box that was hit").output_only();
  table.column("object", s.object, "the nearest-object slot: an id").output_only();
  table.column("object_at", s.object_at, "as block_at").output_only();
  table.column("object_box", s.object_box, "the object's box that was hit").output_only();
  table.hidden("flags", s.flags, "the query's flag word");
  table.hidden("target", s.target, "the id that flag 0x4 tests");
  table.hidden("self", s.self, "the id that flag 0x200 skips");
  table.hidden("side", s.side, "bit 0x80 is the side that flag 0x20 asks for");
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::turn_left, "turn-left", "Left turns it a step"},
      {Rule::turn_right, "turn-right", "Right turns it a step"},
      {Rule::climb, "climb", "Up raises its pitch"},
      {Rule::dive, "dive", "Down lowers its pitch"},
      {Rule::pitch_limit, "pitch-limit", "the pitch stops at the vertical"},
      {Rule::faster, "faster", "A adds speed"},
      {Rule::slower, "slower", "B takes speed off"},
      {Rule::rebound_blocked, "rebound-blocked", "a blocking hit turns it round"},
      {Rule::rebound_edge, "rebound-edge", "the edge of the airspace turns it round"},
      {Rule::terrain_off, "terrain-off", "without flag 0x1 the segment passes through the flat ground"},
      {Rule::walk_x, "walk-x", "the walk enters the next column"},
      {Rule::walk_y, "walk-y", "the walk enters the next row"},
      {Rule::walk_corner, "walk-corner", "the walk passes exactly through a corner"},
      {Rule::walk_off_grid, "walk-off-grid", "the walk spends a cell outside the grid"},
      {Rule::walk_limit, "walk-limit", "the walk gives up after 20 cells"},
      {Rule::walk_last_cell, "walk-last-cell", "the hit is in the 20th cell"},
      {Rule::triangle_upper, "triangle-upper", "a cell's upper right triangle is hit"},
      {Rule::triangle_lower, "triangle-lower", "a cell's lower left triangle is hit"},
      {Rule::flat_ground, "flat-ground", "a whole walk finds nothing, and the flat ground is hit"},
      {Rule::flat_ground_past_limit, "flat-ground-past-limit",
       "the flat ground is hit after the walk gave up"},
      {Rule::broad_reject, "broad-reject", "an object is outside the segment's bounds"},
      {Rule::hull_miss, "hull-miss", "the segment is near an object, and misses the hull of its boxes"},
      {Rule::between_boxes, "between-boxes", "the segment meets the hull, and none of the boxes"},
      {Rule::box_enter, "box-enter", "the segment enters a box of an object that is not turned"},
      {Rule::box_turned, "box-turned", "the segment enters a box of a turned object"},
      {Rule::box_inside, "box-inside", "the segment starts in a box"},
      {Rule::box_part, "box-part", "an object's nearest box is one of its parts"},
      {Rule::mark_skip, "mark-skip", "a box marked 0x40 is passed through"},
      {Rule::mark_override, "mark-override", "flag 0x80 makes a marked box count"},
      {Rule::pick_target, "pick-target", "flag 0x4 takes the target"},
      {Rule::pick_all, "pick-all", "flag 0x8 takes any object"},
      {Rule::pick_structure, "pick-structure", "flag 0x2 takes a special structure"},
      {Rule::skip_not_target, "skip-not-target", "flag 0x4 passes through another object"},
      {Rule::skip_plain_structure, "skip-plain-structure", "flag 0x2 passes through a plain structure"},
      {Rule::skip_unpicked, "skip-unpicked", "no flag asks for an object that is in the way"},
      {Rule::skip_self, "skip-self", "flag 0x200 passes through the query's own object"},
      {Rule::skip_other_side, "skip-other-side", "flag 0x20 passes through an object of the other side"},
      {Rule::side_same, "side-same", "flag 0x20 takes an object of the same side"},
      {Rule::side_ignored, "side-ignored", "flag 0x10 overrides flag 0x20"},
      {Rule::skip_class, "skip-class", "flag 0x40 passes through an object of class 4"},
      {Rule::block_structure, "block-structure", "a special structure fills the empty blocking slot"},
      {Rule::block_replaced, "block-replaced", "a nearer structure takes the blocking slot"},
      {Rule::block_kept, "block-kept", "the blocking slot keeps its hit against a structure"},
      {Rule::object_first, "object-first", "an object fills the empty object slot"},
      {Rule::object_replaced, "object-replaced", "a nearer object takes the object slot"},
      {Rule::object_kept, "object-kept", "the object slot keeps its hit against another"},
      {Rule::answer_block, "answer-block", "both slots are full, and the blocking one answers"},
      {Rule::answer_object, "answer-object", "both slots are full, and the object answers"},
      {Rule::terrain_bias, "terrain-bias", "terrain wins against a hit that is only a little nearer"},
  };
}

std::vector<TileKind> heights() {
  static constexpr std::array<std::string_view, 9> names{"height-8",  "height-16", "height-24",
                                                         "height-32", "height-40", "height-48",
                                                         "height-56", "height-64", "height-72"};
  std::vector<TileKind> kinds;
  kinds.reserve(names.size());
  for (const std::string_view name : names) {
    kinds.push_back({static_cast<Tile>('1' + kinds.size()), name, TileKind::Use::block, false,
                     "the ground's height at the cell's top left corner, px"});
  }
  return kinds;
}

Game game() {
  constexpr Point nose{"nose", 0, 0};
  return {
      .id = "fighters",
      .title = "Fighters Anthology: swept query (not checked against the game)",
      .geometry = "fighters",
      .buttons = Pad::of("UDLRAB"),
      .arena = {.tile = cell_size,
                .columns = 32,
                .rows = 32,
                .body = {0, 0, 1, 1},
                .kinds = heights(),
                .max_objects = Stage::max_objects,
                .object_keys = {"z", "tall", "heading", "pitch", "roll", "class", "flags", "structure",
                                "part", "marks"},
                .invent = invent},
      .fields = fields(),
      .rules = rules(),
      .poses = {{"projectile", nose, {nose}}},
      .evidence = {"a brute-force reference; not checked against the game", 200'000},
      .model = make_physics(),
  };
}

}  // namespace
}  // namespace hbx::fighters

hbx::Game hbx::games::fighters() { return fighters::game(); }
