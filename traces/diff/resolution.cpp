#include "traces/diff/resolution.hpp"

#include <set>

namespace hbx {
namespace {

bool is_in_steps_of(const Frames& run, std::size_t channel, double step) {
  bool any_figure = false;
  for (std::size_t row = 0; row < run.rows(); ++row) {
    const double figure = run.at(row, channel);
    if (std::isfinite(figure) && !is_multiple(figure, step)) return false;
    any_figure = any_figure || std::islessgreater(figure, 0.0);
  }
  return any_figure;
}

bool is_finer_than(const Frames& run, std::size_t channel, double step) {
  constexpr std::size_t fewest_frames = 4;
  constexpr std::size_t fewest_fractions = 2;
  constexpr double parts = 1 << 16;  // A finer fraction of a step is the noise of floating point.
  std::size_t frames = 0;
  std::set<double> fractions;
  for (std::size_t row = 0; row < run.rows(); ++row) {
    const double steps = std::round(run.at(row, channel) / step * parts) / parts;
    if (!std::isfinite(steps) || is_multiple(steps, 1)) continue;
    fractions.insert(steps - std::floor(steps));
    if (++frames >= fewest_frames && fractions.size() >= fewest_fractions) return true;
  }
  return false;
}

}  // namespace

double log_resolution(const Frames& log, std::size_t channel, const Frames& other,
                      std::size_t other_channel) {
  if (!log.from_log()) return 0;
  const double unit = log.units[channel];
  // Only a power of two divides a figure exactly.
  if (unit != std::exp2(std::logb(unit))) return 0;
  for (const double step : {unit, unit / 16}) {
    if (is_in_steps_of(log, channel, step)) return is_finer_than(other, other_channel, step) ? step : 0;
  }
  return 0;
}

}  // namespace hbx
