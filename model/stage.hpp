// The level that a case is played on: a grid of tiles, the outlines of sloped ones, and motionless objects.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hbx {

// A box covers the pixels x .. x + width - 1 by y .. y + height - 1.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr Box moved(int dx, int dy) const { return {x + dx, y + dy, width, height}; }
  constexpr bool overlaps(const Box& other) const {
    return x < other.x + other.width && other.x < x + width && y < other.y + other.height &&
           other.y < y + height;
  }
  constexpr bool operator==(const Box&) const = default;
};

struct Object {
  Box box;
  std::array<int, 12> extra{};  // named by the game's Arena::object_keys

  bool operator==(const Object&) const = default;
};

// A tile is what a cell holds: the character of a kind of tile or of a shape. Shapes beyond those that
// characters can name are numbered from Stage::first_numbered_shape.
using Tile = char16_t;

// A shape is a 16 x 16 height-map tile. docs/format.md defines the signs of the sizes.
struct Shape {
  enum Solid : std::uint8_t { top = 1, sides = 2, all = top | sides };

  Tile symbol = 0;
  Solid solid = all;
  std::uint8_t angle = 0xFF;
  std::array<std::int8_t, 16> heights{};
  std::array<std::int8_t, 16> widths{};

  bool covers(int x, int y) const;  // by its heights; x and y are 0 to 15
  // Gives its mirror image from left to right, from top to bottom, or both.
  Shape flipped(bool across, bool over) const;
  bool operator==(const Shape&) const = default;
};

// A zone is a part of the level in which a rule of the game holds, such as a whirlpool.
struct Zone {
  int kind = 0;  // an index into Arena::zones
  Box box;
  int value = 0;  // Its meaning is up to the kind.

  bool operator==(const Zone&) const = default;
};

struct Cell {
  int column = 0;
  int row = 0;
  int layer = 0;
  Tile tile = 0;

  bool operator==(const Cell&) const = default;
};

// A patch is a change to the level that is not the player's doing. An event says when it happens.
using Patch = std::vector<Cell>;

// Copies of a stage share one unchanging level, and each keeps a short list of its own edits to it. So a copy
// costs the same however large the level is.
class Stage {
 public:
  static constexpr Tile empty = '.';
  static constexpr Tile solid = '#';
  static constexpr Tile first_numbered_shape = 128;
  static constexpr int most_numbered_shapes = 87 * 86;  // as many as pairs of shape_symbols() can name
  static constexpr std::size_t max_objects = 31;        // `touch` has a bit for each

  Stage() : Stage(16, 0, 0, 0, 0) {}
  // Makes an empty stage. `tile` is a power of two.
  Stage(int tile, int origin_x, int origin_y, int columns, int rows);
  // These make a stage of cells given row by row, and then layer by layer.
  Stage(int tile, int origin_x, int origin_y, int columns, std::string_view cells);
  Stage(int tile, int origin_x, int origin_y, int columns, std::u16string cells, int layers = 1);

  int tile() const { return 1 << tile_shift_; }
  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int layers() const { return layer_size_ == 0 ? 1 : 2; }
  int origin_x() const { return origin_x_; }
  int origin_y() const { return origin_y_; }
  Box area() const { return {origin_x_, origin_y_, columns_ << tile_shift_, rows_ << tile_shift_}; }

  int from_left_edge(int x) const { return offset(x, origin_x_); }
  int column_of(int x) const { return from_left_edge(x) >> tile_shift_; }
  int row_of(int y) const { return offset(y, origin_y_) >> tile_shift_; }
  bool has(int column, int row) const {
    return static_cast<unsigned>(column) < static_cast<unsigned>(columns_) &&
           static_cast<unsigned>(row) < static_cast<unsigned>(rows_);
  }

  // Everything outside the stage is empty, and stays so. A stage of one layer gives it for layer 1 too.
  Tile cell(int column, int row, int layer = 0) const {
    if (!has(column, row)) return empty;
    const std::uint32_t place = index(column, row, layer);
    return (edited_ & edit_bit(place)) == 0 ? cells_[place] : edited_cell(place);
  }
  Tile at(int x, int y, int layer = 0) const { return cell(column_of(x), row_of(y), layer); }
  // This sets the cell in every layer.
  void set(int column, int row, Tile tile);
  // This sets it in one layer, which the stage must have.
  void set(const Cell& cell);
  void fill(const Box& cells, Tile tile);

