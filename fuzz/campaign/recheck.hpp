// Whether a filed trace still shows its fault. `fuzz`, `minimize` and `report` all ask this one function.
#pragma once

#include <string>

#include "traces/diff/comparison.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

struct Recheck {
  Verdict verdict;  // A finding is fixed only if this is `same`.
  std::string doubt{};
};

// Plays the trace on a freshly started subject. An error of the subject's is a doubt, and is not thrown.
Recheck recheck(const Trace& finding, Source& subject, const CompareOptions& options);

}  // namespace hbx
