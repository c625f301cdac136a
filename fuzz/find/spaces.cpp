#include "fuzz/find/spaces.hpp"

#include <queue>
#include <vector>

namespace hbx {
namespace {

// It takes a height-map tile a pixel at a time, and any other tile whole.
class Flood {
 public:
  Flood(const Game& game, const Stage& stage)
      : game_(game),
        stage_(stage),
        area_(stage.area()),
        grain_(stage.shapes().empty() ? stage.tile() : 1),
        flooded_(static_cast<std::size_t>(area_.width / grain_) *
                 static_cast<std::size_t>(area_.height / grain_)) {}

  bool open(Pixel at) const {
    return area_.overlaps({at.x, at.y, 1, 1}) && !game_.solid_at(stage_, at.x, at.y);
  }

  bool joins(Pixel from, Pixel to, Steps steps) {
    const std::size_t goal = index(patch_at(to));
    for (wet(from); !shore_.empty() && !flooded_[goal]; shore_.pop()) spread(shore_.front(), steps);
    return flooded_[goal];
  }

 private:
  Box patch_at(Pixel at) const {
    if (stage_.shape(stage_.at(at.x, at.y)) != nullptr) return {at.x, at.y, 1, 1};
    const int tile = stage_.tile();
    return {area_.x + stage_.column_of(at.x) * tile, area_.y + stage_.row_of(at.y) * tile, tile, tile};
  }

  std::size_t index(const Box& patch) const {
    return static_cast<std::size_t>((patch.y - area_.y) / grain_) *
               static_cast<std::size_t>(area_.width / grain_) +
           static_cast<std::size_t>((patch.x - area_.x) / grain_);
  }

  void wet(Pixel at) {
    if (!open(at)) return;
    const Box patch = patch_at(at);
    if (flooded_[index(patch)]) return;
    flooded_[index(patch)] = true;
    shore_.push(patch);
  }

  void spread(Box patch, Steps steps) {
    for (const int beyond : {-1, patch.width}) {
      for (int along = 0; along < patch.width; along += grain_) {
        wet({patch.x + along, patch.y + beyond});
        wet({patch.x + beyond, patch.y + along});
      }
      if (steps == Steps::straight) continue;
      wet({patch.x - 1, patch.y + beyond});
      wet({patch.x + patch.width, patch.y + beyond});
    }
  }

  const Game& game_;
  const Stage& stage_;
  Box area_;
  int grain_;                  // the size of the smallest patch
  std::vector<bool> flooded_;  // by a patch's top left
  std::queue<Box> shore_;
};

}  // namespace

bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps) {
  Flood flood(game, stage);
  return flood.open(from) && flood.open(to) && !flood.joins(from, to, steps);
}

}  // namespace hbx
