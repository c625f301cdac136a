#include <algorithm>

#include "fuzz/generate/stages.hpp"

namespace hbx {
namespace {

using Use = TileKind::Use;

class Gardener {
 public:
  Gardener(const Game& game, std::string_view kinds, Stage& stage, Random& random)
      : game_(game),
        kinds_(kinds),
        stage_(stage),
        random_(random),
        field_(playable_cells(game.arena, stage)),
        body_((game.arena.body.height + stage.tile() - 1) / stage.tile()),
        jump_(std::max(1, game.arena.jump_height / stage.tile())) {}

  void plant() {
    for (const char letter : kinds_) {
      const auto symbol = static_cast<Tile>(letter);
      for (int count = 1 + random_.below(2 + field_.width / 4); count > 0; --count) {
        if (!find_floor()) continue;
        if (random_.one_in(10)) {
          stage_.set(column_, floor_ - random_.below(body_ + jump_ + 1), symbol);
        } else {
          place(*game_.kind(symbol));
        }
      }
    }
  }

 private:
  // Picks a cell that has air above it.
  bool find_floor() {
    column_ = field_.x + random_.below(field_.width);
    for (floor_ = 1 + random_.below(stage_.rows()); floor_ < stage_.rows(); ++floor_) {
      if (stage_.cell(column_, floor_) != Stage::empty && stage_.cell(column_, floor_ - 1) == Stage::empty)
        return true;
    }
    return false;
  }

  Tile symbol_for(Use use, Tile otherwise) const {
    const auto found = std::ranges::find(game_.arena.kinds, use, &TileKind::use);
    return found == game_.arena.kinds.end() ? otherwise : found->symbol;
  }

  void replace(const Box& cells, Tile old_symbol, Tile symbol) {
    for (int row = cells.y; row < cells.y + cells.height; ++row) {
      for (int column = cells.x; column < cells.x + cells.width; ++column) {
        if (stage_.cell(column, row) == old_symbol) stage_.set(column, row, symbol);
      }
    }
  }

  void place(const TileKind& kind) {
    const int overhead = floor_ - body_ - 1 - random_.below(jump_);
    switch (kind.use) {
      case Use::block: return block(kind.symbol, overhead);
      case Use::loose:
        return replace({column_, floor_ - 1 - random_.below(body_ + jump_ + 1), random_.between(1, 3), 1},
                       Stage::empty, kind.symbol);
      case Use::pool: {
        const int depth = random_.between(1, stage_.rows());
        return replace({column_ - random_.below(6), floor_ - depth, random_.between(2, 16), stage_.rows()},
                       Stage::empty, kind.symbol);
      }
      case Use::ladder: return ladder(kind.symbol);
      case Use::ledge:
        return stage_.fill({column_, floor_ - 1 - random_.below(jump_), random_.between(1, 6), 1},
                           kind.symbol);
      case Use::slope_up:
      case Use::slope_down: return hill();
      case Use::slope_filler:
      case Use::transient: return;
    }
  }

  void block(Tile symbol, int overhead) {
    if (random_.one_in(2))
      return replace({column_ - random_.below(4), floor_ - random_.below(3), random_.between(1, 14), 3},
                     Stage::solid, symbol);
    // A floating row, often mixed, and now and then with something on top.
    const bool mixed = random_.one_in(2);
    for (int column = column_, end = column_ + random_.between(1, 6); column < end; ++column) {
      const auto other = static_cast<Tile>(random_.pick(kinds_));
      const Use use = game_.kind(other)->use;
      stage_.set(column, overhead, mixed && use == Use::block ? other : symbol);
      if (mixed && use == Use::loose) stage_.set(column, overhead - 1, other);
    }
  }

  // Up from the floor, or hanging within reach of it, and usually to a ledge.
  void ladder(Tile symbol) {
    const int foot = floor_ - (random_.one_in(4) ? random_.between(1, jump_ + 1) : 0);
    const int top = std::max(field_.y, foot - random_.between(1, 7));
    if (!random_.one_in(4))
      stage_.fill({column_ - random_.below(4), top, random_.between(4, 8), 1}, Stage::solid);
    stage_.fill({column_, top, 1, foot - top}, symbol);
  }

  // Up one side, along the top and down the other, on a level base.
  void hill() {
    const int height = random_.one_in(4) ? random_.between(4, 8) : random_.between(1, 3);
    const int plateau = random_.below(5);
    const int width = 2 * height + plateau;
    const bool hollow = random_.one_in(2);
    const Tile filler = symbol_for(Use::slope_filler, Stage::solid);
    stage_.fill({column_ - 2, floor_ - height - body_, width + 4, height + body_}, Stage::empty);
    stage_.fill({column_ - 2, floor_, width + 4, 1}, Stage::solid);
    for (int step = 0; step < width; ++step) {
      const int rise = std::min({step + 1, height, width - step});
      const int column = column_ + step;
      stage_.fill({column, floor_ - rise, 1, rise}, hollow ? Stage::empty : Stage::solid);
      if (step >= height && step < height + plateau) {
        if (hollow) stage_.set(column, floor_ - rise, symbol_for(Use::ledge, Stage::solid));
        continue;
      }
      stage_.set(column, floor_ - rise,
                 symbol_for(step < height ? Use::slope_up : Use::slope_down, Stage::solid));
      stage_.set(column, floor_ - rise + 1, filler);
    }
  }

  const Game& game_;
  std::string_view kinds_;
  Stage& stage_;
  Random& random_;
  Box field_;
  int body_;  // these two in tiles
  int jump_;
  int column_ = 0;
  int floor_ = 0;
};

}  // namespace

void add_terrain(const Game& game, std::string_view kinds, Stage& stage, Random& random) {
  Gardener(game, kinds, stage, random).plant();
}

}  // namespace hbx
