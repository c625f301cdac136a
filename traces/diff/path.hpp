// What can be told of a run from its positions.
#pragma once

#include <functional>
#include <optional>

#include "traces/diff/track.hpp"

namespace hbx::movement {

// A figure as a function of the frame.
using Series = std::function<double(int)>;

// The first frame from `first` to `last` on which a figure is at its greatest.
int peak_frame(int first, int last, const Series& figure);
double peak(int first, int last, const Series& figure);
std::optional<int> first_frame(int first, int last, const std::function<bool(int)>& holds);

// Games that move by whole pixels, or whose speed hunts about its limit, repeat a pattern of steps.
struct Cycle {
  int frames;
  double speed;  // The mean step.
};

// The shortest pattern that the steps repeat over the `frames` frames up to `last`.
std::optional<Cycle> cycle_of(const Series& step, int last, int frames);

// The last frame on which x changes, or `from`. There is none if he is still moving when the run ends.
std::optional<int> stopping_frame(const Run& run, int from);

// Says whether he rises by several pixels at any time after this frame.
bool jumps_after(const Run& run, int frame);

// A jump that comes down to the height at which it began.
struct Flight {
  int start;  // This is the frame before the press.
  int apex;
  int landing;

  int frames() const { return landing - start; }
};

std::optional<Flight> flight_of(const Run& run, int start);

}  // namespace hbx::movement
