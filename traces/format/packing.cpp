#include "traces/format/packing.hpp"

#include <algorithm>
#include <cstring>

#include "traces/format/limits.hpp"

namespace hbx {
namespace {

struct Layout {
  int player;
  int origin_x;
  int origin_y;
  int columns;
  int rows;
  int layers;
};

struct PackedSetting {
  std::size_t field;
  double figure;
};

template <class Items>
void put(std::string& bytes, const Items& items) {
  const auto count = static_cast<u32>(items.size());
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  if (count > 0) bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof items[0]);
}

template <class Items>
bool take(std::string_view& bytes, Items& items) {
  u32 count = 0;
  if (bytes.size() < sizeof count) return false;
  std::memcpy(&count, bytes.data(), sizeof count);
  bytes.remove_prefix(sizeof count);
  const std::size_t size = count * sizeof items[0];
  if (bytes.size() < size) return false;
  items.resize(count);
  if (count > 0) std::memcpy(static_cast<void*>(items.data()), bytes.data(), size);
  bytes.remove_prefix(size);
  return true;
}

bool sound(const Layout& layout, std::size_t cells, const Game& game) {
  const auto near = [](int coordinate) {
    return coordinate >= -limits::coordinate && coordinate <= limits::coordinate;
  };
  return layout.player >= 0 && layout.player < std::max<std::ptrdiff_t>(1, std::ssize(game.players)) &&
         near(layout.origin_x) && near(layout.origin_y) && layout.columns > 0 && layout.rows > 0 &&
         static_cast<std::size_t>(layout.columns) * static_cast<std::size_t>(layout.rows) *
                 static_cast<std::size_t>(layout.layers) ==
             cells &&
         layout.layers >= 1 && layout.layers <= game.arena.layers;
}

}  // namespace

std::string pack(const Case& setup) {
  const Stage& stage = setup.stage;
  std::vector<PackedSetting> start;
  start.reserve(setup.start.size());
  for (const auto& [field, figure] : setup.start) {
    start.push_back({static_cast<std::size_t>(field - setup.game->fields.data()), figure});
  }
  std::string bytes;
  put(bytes, std::array{Layout{setup.player, stage.origin_x(), stage.origin_y(), stage.columns(),
                               stage.rows(), stage.layers()}});
  put(bytes, stage.cells());
  put(bytes, stage.shapes());
  put(bytes, stage.objects);
  put(bytes, stage.zones());
  put(bytes, start);
  put(bytes, setup.inputs);
  return bytes;
}

std::optional<Case> unpack_case(std::string_view bytes, const Game& game) {
  std::vector<Layout> layouts;
  std::u16string cells;
  std::vector<Shape> shapes;
  std::vector<Object> objects;
  std::vector<Zone> zones;
  std::vector<PackedSetting> start;
  Case setup{&game};
  if (!take(bytes, layouts) || !take(bytes, cells) || !take(bytes, shapes) || !take(bytes, objects) ||
      !take(bytes, zones) || !take(bytes, start) || !take(bytes, setup.inputs) || layouts.size() != 1 ||
      !sound(layouts[0], cells.size(), game) || objects.size() > Stage::max_objects) {
    return std::nullopt;
  }
  const Layout& layout = layouts[0];
  setup.player = layout.player;
  setup.stage = Stage(game.arena.tile, layout.origin_x, layout.origin_y, layout.columns, std::move(cells),
                      layout.layers);
  setup.stage.set_zones(std::move(zones));
  for (const Shape& shape : shapes) setup.stage.define(shape);
  setup.stage.objects = std::move(objects);
  for (const auto& [place, figure] : start) {
    if (place >= game.fields.size()) return std::nullopt;
    setup.start.push_back({&game.fields[place], figure});
  }
  return setup;
}

void append_part(std::string& batch, std::string_view part) { put(batch, part); }

std::optional<std::string> take_part(std::string_view& batch) {
  std::string part;
  return take(batch, part) ? std::optional(std::move(part)) : std::nullopt;
}

std::string pack(const Frames& frames) {
  std::string bytes;
  put(bytes, frames.figures);
  put(bytes, frames.end);
  return bytes;
}

bool unpack_frames(std::string_view bytes, Frames& frames) {
  return take(bytes, frames.figures) && take(bytes, frames.end);
}

}  // namespace hbx