  // The second layer begins as a copy of the first.
  void add_second_layer();
  void keep_only_layer(int layer);

  std::u16string cells() const;  // row by row, and then layer by layer
  // Gives the characters of a row. A numbered shape has none, and shows as `#`.
  std::string row(int row, int layer = 0) const;
  // Gives the cells that differ from those of a stage of the same size.
  std::vector<Cell> changes_since(const Stage& earlier) const;
  // This hashes how the cells differ from those that the stage was made with. It costs nothing to ask.
  std::uint64_t changes_hash() const { return changes_hash_; }
  // Says whether it has nothing but `.` and `#`, on one layer and with no zones.
  bool plain() const { return special_cells_ == 0 && layers() == 1 && zones().empty(); }

  const std::vector<Shape>& shapes() const { return level_->shapes; }
  const Shape* shape(Tile symbol) const {
    const std::size_t place = symbol < level_->shape_places.size() ? level_->shape_places[symbol] : 0;
    return place == 0 ? nullptr : &level_->shapes[place - 1];
  }
  void define(const Shape& shape);
  // Gives the tile that has this shape, whatever its symbol. It is defined if there is none yet.
  Tile tile_for(Shape shape);
  // Forgets the shapes that no cell or patch has. Numbered shapes take the characters that have come free.
  void drop_unused_shapes();
  // These characters may name a shape, in the order in which they are given out.
  static std::string_view shape_symbols();

  const std::vector<Zone>& zones() const { return level_->zones; }
  void set_zones(std::vector<Zone> zones) { own_level().zones = std::move(zones); }
  const std::vector<Patch>& patches() const { return level_->patches; }
  void set_patches(std::vector<Patch> patches) { own_level().patches = std::move(patches); }

  // Bit n is set if `box` overlaps object n.
  std::uint32_t touched_by(const Box& box) const;

  // Gives the stage made of these cells, at the same origin. Objects, zones and patches move with the cells.
  Stage cropped(const Box& cells) const;
  // Moves all of the stage, so that its top left corner is here.
  void move_origin(int x, int y);

  bool operator==(const Stage& other) const;

  std::vector<Object> objects;

 private:
  struct Level {
    std::u16string cells;
    std::vector<Shape> shapes{};
    std::vector<std::uint16_t> shape_places{};  // by symbol: 1 + the index in `shapes`, or 0
    std::vector<Zone> zones{};
    std::vector<Patch> patches{};
  };
  struct Edit {
    std::uint32_t place;
    Tile tile;

    bool operator==(const Edit&) const = default;
  };

  static bool special(Tile tile) { return tile != empty && tile != solid; }
  static int offset(int value, int origin) {
    return static_cast<int>(static_cast<unsigned>(value) - static_cast<unsigned>(origin));
  }
  static std::uint64_t edit_bit(std::uint32_t place) { return std::uint64_t{1} << (place & 63); }
  std::uint32_t index(int column, int row, int layer) const {
    return static_cast<std::uint32_t>(row * columns_ + column) + (layer == 0 ? 0 : layer_size_);
  }
  Tile edited_cell(std::uint32_t place) const;
  void count_change(std::uint32_t place, Tile before, Tile after);
  // Gives the level, with the edits made in it and no longer shared.
  Level& own_level();

  std::shared_ptr<Level> level_;
  const Tile* cells_ = nullptr;  // the level's, one indirection nearer
  std::vector<Edit> edits_;      // in order of place
  std::uint64_t edited_ = 0;     // A cell whose edit_bit is clear here has no edit.
  std::uint64_t changes_hash_ = 0;
  int tile_shift_ = 4;
  int origin_x_ = 0;
  int origin_y_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  std::uint32_t layer_size_ = 0;  // 0 if there is one layer
  std::ptrdiff_t special_cells_ = 0;
};

}  // namespace hbx
