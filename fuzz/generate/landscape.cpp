#include <algorithm>
#include <array>

#include "fuzz/generate/stages.hpp"

namespace hbx {
namespace {

class Landscaper {
 public:
  Landscaper(const Arena& arena, Stage& stage, Random& random)
      : stage_(stage),
        random_(random),
        field_(playable_cells(arena, stage)),
        body_((arena.body.height + arena.tile - 1) / arena.tile),
        jump_(std::max(1, arena.jump_height / arena.tile)),
        lowest_(std::min(stage.rows() - 1, field_.y + field_.height - 1)) {}

  void build() {
    switch (random_.below(8)) {
      case 0: rubble(); break;
      case 1: ledges(); break;
      case 2:
      case 3: plain(); break;
      default: rough_ground(); break;
    }
    if (!random_.one_in(4)) {
      solid({0, 0, field_.x + 1, stage_.rows()});
      solid({field_.x + field_.width - 1, 0, stage_.columns(), stage_.rows()});
    }
    if (random_.one_in(3)) solid({0, 0, stage_.columns(), field_.y + 1});
  }

 private:
  void solid(const Box& cells) { stage_.fill(cells, Stage::solid); }
  int any_column() { return field_.x + random_.below(field_.width); }
  int any_row() { return random_.below(lowest_ + 1); }

  // Steps, pits, low roofs, and blocks within a jump.
  void rough_ground() {
    const int highest = std::min(lowest_, random_.one_in(3) ? body_ : field_.y + body_ + 1);
    int level = random_.between(highest, lowest_);
    for (int column = 0; column < stage_.columns();) {
      const int width = random_.one_in(3) ? random_.between(1, 2) : random_.between(3, 14);
      const bool pit = width < 6 && random_.one_in(6);
      if (!pit) solid({column, level, width, stage_.rows()});
      if (random_.one_in(4)) {
        const int gap = std::max(1, body_ + random_.between(-1, 2));
        const int depth = random_.between(1, 3);
        solid({column + random_.below(width), level - gap - depth, random_.between(1, 6), depth});
      }
      if (random_.one_in(3)) {
        solid({column + random_.below(width), level - 1 - random_.below(body_ + jump_ + 1),
               random_.between(1, 3), 1});
      }
      column += width;
      const int reach = random_.one_in(8) ? stage_.rows() : random_.one_in(2) ? jump_ + 1 : 1;
      level = std::clamp(level + random_.between(-reach, reach), highest, lowest_);
    }
  }

  // Room to reach top speed, with a few things to meet at that speed.
  void plain() {
    const int level = random_.between(std::min(lowest_, field_.y + body_ + 1), lowest_);
    solid({0, level, stage_.columns(), stage_.rows()});
    for (int count = random_.below(2 + field_.width / 8); count > 0; --count) {
      if (random_.one_in(3)) {
        stage_.fill({any_column(), level, random_.between(1, 8), random_.between(1, stage_.rows())},
                    Stage::empty);
      } else {
        solid({any_column(), level - 1 - random_.below(body_ + jump_), random_.between(1, 4),
               random_.between(1, 3)});
      }
    }
  }

  // Long falls and narrow shafts.
  void ledges() {
    if (!random_.one_in(4)) solid({0, lowest_, stage_.columns(), stage_.rows()});
    for (int count = 2 + random_.below(1 + field_.width * field_.height / 24); count > 0; --count) {
      const bool upright = random_.one_in(4);
      solid({any_column(), any_row(), upright ? 1 : random_.between(1, 8),
             upright ? random_.between(2, 8) : 1});
    }
  }

  void rubble() {
    solid({0, lowest_, stage_.columns(), stage_.rows()});
    const int count = field_.width * (lowest_ + 1) * random_.between(2, 25) / 100;
    for (int n = 0; n < count; ++n) solid({any_column(), any_row(), 1, 1});
  }

  Stage& stage_;
  Random& random_;
  Box field_;
  int body_;  // these three in tiles
  int jump_;
  int lowest_;
};

}  // namespace

Box playable_cells(const Arena& arena, const Stage& stage) {
  const auto cells = [&](int margin) { return std::max(0, margin) / arena.tile; };
  const Margins& margins = arena.margins;
  return {cells(margins.left), cells(margins.top),
          stage.columns() - cells(margins.left) - cells(margins.right),
          stage.rows() - cells(margins.top) - cells(margins.bottom)};
}

Stage build_landscape(const Arena& arena, Random& random) {
  const Margins& margins = arena.margins;
  const int side_margins = (std::max(0, margins.left) + std::max(0, margins.right)) / arena.tile;
  const int end_margins = (std::max(0, margins.top) + std::max(0, margins.bottom)) / arena.tile;
  constexpr std::array widths{12, 20, 32, 64, 128};
  const int columns = std::min(arena.columns, side_margins + random.pick(widths) * 16 / arena.tile);
  const int rows = std::min(arena.rows, end_margins + (random.one_in(4) ? 44 : 16) * 16 / arena.tile);
  Stage stage(arena.tile, arena.origin_x, arena.origin_y, columns, rows);
  Landscaper(arena, stage, random).build();
  return stage;
}

}  // namespace hbx
