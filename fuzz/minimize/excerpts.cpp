#include "fuzz/minimize/excerpts.hpp"

#include <algorithm>
#include <utility>

#include "fuzz/generate/generator.hpp"

namespace hbx {
namespace {

// No game tests a tile that is further than this from the player, in px.
constexpr int reach = 64;

struct Place {
  int x;
  int y;
};

std::vector<Place> path_of(const Case& setup) {
  Playback player(setup);
  std::vector<Place> path{{pixel(player.x()), pixel(player.y())}};
  for (std::size_t frame = 1; frame <= setup.inputs.size() && player.end().empty(); ++frame) {
    player.step(setup, frame);
    path.push_back({pixel(player.x()), pixel(player.y())});
  }
  return path;
}

void move_start(Case& setup, int dx, int dy) {
  for (auto& [field, figure] : setup.start) {
    if (field->role != Field::Role::along_x && field->role != Field::Role::along_y) continue;
    figure =
        std::clamp(figure + (field->role == Field::Role::along_x ? dx : dy), field->lowest, field->highest);
  }
}

// This is one axis of the arena, in px.
struct Extent {
  int origin;
  int size;
};

// Gives the cells at which the arena may begin along one axis, so that it holds the middle of the path. Games
// make exceptions at the edges of screens, so the choices that keep those in place come first.
std::vector<int> first_cells(int stage_origin, const Extent& arena, int middle, int tile) {
  constexpr int screen = 256;
  const int centred = middle - arena.size / 2;
  const int unmoved = arena.origin;
  const int by_screens = unmoved + ((centred - unmoved + screen / 2) & -screen);
  std::vector<int> cells;
  for (const int edge : {unmoved, by_screens, centred & -tile}) {
    const int cell = (edge - stage_origin) / tile;
    if (middle >= edge && middle < edge + arena.size && std::ranges::count(cells, cell) == 0)
      cells.push_back(cell);
  }
  if (cells.empty()) cells.push_back(0);
  return cells;
}

Case moved_into_arena(Case setup, int first_column, int first_row) {
  const Arena& arena = setup.game->arena;
  Stage& stage = setup.stage;
  crop_case(setup, {first_column, first_row, arena.columns, arena.rows});
  move_start(setup, arena.origin_x - stage.origin_x(), arena.origin_y - stage.origin_y());
  stage.move_origin(arena.origin_x, arena.origin_y);
  std::vector<Zone> zones = stage.zones();
  std::erase_if(zones, [&](const Zone& zone) { return !zone.box.overlaps(stage.area()); });
  stage.set_zones(std::move(zones));
  std::erase_if(stage.objects, [&](const Object& object) { return !object.box.overlaps(stage.area()); });
  stage.set_patches({});
  stage = tiles_near_path(setup);
  stage.drop_unused_shapes();
  return setup;
}

}  // namespace

std::vector<Case> excerpts(const Playback& player, std::span<const Pad> inputs) {
  Case setup = player.here();
  if (!setup.starts_in_range()) return {};
  setup.inputs.assign(inputs.begin(), inputs.end());
  const std::vector<Place> path = path_of(setup);
  const auto middle = [&](int Place::*axis) {
    const auto [least, most] = std::ranges::minmax(path, {}, axis);
    return (least.*axis + most.*axis) / 2;
  };
  const Arena& arena = setup.game->arena;
  const Box area = setup.stage.area();
  std::vector<Case> cases;
  const auto offer = [&](Case candidate) {
    if (candidate.fits_arena() && playable_frames(candidate) == inputs.size())
      cases.push_back(std::move(candidate));
  };
  for (const int column :
       first_cells(area.x, {arena.origin_x, arena.columns * arena.tile}, middle(&Place::x), arena.tile)) {
    for (const int row :
         first_cells(area.y, {arena.origin_y, arena.rows * arena.tile}, middle(&Place::y), arena.tile)) {
      Case moved = moved_into_arena(setup, column, row);
      for (int layer = 0; layer < moved.stage.layers() && moved.stage.layers() > 1; ++layer) {
        Case flat = moved;
        flat.stage.keep_only_layer(layer);
        offer(std::move(flat));
      }
      offer(moved);
      if (moved.stage.zones().empty()) continue;
      moved.stage.set_zones({});
      offer(std::move(moved));
    }
  }
  return cases;
}

Stage tiles_near_path(const Case& setup) {
  const Stage& stage = setup.stage;
  Stage near = stage;
  near.fill({0, 0, stage.columns(), stage.rows()}, Stage::empty);
  Box last;
  for (const auto [x, y] : path_of(setup)) {
    const int left = stage.column_of(x - reach);
    const int top = stage.row_of(y - reach);
    const Box cells{left, top, stage.column_of(x + reach) - left + 1, stage.row_of(y + reach) - top + 1};
    if (cells == std::exchange(last, cells)) continue;
    for (int layer = 0; layer < stage.layers(); ++layer) {
      for (int row = top; row < top + cells.height; ++row) {
        for (int column = left; column < left + cells.width; ++column)
          near.set({column, row, layer, stage.cell(column, row, layer)});
      }
    }
  }
  return near;
}

void crop_case(Case& setup, const Box& cells) {
  setup.stage = setup.stage.cropped(cells);
  move_start(setup, -cells.x * setup.stage.tile(), -cells.y * setup.stage.tile());
}

}  // namespace hbx
