#include "fuzz/find/spaces.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <vector>

namespace hbx {
namespace {

// A way is nearly straight if it is at most this many px longer than it would be with nothing in the way.
constexpr int straight_slack = 32;

int distance(Pixel one, Pixel other) { return std::abs(one.x - other.x) + std::abs(one.y - other.y); }

// Gives the stage's tiles that are within `margin` px of the box that two pixels span.
Box tiles_around(const Stage& stage, Pixel one, Pixel other, int margin) {
  const int left = std::clamp(stage.column_of(std::min(one.x, other.x) - margin), 0, stage.columns());
  const int right = std::clamp(stage.column_of(std::max(one.x, other.x) + margin) + 1, left, stage.columns());
  const int top = std::clamp(stage.row_of(std::min(one.y, other.y) - margin), 0, stage.rows());
  const int bottom = std::clamp(stage.row_of(std::max(one.y, other.y) + margin) + 1, top, stage.rows());
  const int tile = stage.tile();
  return {stage.origin_x() + left * tile, stage.origin_y() + top * tile, (right - left) * tile,
          (bottom - top) * tile};
}

// This is an A* search for an open way within an area of whole tiles. It takes a height-map tile a pixel at a
// time, and any other tile as one patch.
class WayFinder {
 public:
  WayFinder(const Game& game, const Stage& stage, const Box& area, Pixel goal)
      : game_(game),
        stage_(stage),
        area_(area),
        goal_(goal),
        grain_(stage.shapes().empty() ? stage.tile() : 1),
        visited_(static_cast<std::size_t>(area_.width / grain_) *
                 static_cast<std::size_t>(area_.height / grain_)) {}

  bool open(Pixel at) const { return area_.overlaps({at.x, at.y, 1, 1}) && !walled(game_, stage_, at); }

  bool finds_way(Pixel from, Steps steps, int longest) {
    for (offer(from, {from, 0, 0}); !frontier_.empty() && frontier_.top().least_total <= longest;) {
      const Way way = frontier_.top();
      frontier_.pop();
      const Box patch = patch_at(way.end);
      if (patch == patch_at(goal_)) return true;
      if (visited_[index(patch)]) continue;
      visited_[index(patch)] = true;
      extend(way, patch, steps);
    }
    return false;
  }

 private:
  struct Way {
    Pixel end;
    int length;
    int least_total;

    // The queue gives the greatest first: the most promising, and of those the one that has got furthest.
    bool operator<(const Way& other) const {
      return least_total != other.least_total ? least_total > other.least_total : length < other.length;
    }
  };

  Box patch_at(Pixel at) const {
    for (int layer = 0; layer < stage_.layers(); ++layer) {
      if (stage_.shape(stage_.at(at.x, at.y, layer)) != nullptr) return {at.x, at.y, 1, 1};
    }
    const int tile = stage_.tile();
    return {at.x - (at.x - area_.x) % tile, at.y - (at.y - area_.y) % tile, tile, tile};
  }

  std::size_t index(const Box& patch) const {
    return static_cast<std::size_t>((patch.y - area_.y) / grain_) *
               static_cast<std::size_t>(area_.width / grain_) +
           static_cast<std::size_t>((patch.x - area_.x) / grain_);
  }

  // The way goes on to the nearest pixel of the patch at `next`.
  void offer(Pixel next, const Way& way) {
    if (!open(next)) return;
    const Box patch = patch_at(next);
    if (visited_[index(patch)]) return;
    const Pixel end{std::clamp(way.end.x, patch.x, patch.x + patch.width - 1),
                    std::clamp(way.end.y, patch.y, patch.y + patch.height - 1)};
    const int length = way.length + distance(way.end, end);
    frontier_.push({end, length, length + distance(end, goal_)});
  }

  void extend(const Way& way, const Box& patch, Steps steps) {
    for (const int beyond : {-1, patch.width}) {
      for (int along = 0; along < patch.width; along += grain_) {
        offer({patch.x + along, patch.y + beyond}, way);
        offer({patch.x + beyond, patch.y + along}, way);
      }
      if (steps == Steps::straight) continue;
      offer({patch.x - 1, patch.y + beyond}, way);
      offer({patch.x + patch.width, patch.y + beyond}, way);
    }
  }

  const Game& game_;
  const Stage& stage_;
  Box area_;
  Pixel goal_;
  int grain_;                  // the size of the smallest patch
  std::vector<bool> visited_;  // by a patch's top left
  std::priority_queue<Way> frontier_;
};

}  // namespace

bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps,
                  std::optional<int> short_way) {
  const int longest = short_way ? std::max(*short_way, distance(from, to) + straight_slack) : INT32_MAX;
  const Box area =
      short_way ? tiles_around(stage, from, to, (longest - distance(from, to)) / 2) : stage.area();
  WayFinder finder(game, stage, area, to);
  return finder.open(from) && finder.open(to) && !finder.finds_way(from, steps, longest);
}

}  // namespace hbx
