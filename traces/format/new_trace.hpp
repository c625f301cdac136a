// Adds a trace to a folder that other processes may be adding to.
#pragma once

#include <functional>
#include <string>

#include "traces/format/trace.hpp"

namespace hbx {

// Writes the trace under the first of name(1), name(2) and so on that is not taken, and returns that
// name. No file is ever replaced. Throws Error.
std::string write_new_trace(const std::string& folder, const std::function<std::string(std::size_t)>& name,
                            const Trace& trace);

}  // namespace hbx
