#include "model/stage.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hbx {

bool Shape::covers(int x, int y) const {
  const auto height = heights[static_cast<std::size_t>(x)];
  return height >= 0 ? y >= 16 - height : y < -height;
}

Stage::Stage(int tile, int origin_x, int origin_y, int columns, int rows)
    : tile_shift_(std::countr_zero(static_cast<unsigned>(tile))),
      origin_x_(origin_x),
      origin_y_(origin_y),
      columns_(columns),
      rows_(rows),
      cells_(index(0, rows), empty) {}

Stage::Stage(int tile, int origin_x, int origin_y, int columns, std::string cells)
    : Stage(tile, origin_x, origin_y, columns, 0) {
  rows_ = static_cast<int>(cells.size()) / columns;
  cells_ = std::move(cells);
  special_cells_ = std::ranges::count_if(cells_, special);
}

void Stage::fill(const Box& cells, char symbol) {
  for (int row = cells.y; row < cells.y + cells.height; ++row) {
    for (int column = cells.x; column < cells.x + cells.width; ++column) set(column, row, symbol);
  }
}

void Stage::define(const Shape& shape) {
  auto& place = shape_places_[static_cast<std::size_t>(shape.symbol & 0x7F)];
  if (place == 0) {
    shapes_.emplace_back();
    place = static_cast<std::uint8_t>(shapes_.size());
  }
  shapes_[place - 1U] = shape;
}

void Stage::drop_unused_shapes() {
  shape_places_ = {};
  for (const Shape& shape : std::exchange(shapes_, {})) {
    if (cells_.find(shape.symbol) != std::string::npos) define(shape);
  }
}

std::string_view Stage::shape_symbols() {
  return "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&()*+-/:<=>?@[]^_{|}~;";
}

std::uint32_t Stage::touched_by(const Box& box) const {
  std::uint32_t touched = 0;
  for (std::size_t n = 0; n < objects.size(); ++n) {
    if (objects[n].box.overlaps(box)) touched |= 1U << n;
  }
  return touched;
}

Stage Stage::cropped(const Box& cells) const {
  Stage part(tile(), origin_x_, origin_y_, cells.width, cells.height);
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      part.set(column, row, cell(cells.x + column, cells.y + row));
    }
  }
  part.shapes_ = shapes_;
  part.shape_places_ = shape_places_;
  part.objects = objects;
  for (Object& object : part.objects) object.box = object.box.moved(-cells.x * tile(), -cells.y * tile());
  return part;
}

}  // namespace hbx
