// A drawing is the JSON text from which the page's script draws one trace.
#pragma once

#include <string>

#include "traces/diff/diff.hpp"
#include "traces/report/drawn_run.hpp"

namespace hbx {

// At most this many frames of a diff are drawn: those around the first difference, or else the last.
constexpr std::size_t drawn_frames = 1800;

// Gives the verdict's headline, without the trace's name.
std::string page_summary(const TraceDiff& result);

std::string drawing_of(const TraceDiff& result);
std::string drawing_of(const Illustration& illustration);

}  // namespace hbx
