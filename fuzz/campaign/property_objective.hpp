// The objective of `hbx fuzz --find clip` and `--find stuck`. It explores stage after stage on the model, or
// one start again and again, and turns what it sees into minimised findings that the subject confirms.
#pragma once

#include "fuzz/campaign/fuzzer.hpp"
#include "fuzz/find/query.hpp"

namespace hbx {

// Runs one job. Throws Error.
void fuzz_property(const Campaign& campaign, const Query& query, Source& subject, Job& job);

}  // namespace hbx
