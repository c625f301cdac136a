#include "model/stage.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "model/error.hpp"
#include "model/random.hpp"

namespace hbx {

bool Shape::covers(int x, int y) const {
  const auto height = heights[static_cast<std::size_t>(x)];
  return height >= 0 ? y >= 16 - height : y < -height;
}

Shape Shape::flipped(bool across, bool over) const {
  Shape shape = *this;
  const auto negate = [](std::int8_t& size) { size = static_cast<std::int8_t>(size == 16 ? 16 : -size); };
  if (across) {
    std::ranges::reverse(shape.heights);
    std::ranges::for_each(shape.widths, negate);
    shape.angle = static_cast<std::uint8_t>(-shape.angle);
  }
  if (over) {
    std::ranges::for_each(shape.heights, negate);
    std::ranges::reverse(shape.widths);
    shape.angle = static_cast<std::uint8_t>(0x80 - shape.angle);
  }
  return shape;
}

Stage::Stage(int tile, int origin_x, int origin_y, int columns, int rows)
    : level_(std::make_shared<Level>(Level{std::u16string(static_cast<unsigned>(columns * rows), empty)})),
      cells_(level_->cells.data()),
      tile_shift_(std::countr_zero(static_cast<unsigned>(tile))),
      origin_x_(origin_x),
      origin_y_(origin_y),
      columns_(columns),
      rows_(rows) {}

Stage::Stage(int tile, int origin_x, int origin_y, int columns, std::string_view cells)
    : Stage(tile, origin_x, origin_y, columns, std::u16string(cells.begin(), cells.end())) {}

Stage::Stage(int tile, int origin_x, int origin_y, int columns, std::u16string cells, int layers)
    : Stage(tile, origin_x, origin_y, columns, 0) {
  rows_ = static_cast<int>(cells.size()) / columns / layers;
  layer_size_ = layers == 1 ? 0 : static_cast<std::uint32_t>(columns * rows_);
  special_cells_ = std::ranges::count_if(cells, special);
  level_->cells = std::move(cells);
  cells_ = level_->cells.data();
}

Tile Stage::edited_cell(std::uint32_t place) const {
  const auto edit = std::ranges::lower_bound(edits_, place, {}, &Edit::place);
  return edit != edits_.end() && edit->place == place ? edit->tile : cells_[place];
}

Stage::Level& Stage::own_level() {
  if (level_.use_count() > 1) level_ = std::make_shared<Level>(*level_);
  for (const Edit& edit : edits_) level_->cells[edit.place] = edit.tile;
  edits_.clear();
  edited_ = 0;
  cells_ = level_->cells.data();
  return *level_;
}

inline void Stage::count_change(std::uint32_t place, Tile before, Tile after) {
  special_cells_ += (special(after) ? 1 : 0) - (special(before) ? 1 : 0);
  changes_hash_ += Random(place).next() * (std::uint64_t{after} - before);
}

void Stage::set(int column, int row, Tile tile) {
  for (int layer = 0; layer < layers(); ++layer) set({column, row, layer, tile});
}

void Stage::set(const Cell& changed) {
  constexpr std::size_t most_edits = 48;
  const Tile before = cell(changed.column, changed.row, changed.layer);
  if (before == changed.tile || !has(changed.column, changed.row)) return;
  const std::uint32_t place = index(changed.column, changed.row, changed.layer);
  count_change(place, before, changed.tile);
  if (level_.use_count() == 1 || edits_.size() == most_edits) {
    own_level().cells[place] = changed.tile;
    return;
  }
  auto edit = std::ranges::lower_bound(edits_, place, {}, &Edit::place);
  if (edit != edits_.end() && edit->place == place) edit = edits_.erase(edit);
  if (changed.tile != cells_[place]) edits_.insert(edit, {place, changed.tile});
  edited_ |= edit_bit(place);
}

void Stage::fill(const Box& cells, Tile tile) {
  const bool is_own = level_.use_count() == 1 && edits_.empty();
  Tile* const own_cells = level_->cells.data();
  const int right = std::min(cells.x + cells.width, columns_);
  for (int layer = 0; layer < layers(); ++layer) {
    for (int row = std::max(cells.y, 0); row < std::min(cells.y + cells.height, rows_); ++row) {
      for (int column = std::max(cells.x, 0); column < right; ++column) {
        const std::uint32_t place = index(column, row, layer);
        if (!is_own) {
          set({column, row, layer, tile});
        } else if (own_cells[place] != tile) {
          count_change(place, std::exchange(own_cells[place], tile), tile);
        }
      }
    }
  }
}

void Stage::add_second_layer() {
  if (layers() == 2) return;
  std::u16string& cells = own_level().cells;
  layer_size_ = static_cast<std::uint32_t>(cells.size());
  special_cells_ *= 2;
  cells += cells;
  cells_ = cells.data();
}

void Stage::keep_only_layer(int layer) {
  if (layers() == 1) return;
  std::u16string& cells = own_level().cells;
  cells = cells.substr(index(0, 0, layer), layer_size_);
  cells_ = cells.data();
  layer_size_ = 0;
  special_cells_ = std::ranges::count_if(cells, special);
}

std::u16string Stage::cells() const {
  std::u16string cells = level_->cells;
  for (const Edit& edit : edits_) cells[edit.place] = edit.tile;
  return cells;
}

std::string Stage::row(int row, int layer) const {
  std::string symbols(static_cast<std::size_t>(columns_), ' ');
  int column = 0;
  for (char& symbol : symbols) {
    const Tile tile = cell(column++, row, layer);
    symbol = static_cast<char>(tile < first_numbered_shape ? tile : solid);
  }
  return symbols;
}

std::vector<Cell> Stage::changes_since(const Stage& earlier) const {
  std::vector<Cell> changes;
  const auto check = [&](std::size_t place) {
    const int line = static_cast<int>(place) / columns_;
    Cell now{static_cast<int>(place) % columns_, line % rows_, line / rows_};
    now.tile = cell(now.column, now.row, now.layer);
    if (now.tile != earlier.cell(now.column, now.row, now.layer)) changes.push_back(now);
  };
  if (level_ != earlier.level_) {
    for (std::size_t place = 0; place < level_->cells.size(); ++place) check(place);
    return changes;
  }
  for (const Edit& edit : edits_) check(edit.place);
  for (const Edit& edit : earlier.edits_) {
    if (!std::ranges::binary_search(edits_, edit.place, {}, &Edit::place)) check(edit.place);
  }
  return changes;
}

void Stage::define(const Shape& shape) {
  Level& level = own_level();
  level.shape_places.resize(std::max<std::size_t>(level.shape_places.size(), shape.symbol + 1U));
  auto& place = level.shape_places[shape.symbol];
  if (place == 0) {
    level.shapes.emplace_back();
    place = static_cast<std::uint16_t>(level.shapes.size());
  }
  level.shapes[place - 1U] = shape;
}

Tile Stage::tile_for(Shape wanted) {
  for (const Shape& known : shapes()) {
    wanted.symbol = known.symbol;
    if (wanted == known) return known.symbol;
  }
  const std::string_view symbols = shape_symbols();
  const auto* unused = std::ranges::find_if(symbols, [&](Tile symbol) { return shape(symbol) == nullptr; });
  wanted.symbol = unused != symbols.end() ? static_cast<Tile>(*unused) : first_numbered_shape;
  while (shape(wanted.symbol) != nullptr) ++wanted.symbol;
  if (wanted.symbol >= first_numbered_shape + most_numbered_shapes)
    throw Error("the stage has too many shapes");
  define(wanted);
  return wanted.symbol;
}

void Stage::drop_unused_shapes() {
  if (shapes().empty()) return;
  Level& level = own_level();
  const auto for_each_tile = [&](auto visit) {
    for (Tile& tile : level.cells) visit(tile);
    for (Patch& patch : level.patches) {
      for (Cell& changed : patch) visit(changed.tile);
    }
  };
  // By a shape's old symbol, its new one. It is 0 for a shape that is not used.
  std::vector<Tile> renamed(level.shape_places.size());
  for_each_tile([&](Tile tile) {
    if (tile < renamed.size()) renamed[tile] = tile;
  });
  const auto stays = [&](const Shape& old) {
    return old.symbol < first_numbered_shape && renamed[old.symbol] != 0;
  };
  if (std::ranges::all_of(level.shapes, stays)) return;
  level.shape_places.clear();
  const std::vector<Shape> before = std::exchange(level.shapes, {});
  for (const Shape& old : before) {
    if (stays(old)) define(old);
  }
  if (renamed.size() <= first_numbered_shape) return;
  for (const Shape& old : before) {
    if (old.symbol >= first_numbered_shape && renamed[old.symbol] != 0) renamed[old.symbol] = tile_for(old);
  }
  for_each_tile([&](Tile& tile) {
    if (tile < renamed.size()) tile = renamed[tile];
  });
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
  if (layers() == 2) part.add_second_layer();
  Level& level = part.own_level();
  auto next = level.cells.begin();
  for (int layer = 0; layer < layers(); ++layer) {
    for (int row = cells.y; row < cells.y + cells.height; ++row) {
      for (int column = cells.x; column < cells.x + cells.width; ++column) *next++ = cell(column, row, layer);
    }
  }
  part.special_cells_ = std::ranges::count_if(level.cells, special);
  level.shapes = shapes();
  level.shape_places = level_->shape_places;
  level.zones = zones();
  level.patches = patches();
  part.objects = objects;
  for (Object& object : part.objects) object.box = object.box.moved(-cells.x * tile(), -cells.y * tile());
  for (Zone& zone : level.zones) zone.box = zone.box.moved(-cells.x * tile(), -cells.y * tile());
  for (Patch& patch : level.patches) {
    for (Cell& changed : patch)
      changed = {changed.column - cells.x, changed.row - cells.y, changed.layer, changed.tile};
    std::erase_if(patch, [&](const Cell& changed) { return !part.has(changed.column, changed.row); });
  }
  return part;
}

void Stage::move_origin(int x, int y) {
  for (Object& object : objects) object.box = object.box.moved(x - origin_x_, y - origin_y_);
  for (Zone& zone : own_level().zones) zone.box = zone.box.moved(x - origin_x_, y - origin_y_);
  origin_x_ = x;
  origin_y_ = y;
}

bool Stage::operator==(const Stage& other) const {
  if (area() != other.area() || tile() != other.tile() || objects != other.objects) return false;
  if (level_ == other.level_) return edits_ == other.edits_;
  return cells() == other.cells() && shapes() == other.shapes() && zones() == other.zones() &&
         patches() == other.patches();
}

}  // namespace hbx
