#include "fuzz/properties/spaces.hpp"

#include <array>
#include <queue>
#include <span>
#include <vector>

namespace hbx {

bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps) {
  const Box area = stage.area();
  const auto open = [&](Pixel at) {
    return area.overlaps({at.x, at.y, 1, 1}) && !game.solid_at(stage, at.x, at.y);
  };
  if (!open(from) || !open(to)) return false;

  // Without height maps a tile is all alike, and the flood takes it in one step.
  const int grain = stage.shapes().empty() ? stage.tile() : 1;
  const auto width = static_cast<std::size_t>(area.width / grain);
  const auto index = [&](Pixel at) {
    return static_cast<std::size_t>((at.y - area.y) / grain) * width +
           static_cast<std::size_t>((at.x - area.x) / grain);
  };
  std::vector<bool> flooded(width * static_cast<std::size_t>(area.height / grain));
  flooded[index(from)] = true;
  const std::size_t goal = index(to);
  static constexpr std::array<Pixel, 8> around{
      {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  std::queue<Pixel> shore;
  for (shore.push(from); !shore.empty() && !flooded[goal]; shore.pop()) {
    const auto [x, y] = shore.front();
    for (const Pixel step : std::span(around).first(steps == Steps::straight ? 4 : 8)) {
      const Pixel next{x + step.x * grain, y + step.y * grain};
      if (!open(next) || flooded[index(next)]) continue;
      flooded[index(next)] = true;
      shore.push(next);
    }
  }
  return !flooded[goal];
}

}  // namespace hbx
