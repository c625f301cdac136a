// The scenes of platform games: a landscape of tiles, with the player at rest on a floor.
#include <algorithm>
#include <array>

#include "fuzz/generate/scenes.hpp"
#include "fuzz/generate/scripts.hpp"
#include "fuzz/generate/stages.hpp"

namespace hbx {
namespace {

// Puts the player somewhere on a floor, and says whether one was found.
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

// Gives the middle of the player on a random frame of the case; the later frames are likelier.
std::pair<int, int> on_the_path(const Case& setup, Random& random) {
  Playback player(setup);
  const std::size_t frames =
      std::max(random.index(setup.inputs.size() + 1), random.index(setup.inputs.size() + 1));
  for (std::size_t n = 0; n < frames && player.inside() && player.end().empty(); ++n)
    player.step(setup.inputs[n]);
  return {pixel(player.x()) + player.pose().centre.dx, pixel(player.y()) + player.pose().centre.dy};
}

// Gives the player on one of the case's last frames, or now and then on any.
Playback near_the_end(const Case& setup, Random& random) {
  Playback player(setup);
  const std::size_t reach = random.pick(std::array<std::size_t, 4>{1, 4, 16, 1000});
  const std::size_t frames = setup.inputs.size() - random.index(std::min(reach, setup.inputs.size()));
  for (std::size_t n = 0; n < frames && player.inside() && player.end().empty(); ++n)
    player.step(setup.inputs[n]);
  return player;
}

// Moves the run so that the player is at the top or the bottom of the screen, where games make
// exceptions.
void shift_to_edge(Case& setup, const Playback& player, Random& random) {
  Stage& stage = setup.stage;
  const int row = stage.row_of(pixel(player.y()) + player.pose().centre.dy);
  const int rows = row - (random.one_in(3) ? stage.rows() - random.between(0, 2) : random.between(-3, 1));
  stage = stage.cropped({0, rows, stage.columns(), stage.rows()});
  const Field& y = setup.game->fields[1];
  setup.set("y", std::clamp(setup.get("y").value_or(0) - rows * stage.tile(), y.lowest, y.highest));
}

class PlatformScenes final : public SceneGenerator {
 public:
  PlatformScenes(const Game& game, const GeneratorOptions& options) : game_(game), options_(options) {
    options_.objects = options.objects && !game.arena.object_sizes.empty() && game.arena.max_objects > 0;
    options_.furnished = options.furnished && game.arena.furnish != nullptr;
    if (game.arena.kinds.empty() && !game.arena.shapes) options_.terrain = Terrain::never;
  }

  bool invent(Case& setup, Random& random) const override {
    build_stage(setup, random);
    return place_player(setup, random);
  }

  void furnish(Case& setup, Random& random) const override {
    if (options_.furnished && !setup.stage.plain() && random.one_in(2)) game_.arena.furnish(setup, random);
    if (!options_.objects || !random.one_in(4)) return;
    for (int count = random.between(1, game_.arena.max_objects); count > 0; --count)
      place_object(setup, random);
  }

  // Most choices change the scene near the end of the path, two move the start, and the last changes the
  // player.
  bool mutate(Case& setup, int choice, Random& random) const override {
    if (choice < mutation_choices - 3) {
      vary(setup, near_the_end(setup, random), random);
      const std::vector<Pad> ending = random_script(game_, random.index(16), random);
      setup.inputs.insert(setup.inputs.end(), ending.begin(), ending.end());
    } else if (choice < mutation_choices - 1) {
      const double step = random.one_in(2) ? 1 : game_.arena.start_step;
      setup.set("x", setup.get("x").value_or(0) + step * random.between(-8, 8));
    } else {
      if (game_.players.empty()) return false;
      setup.player = random.below(static_cast<int>(game_.players.size()));
    }
    return true;
  }

  bool vary(Case& setup, const Playback& player, Random& random) const override;

  bool cross(Case& setup, const Case& other, Random& random) const override {
    if (!other.stage.shapes().empty() || !random.one_in(4)) return false;
    for (int column = random.below(setup.stage.columns()); column < other.stage.columns(); ++column) {
      for (int row = 0; row < other.stage.rows(); ++row)
        setup.stage.set(column, row, other.stage.cell(column, row));
    }
    return true;
  }

  bool accept(Case& setup) const override {
    if (!can_stand(game_, setup.stage, setup.get("x").value_or(0), setup.get("y").value_or(0))) return false;
    if (options_.terrain == Terrain::always && setup.stage.plain()) return false;
    setup.stage.drop_unused_shapes();
    return setup.fits_arena();
  }

