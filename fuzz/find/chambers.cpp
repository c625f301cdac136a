#include "fuzz/find/chambers.hpp"

#include <algorithm>
#include <array>

#include "fuzz/generate/stages.hpp"
#include "model/error.hpp"

namespace hbx {
namespace {

// Sizes are in px, since a tile may be 8 or 16.
Stage blank_stage(const Arena& arena, Random& random) {
  const auto cells = [&](int inner, int margin, int other_margin, int most) {
    return std::min(most, (inner + std::max(margin, 0) + std::max(other_margin, 0)) / arena.tile);
  };
  const Margins& margins = arena.margins;
  const int columns =
      cells(random.between(144, random.one_in(4) ? 480 : 256), margins.left, margins.right, arena.columns);
  const int rows = cells(random.between(144, 256), margins.top, margins.bottom, arena.rows);
  return {arena.tile, arena.origin_x, arena.origin_y, columns, rows};
}

int thickness(Random& random) { return random.pick(std::array{1, 1, 1, 1, 2, 2, 3}); }

// From edge to edge, so that there is no way round.
void add_seals(Stage& stage, const Box& room, Random& random) {
  stage.fill({0, room.y + room.height - 1, stage.columns(), stage.rows()}, Stage::solid);
  for (int walls = random.pick(std::array{0, 1, 1, 1, 2, 2}); walls > 0; --walls) {
    const int column = room.x + random.between(2, room.width - 3);
    const int width = thickness(random);
    const int lean = random.one_in(8) ? random.pick(std::array{-1, 1}) : 0;
    for (int row = 0; row < stage.rows(); ++row)
      stage.fill({column + lean * (row - room.y - room.height / 2), row, width, 1}, Stage::solid);
  }
  for (int slabs = random.pick(std::array{0, 1, 1, 1, 2}); slabs > 0; --slabs) {
    const int row = room.y + random.between(2, room.height - 4);
    stage.fill({0, row, stage.columns(), thickness(random)}, Stage::solid);
  }
}

// Steps, overhangs, low passages and notches: the corners at which collision goes wrong.
void add_clutter(Stage& stage, const Box& room, Random& random) {
  const int scale = std::max(1, 16 / stage.tile());
  for (int count = random.below(14); count > 0; --count) {
    const int column = room.x + random.below(room.width);
    const int row = room.y + random.below(room.height);
    if (random.one_in(6)) {
      stage.fill({column, row, 1, random.between(1, scale + 1)}, Stage::empty);
    } else {
      const int width = random.between(1, scale * (random.one_in(3) ? 4 : 1));
      stage.fill({column, row, width, random.between(1, scale * (random.one_in(4) ? 3 : 1))}, Stage::solid);
    }
  }
}

// About half of the kinds of tile that may stand together.
std::string some_kinds(const Arena& arena, Random& random) {
  std::string kinds = kinds_that_mix(arena, random);
  std::erase_if(kinds, [&](char) { return !random.one_in(2); });
  return kinds;
}

Stage build_stage(const Game& game, bool terrain, Random& random) {
  const Arena& arena = game.arena;
  Stage stage = blank_stage(arena, random);
  const Box room = playable_cells(arena, stage);
  if (terrain && arena.shapes) add_curves(arena, stage, random);
  add_seals(stage, room, random);
  add_clutter(stage, room, random);
  if (const std::string kinds = terrain ? some_kinds(arena, random) : ""; !kinds.empty())
    add_terrain(game, kinds, stage, random);
  stage.drop_unused_shapes();
  return stage;
}

// Every spot of floor is as likely as any other, so that each chamber gets its share of starts.
bool place_anywhere(Case& setup, Random& random) {
  const Arena& arena = setup.game->arena;
  const Box area = setup.stage.area();
  for (int tries = 0; tries < 200; ++tries) {
    const int x = area.x + random.below(area.width);
    const int y = area.y + random.below(setup.stage.rows()) * arena.tile - arena.body.y - arena.body.height;
    if (!can_stand(*setup.game, setup.stage, x, y)) continue;
    setup.set("x", x);
    setup.set("y", y);
    return true;
  }
  return false;
}

}  // namespace

Case build_chambers(const Game& game, Terrain terrain, Random& random) {
  if (game.arena.kinds.empty() && !game.arena.shapes) terrain = Terrain::never;
  for (int tries = 0; tries < 1000; ++tries) {
    const bool special = terrain == Terrain::always || (terrain == Terrain::mixed && random.one_in(2));
    Case setup{&game, random.below(static_cast<int>(game.players.size()))};
    setup.stage = build_stage(game, special, random);
    if (setup.stage.plain() != special && place_anywhere(setup, random) && setup.fits_arena()) return setup;
  }
  throw Error("no stage of chambers fits the arena of " + game.id);
}

}  // namespace hbx
