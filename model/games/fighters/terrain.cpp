// A segment against the height grid: the walk, a cell's two triangles, and the flat ground.
// Not checked against the game.
#include <cstdlib>

#include "model/games/fighters/query.hpp"

namespace hbx::fighters {
namespace {

// Of the cell's top left corner.
i64 corner_height(const Stage& stage, int column, int row) {
  const Tile symbol = stage.cell(column, row);
  if (symbol == Stage::empty) return 0;
  return i64{height_step} * (symbol == Stage::solid ? 10 : symbol - '0');
}

// Where a clearance that changes evenly along the segment turns negative.
std::optional<Share> sinks(i64 at_start, i64 at_end) {
  if (at_start < 0 || at_end >= 0) return std::nullopt;
  return Share{at_start, at_start - at_end};
}

// Whether a figure that begins at `start` and gains `run` over the segment is 0 or more just after `at`.
bool holds_after(i64 start, i64 run, const Share& at) {
  const i64 scaled = start * at.whole + run * at.part;
  return scaled > 0 || (scaled == 0 && run >= 0);
}

// The diagonal runs from the top left corner to the bottom right.
std::optional<Hit> test_cell(const Segment& path, const Stage& stage, int column, int row) {
  const i64 top_left = corner_height(stage, column, row);
  const i64 bottom_right = corner_height(stage, column + 1, row + 1);
  const i64 x = path.from[0] - stage.origin_x() - i64{column} * cell_size;
  const i64 y = path.from[1] - stage.origin_y() - i64{row} * cell_size;
  const auto within = [&](i64 start, i64 run, const Share& at) {
    return holds_after(start, run, at) && !holds_after(start - cell_size, run, at);
  };
  std::optional<Hit> nearest;
  for (const bool upper : {true, false}) {
    const i64 third = upper ? corner_height(stage, column + 1, row) : corner_height(stage, column, row + 1);
    const i64 rise_x = upper ? third - top_left : bottom_right - third;
    const i64 rise_y = bottom_right - top_left - rise_x;
    const i64 clearance = (path.from[2] - top_left) * cell_size - rise_x * x - rise_y * y;
    const i64 gain = path.run(2) * cell_size - rise_x * path.run(0) - rise_y * path.run(1);
    const auto at = sinks(clearance, clearance + gain);
    if (!at || !within(x, path.run(0), *at) || !within(y, path.run(1), *at)) continue;
    if (holds_after(x - y, path.run(0) - path.run(1), *at) != upper) continue;
    if (!nearest || *at < nearest->at) {
      nearest = Hit{*at, upper ? Surface::upper_triangle : Surface::lower_triangle};
    }
  }
  return nearest;
}

// The walk's progress along one axis of the map.
class Stride {
 public:
  Stride(i64 from, i64 run) : cell_(cell_of(from)), last_(cell_of(from + run)), from_(from), run_(run) {}

  int cell() const { return cell_; }
  bool done() const { return cell_ == last_; }
  Share next_line() const {
    return {std::abs(i64{run_ > 0 ? cell_ + 1 : cell_} * cell_size - from_), std::abs(run_)};
  }
  void advance() { cell_ += run_ > 0 ? 1 : -1; }

 private:
  static int cell_of(i64 place) { return static_cast<int>((place & -cell_size) / cell_size); }

  int cell_;
  int last_;
  i64 from_;
  i64 run_;
};

// Steps over the nearer grid line. At a corner x goes first, so a corner costs two cells.
void cross_line(Stride& x, Stride& y, Tick& tick) {
  const bool along_x = y.done() || (!x.done() && !(y.next_line() < x.next_line()));
  if (along_x && !y.done() && !(x.next_line() < y.next_line())) tick.note(Rule::walk_corner);
  tick.note(along_x ? Rule::walk_x : Rule::walk_y);
  (along_x ? x : y).advance();
}

// One more row and column, above and left of the stage, slope down from its edge to the flat ground.
bool on_grid(const Stage& stage, int column, int row) {
  return column >= -1 && row >= -1 && column < stage.columns() && row < stage.rows();
}

}  // namespace

std::optional<Hit> sweep_terrain(const Segment& path, Tick& tick) {
  const Stage& stage = tick.stage;
  Stride x(path.from[0] - stage.origin_x(), path.run(0));
  Stride y(path.from[1] - stage.origin_y(), path.run(1));
  bool cut_short = false;
  for (int cells = 1; !cut_short; ++cells) {
    if (!on_grid(stage, x.cell(), y.cell())) {
      tick.note(Rule::walk_off_grid);
    } else if (const auto hit = test_cell(path, stage, x.cell(), y.cell())) {
      tick.note(hit->surface == Surface::upper_triangle ? Rule::triangle_upper : Rule::triangle_lower);
      if (cells == most_cells) tick.note(Rule::walk_last_cell);
      return hit;
    }
    if (x.done() && y.done()) break;
    cut_short = cells == most_cells;
    if (!cut_short) cross_line(x, y, tick);
  }
  if (cut_short) tick.note(Rule::walk_limit);
  const auto at = sinks(path.from[2], path.to[2]);
  if (!at) return std::nullopt;
  tick.note(cut_short ? Rule::flat_ground_past_limit : Rule::flat_ground);
  return Hit{*at, Surface::flat_ground};
}

}  // namespace hbx::fighters
