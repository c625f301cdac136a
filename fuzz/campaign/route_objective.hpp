// The objective of `hbx fuzz --find route`. It runs ever wider beam searches for a route that is shorter than
// the best one filed, and files each that the subject confirms.
#pragma once

#include "fuzz/campaign/fuzzer.hpp"
#include "fuzz/find/query.hpp"

namespace hbx {

struct RouteResources {
  int threads;
  std::size_t memory;  // in bytes, for the beam
};

// Runs the campaign's only job, whose threads share one beam. Throws Error.
void fuzz_route(const Campaign& campaign, const Query& query, const RouteResources& resources,
                Source& subject, Job& job);

// Says how a route of this many frames compares with the way of the trace that the query starts from.
std::string saving_text(const Query& query, std::size_t frames);

}  // namespace hbx
