// A script in an emulator often logs whole pixels, or whole 16ths, of a figure that the game keeps more
// finely.
#pragma once

#include <cmath>

#include "traces/format/trace.hpp"

namespace hbx {

inline bool is_multiple(double figure, double step) { return std::floor(figure / step) * step == figure; }

// Gives the step in which a log has a channel, if the other run plainly has it finer, and otherwise 0. One
// stray figure or a constant offset on the other side is a difference, and no sign of a finer resolution.
double log_resolution(const Frames& log, std::size_t channel, const Frames& other, std::size_t other_channel);

}  // namespace hbx
