#include "fuzz/find/spaces.hpp"

#include <algorithm>
#include <queue>
#include <vector>

namespace hbx {
namespace {

// This is a flood fill of an area of whole tiles. It takes a height-map tile a pixel at a time, and any other
// whole.
class Flood {
 public:
  Flood(const Game& game, const Stage& stage, const Box& area)
      : game_(game),
        stage_(stage),
        area_(area),
        grain_(stage.shapes().empty() ? stage.tile() : 1),
        flooded_(static_cast<std::size_t>(area_.width / grain_) *
                 static_cast<std::size_t>(area_.height / grain_)) {}

  bool open(Pixel at) const {
    return area_.overlaps({at.x, at.y, 1, 1}) && !game_.solid_at(stage_, at.x, at.y);
  }

  bool joins(Pixel from, Pixel to, Steps steps) {
    const std::size_t goal = index(patch_at(to));
    for (reach(from); !frontier_.empty() && !flooded_[goal]; frontier_.pop())
      spread(frontier_.front(), steps);
    return flooded_[goal];
  }

 private:
  Box patch_at(Pixel at) const {
    if (stage_.shape(stage_.at(at.x, at.y)) != nullptr) return {at.x, at.y, 1, 1};
    const int tile = stage_.tile();
    return {at.x - (at.x - area_.x) % tile, at.y - (at.y - area_.y) % tile, tile, tile};
  }

  std::size_t index(const Box& patch) const {
    return static_cast<std::size_t>((patch.y - area_.y) / grain_) *
               static_cast<std::size_t>(area_.width / grain_) +
           static_cast<std::size_t>((patch.x - area_.x) / grain_);
  }

  void reach(Pixel at) {
    if (!open(at)) return;
    const Box patch = patch_at(at);
    if (flooded_[index(patch)]) return;
    flooded_[index(patch)] = true;
    frontier_.push(patch);
  }

  void spread(Box patch, Steps steps) {
    for (const int beyond : {-1, patch.width}) {
      for (int along = 0; along < patch.width; along += grain_) {
        reach({patch.x + along, patch.y + beyond});
        reach({patch.x + beyond, patch.y + along});
      }
      if (steps == Steps::straight) continue;
      reach({patch.x - 1, patch.y + beyond});
      reach({patch.x + patch.width, patch.y + beyond});
    }
  }

  const Game& game_;
  const Stage& stage_;
  Box area_;
  int grain_;                  // the size of the smallest patch
  std::vector<bool> flooded_;  // by a patch's top left
  std::queue<Box> frontier_;
};

// The stage's tiles that are within `margin` px of the box that two pixels span.
Box tiles_around(const Stage& stage, Pixel one, Pixel other, int margin) {
  const int left = std::clamp(stage.column_of(std::min(one.x, other.x) - margin), 0, stage.columns());
  const int right = std::clamp(stage.column_of(std::max(one.x, other.x) + margin) + 1, left, stage.columns());
  const int top = std::clamp(stage.row_of(std::min(one.y, other.y) - margin), 0, stage.rows());
  const int bottom = std::clamp(stage.row_of(std::max(one.y, other.y) + margin) + 1, top, stage.rows());
  const int tile = stage.tile();
  return {stage.origin_x() + left * tile, stage.origin_y() + top * tile, (right - left) * tile,
          (bottom - top) * tile};
}

}  // namespace

bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps,
                  std::optional<int> detour) {
  Flood flood(game, stage, detour ? tiles_around(stage, from, to, *detour) : stage.area());
  return flood.open(from) && flood.open(to) && !flood.joins(from, to, steps);
}

}  // namespace hbx