  bool could_make(const Case& setup) const override {
    if (!options_.furnished && (setup.stage.layers() > 1 || !setup.stage.zones().empty())) return false;
    return options_.terrain != (setup.stage.plain() ? Terrain::always : Terrain::never) &&
           (options_.objects || setup.stage.objects.empty()) && setup.fits_arena();
  }

 private:
  std::string pick_kinds(Random& random) const;
  void build_stage(Case& setup, Random& random) const;
  void place_object(Case& setup, Random& random) const;
  void graze_object(Case& setup, const Playback& player, Random& random) const;
  void change_tiles(Case& setup, const Playback& player, Random& random) const;

  const Game& game_;
  GeneratorOptions options_;
};

// Picks some of the kinds of tile that may stand together, and at least one.
std::string PlatformScenes::pick_kinds(Random& random) const {
  const std::string possible = kinds_that_mix(game_.arena, random);
  std::string kinds = possible;
  std::erase_if(kinds, [&](char) { return random.one_in(3); });
  return kinds.empty() ? possible : kinds;
}

void PlatformScenes::build_stage(Case& setup, Random& random) const {
  setup.stage = build_landscape(game_.arena, random);
  if (options_.terrain == Terrain::never || (options_.terrain == Terrain::mixed && random.one_in(2))) return;
  if (game_.arena.shapes) add_curves(game_.arena, setup.stage, random);
  add_terrain(game_, pick_kinds(random), setup.stage, random);
}

void PlatformScenes::place_object(Case& setup, Random& random) const {
  const auto [x, y] = on_the_path(setup, random);
  Box box = random.pick(game_.arena.object_sizes);
  box.x = x - box.width / 2 + random.between(-20, 20);
  box.y = y - box.height / 2 + random.between(-28, 28);
  setup.stage.objects.push_back({box});
}

bool PlatformScenes::vary(Case& setup, const Playback& player, Random& random) const {
  const Arena& arena = game_.arena;
  const int choice = random.below(8);
  if (choice < 3 && options_.objects) {
    if (std::ssize(setup.stage.objects) == arena.max_objects) setup.stage.objects.pop_back();
    graze_object(setup, player, random);
  } else if (choice < 5 && on_one_screen(arena)) {
    shift_to_edge(setup, player, random);
  } else {
    change_tiles(setup, player, random);
  }
  return true;
}

// Adds an object that one side of his box just meets or just misses.
void PlatformScenes::graze_object(Case& setup, const Playback& player, Random& random) const {
  const Box his = player.pose().box.value_or(game_.arena.body).moved(pixel(player.x()), pixel(player.y()));
  Box box = random.pick(game_.arena.object_sizes);
  const auto along = [&](int from, int size, int other_size, bool grazes) {
    if (!grazes) return from + random.between(1 - other_size, size - 1);
    return random.one_in(2) ? from + size - random.below(2) : from - other_size + random.below(2);
  };
  const bool sideways = random.one_in(2);
  box.x = along(his.x, his.width, box.width, sideways);
  box.y = along(his.y, his.height, box.height, !sideways);
  if (box.y < 0) box.y += 256;  // where a coordinate of 8 bits would have it
  setup.stage.objects.push_back({box});
}

void PlatformScenes::change_tiles(Case& setup, const Playback& player, Random& random) const {
  Stage& stage = setup.stage;
  const Pose& pose = player.pose();
  const bool at_point = !pose.points.empty() && random.one_in(2);
  const Point& point = at_point ? random.pick(pose.points) : pose.centre;
  const int reach = at_point ? 2 : 32;
  const int column = stage.column_of(pixel(player.x()) + point.dx + random.between(-reach, reach));
  const int row = stage.row_of(pixel(player.y()) + point.dy + random.between(-reach, reach));
  const bool special =
      options_.terrain != Terrain::never && (!game_.arena.shapes || !stage.plain()) && random.one_in(2);
  if (special && game_.arena.shapes) return add_odd_shape(stage, column, row, random);
  const std::string kinds = special ? pick_kinds(random) : "";
  const Tile opposite = stage.cell(column, row) == Stage::empty ? Stage::solid : Stage::empty;
  stage.fill(
      {column, row, random.one_in(3) ? random.between(1, 4) : 1, random.one_in(4) ? random.between(1, 4) : 1},
      kinds.empty() ? opposite : static_cast<Tile>(random.pick(kinds)));
}

}  // namespace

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

std::unique_ptr<SceneGenerator> platform_scenes(const Game& game, const GeneratorOptions& options) {
  return std::make_unique<PlatformScenes>(game, options);
}

}  // namespace hbx
