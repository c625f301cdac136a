// Tries the usual causes of a mismatch that is no fault of the physics: a shift in time, lag rows, other
// units.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "traces/diff/diff.hpp"

namespace hbx {

// Plays a changed case on the subject. It is empty where the other side is a recording.
using Replay = std::function<Frames(const Case&)>;

std::vector<std::string> hints_for(const TraceDiff& result, const CompareOptions& options,
                                   const Replay& replay);

}  // namespace hbx
