// Finds the difference that `hbx minimize` starts from, also in real play, which no rig can place as it is.
#pragma once

#include "fuzz/campaign/executor.hpp"

namespace hbx {

// Gives a confirmed counterexample, or nothing if the sources agree on the whole case. Of a run in a real
// level it gives a short excerpt where one will do. If a source cannot play the run, the trace's figures show
// where to look, and it is an Error if no excerpt differs.
std::optional<Counterexample> isolate_difference(const Trace& trace, DiffExecutor& executor);

}  // namespace hbx
