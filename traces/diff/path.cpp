#include "traces/diff/path.hpp"

#include <algorithm>
#include <cmath>

namespace hbx::movement {
namespace {

// Positions in float32 are this coarse at the far end of a track.
constexpr double position_noise = 0.0005;

}  // namespace

int peak_frame(int first, int last, const Series& figure) {
  int best = first;
  for (int frame = first + 1; frame <= last; ++frame) {
    if (figure(frame) > figure(best)) best = frame;
  }
  return best;
}

double peak(int first, int last, const Series& figure) { return figure(peak_frame(first, last, figure)); }

std::optional<int> first_frame(int first, int last, const std::function<bool(int)>& holds) {
  for (int frame = first; frame <= last; ++frame) {
    if (holds(frame)) return frame;
  }
  return std::nullopt;
}

std::optional<Cycle> cycle_of(const Series& step, int last, int frames) {
  const int first = last - frames + 1;
  for (int period = 1; period <= frames / 2; ++period) {
    const auto breaks = [&](int frame) {
      return std::abs(step(frame) - step(frame - period)) > position_noise;
    };
    if (first_frame(first + period, last, breaks)) continue;
    const int whole_cycles = frames / period * period;
    double distance = 0;
    for (int frame = last - whole_cycles + 1; frame <= last; ++frame) distance += step(frame);
    return Cycle{period, distance / whole_cycles};
  }
  return std::nullopt;
}

std::optional<int> stopping_frame(const Run& run, int from) {
  constexpr int frames_at_rest = 4;
  int frame = run.last();
  while (frame > from && std::abs(run.dx(frame)) < position_noise) --frame;
  return frame + frames_at_rest <= run.last() ? std::optional(frame) : std::nullopt;
}

// Sonic's centre rises 5 px as he uncurls, which is no jump.
bool jumps_after(const Run& run, int frame) {
  constexpr double least_rise = 6;
  double lowest = run.y(frame);
  for (int later = frame + 1; later <= run.last(); ++later) {
    lowest = std::max(lowest, run.y(later));
    if (run.y(later) < lowest - least_rise) return true;
  }
  return false;
}

// Some games keep y's fraction on the ground, so heights within a pixel count as the same.
std::optional<Flight> flight_of(const Run& run, int start) {
  const double ground = run.y(start);
  int apex = start;
  for (int frame = start + 1; frame < run.last(); ++frame) {
    if (run.y(frame) < run.y(apex)) apex = frame;
    const bool came_back = run.y(apex) <= ground - 1 && run.y(frame) > ground - 1;
    if (came_back && run.y(frame) < ground + 1 && run.y(frame + 1) < ground + 1)
      return Flight{start, apex, frame};
  }
  return std::nullopt;
}

}  // namespace hbx::movement
