// A mismatch on one screen.
#pragma once

#include <string>

#include "traces/diff/diff.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// One line: that the trace matches, or where it first differs and by what.
std::string headline(const TraceDiff& result, const Style& style);
std::string text_report(const TraceDiff& result, const Style& style);

// A figure as the game's raw integer, such as $FC.20; a float as its bits. Empty if it is no value of the
// field.
std::string hex_text(double figure, const Field& field);

}  // namespace hbx
