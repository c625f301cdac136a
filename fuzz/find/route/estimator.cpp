#include "fuzz/find/route/estimator.hpp"

#include <cmath>

namespace hbx {

Estimator::Estimator(const Case& start, const Goal& goal, const Restrictions& restrictions)
    : mobility_(measure_mobility(start)), distances_(start, goal, restrictions, mobility_) {
  for (const Condition& condition : goal.conditions()) {
    const auto place = static_cast<std::size_t>(condition.field - start.game->fields.data());
    if (place >= 2)
      demands_.push_back({condition.field, goal.interval_of(*condition.field), mobility_.rates[place]});
  }
}

float Estimator::frames_left(const AnyState& state, double x, double y, double dx, float speed_weight) const {
  const auto [flight, slope] = distances_.at(x, y);
  const auto speed = static_cast<float>(slope > 0 ? -dx : dx);
  float frames =
      flight + speed_weight * (travel_frames(flight * static_cast<float>(mobility_.across), speed) - flight);
  for (const auto& [field, wanted, rate] : demands_)
    frames = std::max(frames, static_cast<float>(wanted.distance_to(field->get(state)) / rate));
  return frames;
}

// He gains speed evenly up to his top speed. If he is faster than that, he loses the excess in the same way.
float Estimator::travel_frames(float distance, float speed) const {
  const auto top = static_cast<float>(mobility_.across);
  const auto gain = static_cast<float>(mobility_.acceleration);
  const float shortfall = top - speed;
  const float ramp_distance = std::abs(shortfall) * (top + speed) / (2 * gain);
  if (distance >= ramp_distance) return (distance + shortfall * std::abs(shortfall) / (2 * gain)) / top;
  const float change = shortfall > 0 ? gain : -gain;
  return (std::sqrt(speed * speed + 2 * change * distance) - speed) / change;
}

}  // namespace hbx
