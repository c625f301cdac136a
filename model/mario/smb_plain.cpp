#include "model/mario/smb_plain.hpp"

#include <algorithm>
#include <array>

#include "model/mario/smb_collision.hpp"
#include "model/mario/smb_motion.hpp"

namespace hbx::smb {
namespace {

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

 private:
  static constexpr int rows_above = 2;
  static constexpr int most_columns = 510;

  int left_;
  u32 width_;
  std::array<std::array<char, most_columns + 2>, 15> lines_;
};

// With a state of its own, one player and rules that nobody reads, the loop runs in registers.
template <int Player>
HBX_IN_ONE_PIECE void play(State& result, std::span<const Pad> inputs, Stage& stage) {
  const FencedTiles tiles(stage);
  State state = result;
  for (const Pad pad : inputs) {
    Tick tick{pad, Player, stage};
    Motion(state, tick).play();
    Collision(state, tick, tiles).play();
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
