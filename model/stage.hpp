// The level that a case is played on: a grid of tiles, the outlines of sloped ones, and motionless objects.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hbx {

// The pixels x .. x + width - 1 by y .. y + height - 1.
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

// A 16 x 16 height-map tile. docs/format.md defines the signs of the sizes.
struct Shape {
  enum Solid : std::uint8_t { top = 1, sides = 2, all = top | sides };

  char symbol = 0;
  Solid solid = all;
  std::uint8_t angle = 0xFF;
  std::array<std::int8_t, 16> heights{};
  std::array<std::int8_t, 16> widths{};

  bool covers(int x, int y) const;  // by its heights; x and y are 0 to 15
  bool operator==(const Shape&) const = default;
};

class Stage {
 public:
  static constexpr char empty = '.';
  static constexpr char solid = '#';
  static constexpr std::size_t max_objects = 31;  // `touch` has a bit for each

  Stage() = default;
  // An empty stage. `tile` is a power of two.
  Stage(int tile, int origin_x, int origin_y, int columns, int rows);
  // A stage of these cells, row by row.
  Stage(int tile, int origin_x, int origin_y, int columns, std::string cells);

  int tile() const { return 1 << tile_shift_; }
  int columns() const { return columns_; }
  int rows() const { return rows_; }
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

  // Everything outside the stage is empty, and stays so.
  char cell(int column, int row) const { return has(column, row) ? cells_[index(column, row)] : empty; }
  char at(int x, int y) const { return cell(column_of(x), row_of(y)); }
  void set(int column, int row, char symbol) {
    if (!has(column, row)) return;
    char& present = cells_[index(column, row)];
    special_cells_ += (special(symbol) ? 1 : 0) - (special(present) ? 1 : 0);
    present = symbol;
  }
  void fill(const Box& cells, char symbol);

  std::string_view cells() const { return cells_; }  // row by row
  std::string_view row(int row) const {
    return cells().substr(index(0, row), static_cast<std::size_t>(columns_));
  }
  bool plain() const { return special_cells_ == 0; }  // nothing but `.` and `#`

  const std::vector<Shape>& shapes() const { return shapes_; }
  const Shape* shape(char symbol) const {
    const std::size_t place = shape_places_[static_cast<std::size_t>(symbol & 0x7F)];
    return place == 0 ? nullptr : &shapes_[place - 1];
  }
  void define(const Shape& shape);
  void drop_unused_shapes();
  // The characters that may name a shape, in the order in which they are given out.
  static std::string_view shape_symbols();

  // Bit n is set if `box` overlaps object n.
  std::uint32_t touched_by(const Box& box) const;

  // The stage made of these cells, at the same origin. Objects move with the cells.
  Stage cropped(const Box& cells) const;

  bool operator==(const Stage&) const = default;

  std::vector<Object> objects;

 private:
  static bool special(char symbol) { return symbol != empty && symbol != solid; }
  static int offset(int value, int origin) {
    return static_cast<int>(static_cast<unsigned>(value) - static_cast<unsigned>(origin));
  }
  std::size_t index(int column, int row) const { return static_cast<unsigned>(row * columns_ + column); }

  int tile_shift_ = 4;
  int origin_x_ = 0;
  int origin_y_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  std::string cells_;
  std::ptrdiff_t special_cells_ = 0;
  std::vector<Shape> shapes_;
  std::array<std::uint8_t, 128> shape_places_{};  // by symbol: 1 + the index in shapes_, or 0
};

}  // namespace hbx
