// One job of `hbx fuzz --against`: plays what the scheduler picks on two sources, and turns differences into
// confirmed, minimised findings.
#pragma once

#include "fuzz/campaign/duel.hpp"
#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/jobs.hpp"
#include "fuzz/search/scheduler.hpp"

namespace hbx {

// The case from rest that leads up to a difference seen in a probe.
Case whole_case(const Probe& probe, const Mismatch& seen, const Game& game);

// Returns when the job's budget is spent. Throws Error.
void hunt_differences(Duel& duel, const Folder& folder, Terrain terrain, std::uint64_t seed, Job& job);

// Whether the subject differs from a filed trace.
bool still_differs(const Trace& finding, Source& subject, const CompareOptions& options);

// The reference's trace, with notes on what it shows.
Trace finding_trace(const Mismatch& mismatch, const Duel& duel);

}  // namespace hbx
