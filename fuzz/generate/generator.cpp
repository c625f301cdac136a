#include "fuzz/generate/generator.hpp"

#include <algorithm>
#include <cmath>

#include "fuzz/generate/scripts.hpp"
#include "fuzz/generate/stages.hpp"
#include "model/error.hpp"
#include "model/playback.hpp"

namespace hbx {
namespace {

constexpr int most_tries = 1000;

// Somewhere on a floor, if one can be found.
bool place_player(Case& setup, Random& random) {
  const Arena& arena = setup.game->arena;
  const Box area = setup.stage.area();
  for (int tries = 0; tries < 24; ++tries) {
    const double x =
        area.x + arena.start_step * random.below(static_cast<int>(area.width / arena.start_step));
    const int first_row = random.below(setup.stage.rows());
    for (int n = 0; n < setup.stage.rows(); ++n) {
      const int floor = area.y + (first_row + n) % setup.stage.rows() * arena.tile;
      const int y = floor - arena.body.y - arena.body.height;
      if (!can_stand(*setup.game, setup.stage, x, y)) continue;
      setup.set("x", x);
      setup.set("y", y);
      return true;
    }
  }
  return false;
}

// The middle of the player on a random frame of the case; the later frames are likelier.
std::pair<int, int> on_the_path(const Case& setup, Random& random) {
  Playback player(setup);
  const std::size_t frames =
      std::max(random.index(setup.inputs.size() + 1), random.index(setup.inputs.size() + 1));
  for (std::size_t n = 0; n < frames && player.inside() && player.end().empty(); ++n)
    player.step(setup.inputs[n]);
  return {pixel(player.x()) + player.pose().centre.dx, pixel(player.y()) + player.pose().centre.dy};
}

}  // namespace

GeneratorOptions options_for(const Game& game, const std::vector<const SourceInfo*>& sources,
                             Terrain terrain) {
  GeneratorOptions options{terrain};
  for (const SourceInfo* source : sources) {
    const SourceInfo& info = *source;
    options.opposing = options.opposing && info.passes_opposing && info.game->opposing;
    options.objects =
        options.objects && info.plays_objects && info.game->arena.max_objects >= game.arena.max_objects;
    // A sibling that furnishes its cases another way has other zones, and would ignore these.
    options.furnished = options.furnished && info.game->arena.furnish == game.arena.furnish && info.injects &&
                        (info.plays_events || info.keeps_to_arena);
    const auto has_kind = [&](const TileKind& kind) { return info.game->kind(kind.symbol) != nullptr; };
    if (!info.plays_terrain || !std::ranges::all_of(game.arena.kinds, has_kind)) {
      if (terrain == Terrain::always) throw Error(info.name + " does not play the terrain of " + game.id);
      options.terrain = Terrain::never;
    }
  }
  return options;
}

bool can_stand(const Game& game, const Stage& stage, double x, double y) {
  const Box body = game.arena.body.moved(pixel(x), pixel(y));
  const int floor = stage.row_of(body.y + body.height);
  if (floor == stage.row_of(body.y + body.height - 1) || !game.inside(stage, x, y)) return false;
  for (int column = stage.column_of(body.x); column <= stage.column_of(body.x + body.width - 1); ++column) {
    if (stage.cell(column, floor) != Stage::solid) return false;
    for (int row = stage.row_of(body.y); row < floor; ++row) {
      if (stage.cell(column, row) != Stage::empty) return false;
    }
  }
  return true;
}

std::string kinds_that_mix(const Arena& arena, Random& random) {
  const std::string_view allowed = arena.kind_sets.empty() ? "" : random.pick(arena.kind_sets);
  std::string kinds;
  for (const TileKind& kind : arena.kinds) {
    const bool fits =
        allowed.empty() || allowed.find(static_cast<char>(kind.symbol)) != std::string_view::npos;
    if (fits && kind.use != TileKind::Use::transient) kinds += static_cast<char>(kind.symbol);
  }
  return kinds;
}

std::size_t playable_frames(const Case& setup) {
  Playback player(setup);
  if (!player.inside()) return 0;
  for (std::size_t frame = 0; frame < setup.inputs.size(); ++frame) {
    player.step(setup.inputs[frame]);
    if (!player.end().empty()) return frame + 1;
    if (!player.inside()) return frame;
  }
  return setup.inputs.size();
}

Generator::Generator(const Game& game, const GeneratorOptions& options) : game_(game), options_(options) {
  options_.opposing = options.opposing && game.opposing;
  options_.objects = options.objects && !game.arena.object_sizes.empty() && game.arena.max_objects > 0;
  options_.furnished = options.furnished && game.arena.furnish != nullptr;
  if (game.arena.kinds.empty() && !game.arena.shapes) options_.terrain = Terrain::never;
}

bool Generator::could_make(const Case& setup) const {
  if (!options_.opposing && std::ranges::any_of(setup.inputs, &Pad::opposing)) return false;
  if (game_.arena.invent != nullptr) return true;
  if (!options_.furnished && (setup.stage.layers() > 1 || !setup.stage.zones().empty())) return false;
  return options_.terrain != (setup.stage.plain() ? Terrain::always : Terrain::never) &&
         (options_.objects || setup.stage.objects.empty()) && setup.fits_arena();
}

Case Generator::invent(Random& random, std::size_t most_frames) const {
  for (int tries = 0; tries < most_tries; ++tries) {
    Case setup{&game_, random.below(static_cast<int>(game_.players.size()))};
    if (game_.arena.invent != nullptr) {
      game_.arena.invent(setup, random);
    } else {
      build_stage(setup, random);
      if (!place_player(setup, random)) continue;
    }
    setup.inputs = random_script(game_, most_frames, random);
    if (options_.furnished && !setup.stage.plain() && random.one_in(2)) game_.arena.furnish(setup, random);
    if (options_.objects && game_.arena.invent == nullptr && random.one_in(4)) {
      for (int count = random.between(1, game_.arena.max_objects); count > 0; --count)
        place_object(setup, random);
    }
    if (finish(setup, most_frames)) return setup;
  }
  throw Error("the generator finds no case that fits the arena of " + game_.id);
}

// Some of the kinds of tile that may stand together, and at least one.
std::string Generator::pick_kinds(Random& random) const {
  const std::string possible = kinds_that_mix(game_.arena, random);
  std::string kinds = possible;
  std::erase_if(kinds, [&](char) { return random.one_in(3); });
  return kinds.empty() ? possible : kinds;
}

void Generator::build_stage(Case& setup, Random& random) const {
  setup.stage = build_landscape(game_.arena, random);
  if (options_.terrain == Terrain::never || (options_.terrain == Terrain::mixed && random.one_in(2))) return;
  if (game_.arena.shapes) add_curves(game_.arena, setup.stage, random);
  add_terrain(game_, pick_kinds(random), setup.stage, random);
}

void Generator::place_object(Case& setup, Random& random) const {
  const auto [x, y] = on_the_path(setup, random);
  Box box = random.pick(game_.arena.object_sizes);
  box.x = x - box.width / 2 + random.between(-20, 20);
  box.y = y - box.height / 2 + random.between(-28, 28);
  setup.stage.objects.push_back({box});
}

bool Generator::finish(Case& setup, std::size_t most_frames) const {
  if (setup.inputs.size() > most_frames) setup.inputs.resize(most_frames);
  for (Pad& pad : setup.inputs) {
    if (!options_.opposing && pad.all(Pad::left | Pad::right)) pad = pad.without(Pad::left);
    if (!options_.opposing && pad.all(Pad::up | Pad::down)) pad = pad.without(Pad::up);
  }
  if (game_.arena.invent == nullptr) {
    if (!can_stand(game_, setup.stage, setup.get("x").value_or(0), setup.get("y").value_or(0))) return false;
    if (options_.terrain == Terrain::always && setup.stage.plain()) return false;
    setup.stage.drop_unused_shapes();
    if (!setup.fits_arena()) return false;
  } else if (game_.arena.admits != nullptr && !game_.arena.admits(setup)) {
    return false;
  }
  setup.inputs.resize(playable_frames(setup));
  return !setup.inputs.empty();
}

}  // namespace hbx
