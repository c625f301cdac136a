// OpenSNES's collision example as the engine sees it: names for its state and rules, its pose and its arena.
#include "model/case.hpp"
#include "model/games/opensnes_demo/state.hpp"
#include "model/random.hpp"
#include "model/registry.hpp"

namespace hbx::opensnes::demo {
namespace {

// Scattered walls, closed at the bottom. He starts on any pixel, and now and then inside a wall.
void invent(Case& setup, Random& random) {
  Stage map(size, map_x, map_y, map_columns, map_rows);
  const bool fenced = random.one_in(2);
  map.fill({0, 0, map_columns, map_rows}, fenced ? Stage::solid : Stage::empty);
  map.fill({1, 1, map_columns - 2, map_rows - 2}, Stage::empty);
  map.fill({0, map_rows - 1, map_columns, 1}, Stage::solid);
  for (int walls = random.between(2, 30); walls > 0; --walls) {
    map.fill({random.below(map_columns), random.below(map_rows), random.between(1, 3), random.between(1, 2)},
             Stage::solid);
  }
  const int column = random.between(1, map_columns - 3);
  const int row = random.between(1, map_rows - 3);
  if (!random.one_in(16)) map.fill({column, row, 2, 2}, Stage::empty);
  const int x = map_x + column * size + random.below(size);
  const int y = map_y + row * size + random.below(size);
  for (int count = random.between(1, enemies); count > 0; --count) {
    map.objects.push_back({{x + random.between(-24, 24), y + random.between(-24, 24), size, size}});
  }
  setup.stage = std::move(map);
  setup.set("x", x);
  setup.set("y", y);
}

std::vector<Field> fields() {
  FieldTable<State> table;
  const State& s = table.state;
  table.column("x", s.x, "left edge of the 8 x 8 player on the screen, px");
  table.column("y", s.y, "his top, px");
  table.column("touch", s.touch, "a bit for each enemy that he overlaps")
      .output_only()
      .shown_when(Field::Shown::with_objects);
  return table.fields;
}

std::vector<RuleName> rules() {
  return {
      {Rule::move, "move", "moves along one axis"},
      {Rule::move_diagonally, "move-diagonally", "moves along both axes"},
      {Rule::slide_across, "slide-across", "a blocked diagonal move goes on in x alone"},
      {Rule::slide_down, "slide-up-or-down", "a blocked diagonal move goes on in y alone"},
      {Rule::blocked, "blocked", "cannot move"},
      {Rule::map_edge, "map-edge", "the map's left, top or right edge is a wall"},
      {Rule::touch, "touch", "overlaps an enemy"},
      {Rule::touch_several, "touch-several", "overlaps more than one enemy"},
  };
}

Game game() {
  constexpr int last = size - 1;
  return {
      .id = "opensnes-demo",
      .title = "OpenSNES example: collision_demo (SNES)",
      .geometry = "opensnes-demo",
      .buttons = Pad::of("UDLRABXY"),
      .arena = {.tile = size,
                .origin_x = map_x,
                .origin_y = map_y,
                .columns = map_columns,
                .rows = map_rows,
                .margins = {.bottom = last + speed},
                .body = {0, 0, size, size},
                .object_sizes = {{0, 0, size, size}},
                .max_objects = enemies,
                .invent = invent},
      .fields = fields(),
      .rules = rules(),
      .poses = {{"any",
                 {"centre", 4, 4},
                 {{"top left", 0, 0},
                  {"top right", last, 0},
                  {"bottom left", 0, last},
                  {"bottom right", last, last}},
                 Box{0, 0, size, size}}},
      .evidence = {"the example's own code, compiled for x86-64", 2'000'022,
                   "measured in the example's own code"},
      .model = make_physics(),
  };
}

}  // namespace
}  // namespace hbx::opensnes::demo

hbx::Game hbx::games::opensnes_demo() { return opensnes::demo::game(); }
