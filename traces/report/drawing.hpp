// What the page's script needs to draw one trace, as JSON text.
#pragma once

#include <string>

#include "traces/diff/diff.hpp"
#include "traces/report/drawn_run.hpp"

namespace hbx {

// The most frames of a diff that are drawn: those around the first difference, or else the last.
constexpr std::size_t drawn_frames = 1800;

// The headline, without the trace's name.
std::string page_summary(const TraceDiff& result);

std::string drawing_of(const TraceDiff& result);
std::string drawing_of(const Illustration& illustration);

}  // namespace hbx
