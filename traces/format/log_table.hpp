// Tells a bare log from a trace, and finds where its table begins.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "traces/format/header.hpp"
#include "traces/format/table.hpp"

namespace hbx {

// Gives the `key: value` lines at the head of a text, however a spreadsheet or an accident has left their
// `#`.
std::vector<HeaderLine> header_keys(std::string_view text);
// Says whether a text has no part of an hbx header. A trace with a damaged header is not bare.
bool is_bare(std::string_view text);

// Reads up to the first row of a log's table. The columns are named by the first line that has one of
// `names`, frame, input, x, y, vx or vy, or else by the line above the first row of numbers, or else by their
// places. Throws Error, as "FILE:LINE: cause", if there is no table.
Table find_log_table(Lines& lines, std::vector<std::string> names);

// Reads a hexadecimal number such as 1F, -$0C or $28.A0. The 0x or $ may be left out unless it
// `needs_prefix`.
std::optional<double> parse_hex(std::string_view text, bool needs_prefix);

}  // namespace hbx
