// Compares files that may be bare logs.
#pragma once

#include "traces/diff/diff.hpp"
#include "traces/format/log_layout.hpp"

namespace hbx {

// A log takes its game and stage from the other side. The options describe both of two logs that have the
// same columns, and otherwise the first, unless only the second needs any.
TraceDiff diff_files(const std::string& path, Lines expected, Lines actual, const LogOptions& log_options,
                     const CompareOptions& options);

// Plays a log's inputs on the stage and from the start of a case, and compares the log with that.
TraceDiff diff_log(const std::string& path, Lines log, const Case& stage, Source& subject,
                   const LogOptions& log_options, const CompareOptions& options);

}  // namespace hbx
