#include "model/games/smb/plain.hpp"

#include <algorithm>
#include <array>

#include "model/games/smb/collision.hpp"
#include "model/games/smb/motion.hpp"

namespace hbx::smb {
namespace {

// The values of x at which one who stands has floor under both feet and no wall at either side. There
// Collision would do nothing but open both sides.
struct Walkway {
  int first = 0;
  u32 length = 0;

  bool holds(int x) const { return static_cast<u32>(x - first) < length; }
};

// A copy of a plain stage, within a fence of empty cells, so that no lookup need test for an edge. Cells
// count from the fence's corner. x is held within the fence, and Collision tests no point off the screen's 15
// rows.
class FencedTiles {
 public:
  static bool can_hold(const Stage& stage) {
    return stage.plain() && stage.origin_y() == 16 * rows_above && stage.columns() <= most_columns;
  }

  explicit FencedTiles(const Stage& stage)
      : left_(stage.origin_x() - 16), width_(static_cast<u32>(16 * (stage.columns() + 1))) {
    int row = -rows_above;
    for (auto& line : lines_) {
      std::fill_n(line.begin(), stage.columns() + 2, Stage::empty);
      if (stage.has(0, row)) std::ranges::copy(stage.row(row), line.begin() + 1);
      ++row;
    }
  }

  static int origin_y() { return 0; }
  int from_left_edge(int x) const { return static_cast<int>(std::min(static_cast<u32>(x - left_), width_)); }

  // Spelling out both answers lets the compiler drop all that deals with coins and blocks.
  char cell(int column, int row) const {
    return lines_[static_cast<u32>(row)][static_cast<u32>(column)] == Stage::empty ? Stage::empty
                                                                                   : Stage::solid;
  }

  // The walkway under the middle of one who has just been stood on a floor, or one of no length.
  Walkway walkway(const State& state, bool big) const {
    const int y = state.y.whole();
    const auto clear = [&](int column) {
      const auto empty = [&](const Point& point) {
        return cell(column, (y + point.dy) >> 4) == Stage::empty;
      };
      return !empty(left_foot) && empty(lower_left) && (!big || empty(upper_left));
    };
    int from = from_left_edge(state.x.whole() + 8) >> 4;
    int to = from;
    if (!clear(from)) return {};
    while (clear(from - 1)) --from;
    while (clear(to + 1)) ++to;
    const int first = left_ + 16 * from - lower_left.dx;
    const int last = left_ + 16 * to + 15 - lower_right.dx;
    return {first, static_cast<u32>(last - first + 1)};
  }

 private:
  static constexpr int rows_above = 2;
  static constexpr int most_columns = 510;

  int left_;
  u32 width_;
  std::array<std::array<char, most_columns + 2>, 15> lines_;
};

// A script is often not in the cache, and the processor reads ahead only once it has waited for some of it.
void prefetch_start(std::span<const Pad> inputs) {
  constexpr std::size_t per_line = 64 / sizeof(Pad);
  const std::size_t count = std::min(inputs.size(), 32 * per_line);
  for (std::size_t n = 0; n < count; n += per_line) __builtin_prefetch(&inputs[n]);
}

// With a state of its own, one player and rules that nobody reads, the loop runs in registers. Motion is
// called in three places so that each is compiled for what is known there.
template <int Player>
HBX_IN_ONE_PIECE void play(State& result, std::span<const Pad> inputs, Stage& stage) {
  prefetch_start(inputs);
  const FencedTiles tiles(stage);
  State state = result;
  Walkway walkway;
  const auto on_walkway = [&] { return state.footing == Footing::ground && walkway.holds(state.x.whole()); };
  for (auto next = inputs.begin(); next != inputs.end();) {
    Tick tick{*next++, Player, stage};
    if (state.footing != Footing::ground) {
      Motion(state, tick).play();
      Collision(state, tick, tiles).play();
      if (state.footing == Footing::ground) walkway = tiles.walkway(state, is_big(Player));
      continue;
    }
    Motion(state, tick).play();
    while (on_walkway() && next != inputs.end() && *next == tick.pad) {
      ++next;
      state.open_sides = both;
      Motion(state, tick).play();
    }
    if (on_walkway()) {
      state.open_sides = both;
      continue;
    }
    Collision(state, tick, tiles).play();
    if (state.footing == Footing::ground && walkway.length == 0)
      walkway = tiles.walkway(state, is_big(Player));
  }
  state.odd_frame ^= inputs.size() % 2 == 1;
  state.blocks.changes = 0;
  result = state;
}

}  // namespace

bool play_on_plain_tiles(State& state, std::span<const Pad> inputs, int player, Stage& stage) {
  constexpr std::size_t frames_worth_a_copy = 8;
  constexpr std::array by_player{play<0>, play<1>, play<2>, play<3>};
  const bool quiet = stage.objects.empty() && state.blocks.at_rest() && state.blocks.timer == 0;
  if (inputs.size() < frames_worth_a_copy || !quiet || !FencedTiles::can_hold(stage)) return false;
  by_player[static_cast<std::size_t>(player & 3)](state, inputs, stage);
  return true;
}

}  // namespace hbx::smb
