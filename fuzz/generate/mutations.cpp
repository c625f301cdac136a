// The half of the generator that varies a case.
#include <algorithm>
#include <array>

#include "fuzz/generate/generator.hpp"
#include "fuzz/generate/scripts.hpp"
#include "fuzz/generate/stages.hpp"

namespace hbx {
namespace {

// The player on one of the case's last frames, or now and then on any.
Playback near_the_end(const Case& setup, Random& random) {
  Playback player(setup);
  const std::size_t reach = random.pick(std::array<std::size_t, 4>{1, 4, 16, 1000});
  const std::size_t frames = setup.inputs.size() - random.index(std::min(reach, setup.inputs.size()));
  for (std::size_t n = 0; n < frames && player.inside() && player.end().empty(); ++n)
    player.step(setup.inputs[n]);
  return player;
}

// The same run, moved so that the player is at the top or the bottom of the screen, where games make
// exceptions.
void shift_to_edge(Case& setup, const Playback& player, Random& random) {
  Stage& stage = setup.stage;
  const int row = stage.row_of(pixel(player.y()) + player.pose().centre.dy);
  const int rows = row - (random.one_in(3) ? stage.rows() - random.between(0, 2) : random.between(-3, 1));
  stage = stage.cropped({0, rows, stage.columns(), stage.rows()});
  const Field& y = setup.game->fields[1];
  setup.set("y", std::clamp(setup.get("y").value_or(0) - rows * stage.tile(), y.lowest, y.highest));
}

}  // namespace

Case Generator::mutate(const Case& parent, Random& random, std::size_t most_frames) const {
  for (int tries = 0; tries < 8; ++tries) {
    Case setup = parent;
    const int choice = random.below(20);
    if (choice < 9) {
      change_script(setup, random);
    } else if (game_.arena.invent != nullptr) {
      setup = Case{.game = &game_, .player = parent.player, .inputs = parent.inputs};
      game_.arena.invent(setup, random);
    } else if (choice < 17) {
      if (!vary_scene(setup, near_the_end(setup, random), random)) continue;
      const std::vector<Pad> ending = random_script(game_, random.index(16), random);
      setup.inputs.insert(setup.inputs.end(), ending.begin(), ending.end());
    } else if (choice < 19) {
      const double step = random.one_in(2) ? 1 : game_.arena.start_step;
      setup.set("x", setup.get("x").value_or(0) + step * random.between(-8, 8));
    } else {
      if (game_.players.empty()) continue;
      setup.player = random.below(static_cast<int>(game_.players.size()));
    }
    if (finish(setup, most_frames)) return setup;
  }
  return invent(random, most_frames);
}

Case Generator::cross(const Case& first, const Case& second, Random& random, std::size_t most_frames) const {
  Case setup = first;
  if (game_.arena.invent == nullptr && second.stage.shapes().empty() && random.one_in(4)) {
    for (int column = random.below(setup.stage.columns()); column < second.stage.columns(); ++column) {
      for (int row = 0; row < second.stage.rows(); ++row)
        setup.stage.set(column, row, second.stage.cell(column, row));
    }
  } else {
    setup.inputs.resize(random.index(setup.inputs.size() + 1));
    setup.inputs.insert(setup.inputs.end(),
                        second.inputs.begin() + random.below(static_cast<int>(second.inputs.size())),
                        second.inputs.end());
  }
  return finish(setup, most_frames) ? setup : mutate(first, random, most_frames);
}

bool Generator::vary_scene(Case& setup, const Playback& player, Random& random) const {
  const Arena& arena = game_.arena;
  if (arena.invent != nullptr) return false;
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

Pad Generator::vary_pad(Pad pad, Random& random) const {
  const std::string buttons = game_.buttons.text();
  int bits = random.one_in(2) ? pad.bits : 0;
  for (int count = random.below(3); count > 0; --count) bits ^= Pad::of({&random.pick(buttons), 1}).bits;
  return bits;
}

// An object that one side of his box just meets or just misses.
void Generator::graze_object(Case& setup, const Playback& player, Random& random) const {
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

void Generator::change_script(Case& setup, Random& random) const {
  std::vector<Pad>& inputs = setup.inputs;
  // What made a case worth keeping is near its end.
  const std::size_t back = random.index(
      std::min<std::size_t>(inputs.size(), random.pick(std::array<std::size_t, 4>{2, 8, 24, 1000})) + 1);
  const auto at = inputs.end() - static_cast<std::ptrdiff_t>(back);
  const auto stretch =
      static_cast<std::ptrdiff_t>(std::min(back, 1 + random.index(random.one_in(2) ? 2 : 20)));
  switch (random.below(5)) {
    case 0: inputs.erase(at, at + stretch); break;
    case 1: {
      const std::size_t longest = !random.one_in(4) ? 4 : random.one_in(8) ? 1200 : 200;
      inputs.insert(at, 1 + random.index(longest), back == 0 ? Pad{} : Pad(*at));
      break;
    }
    case 2: {
      const Pad button = Pad::of(std::string(1, random.pick(game_.buttons.text())));
      std::for_each(at, at + stretch, [&](Pad& pad) { pad = pad.bits ^ button.bits; });
      break;
    }
    default: inputs.erase(at, inputs.end()); break;
  }
  const std::vector<Pad> ending = random_script(game_, 4 + random.index(random.one_in(2) ? 12 : 56), random);
  inputs.insert(inputs.end(), ending.begin(), ending.end());
}

void Generator::change_tiles(Case& setup, const Playback& player, Random& random) const {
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
      kinds.empty() ? opposite : random.pick(kinds));
}

}  // namespace hbx
