// A job's bookkeeping in the campaign's folder: its run log, the corpus, and the cases that gave trouble.
#pragma once

#include <array>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/run_log.hpp"
#include "traces/support/child.hpp"

namespace hbx {

class Journal {
 public:
  // `guide` is the model whose rules are counted.
  Journal(const Folder& folder, const Game& guide, RunLog log);

  const Folder& folder() const { return folder_; }
  RunLog& log() { return log_; }
  Tally& tally() { return log_.tally; }

  // The rules of each frame of a case that was checked.
  void count(const std::vector<RuleSet>& frames);

  // The corpus has a case from rest for each rule, so that a later run starts where this one got to.
  const std::vector<Case>& corpus() const { return corpus_; }
  void offer(const Case& setup);

  // Keeps the first few of each kind, to be looked at.
  void keep(const char* part, const std::string& label, const Trace& trace) const;

  // Writes the run log if it is due, or `now`.
  void save(Seconds elapsed, bool now = false);

 private:
  RuleSet rules_of(const Case& setup) const;

  const Folder& folder_;
  const Game& guide_;
  RunLog log_;
  std::string log_path_;
  Seconds saved_{0};
  std::array<std::uint64_t, RuleSet::capacity> rule_frames_{};
  std::array<std::uint32_t, RuleSet::capacity> name_hashes_{};
  std::vector<Case> corpus_;
  RuleSet in_corpus_;
};

}  // namespace hbx
