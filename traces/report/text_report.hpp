// A verdict as text, with a mismatch on one screen.
#pragma once

#include <string>

#include "traces/diff/diff.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// Gives the verdict, and where the runs first differ. Further lines say what was left out, and give the
// notes.
std::string verdict_text(const TraceDiff& result, const Style& style);
// Gives the same after the trace's path.
std::string headline(const TraceDiff& result, const Style& style);
std::string text_report(const TraceDiff& result, const Style& style);

// Gives a figure as the game's raw integer, such as $FC.20, or a float as its bits. It is empty if the field
// cannot hold the figure.
std::string hex_text(double figure, const Field& field);

}  // namespace hbx
