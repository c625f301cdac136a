// Compares two files, either of which may be a bare log.
#pragma once

#include "traces/diff/diff.hpp"
#include "traces/format/log_layout.hpp"

namespace hbx {

// A log takes its game and stage from the other side, and only the frames that both have are compared: the
// verdict's notes say which. Of two logs, the options describe the first, unless only that one is OpenGGF's.
TraceDiff diff_files(const std::string& path, Lines expected, Lines actual, const LogOptions& log_options,
                     const CompareOptions& options);

}  // namespace hbx
