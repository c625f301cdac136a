// One job of `hbx fuzz --find`: explores stage after stage on the model, and turns sightings into minimised
// findings that the subject confirms.
#pragma once

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/jobs.hpp"
#include "fuzz/find/property.hpp"
#include "fuzz/generate/generator.hpp"
#include "traces/diff/comparison.hpp"

namespace hbx {

struct Quest {
  const Game& game;
  Property property;
  Source& subject;
  CompareOptions options;  // for how closely the subject must follow the model

  // Whether a filed trace counts: it is of this property, the model still shows that, and if the subject is
  // not the model, it is the subject's own.
  bool stands(const Trace& finding) const;
  // Returns when the job's budget is spent. Throws Error.
  void run(const Folder& folder, Terrain terrain, std::uint64_t seed, Job& job) const;
};

}  // namespace hbx
