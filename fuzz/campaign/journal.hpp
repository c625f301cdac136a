// A job's bookkeeping in the campaign's folder: its run log and the corpus.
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

  RunLog& log() { return log_; }
  Tally& tally() { return log_.tally; }
  // Brings the log's spectrum up to date, and gives it.
  Spectrum& spectrum();

  // Counts a case that was checked, given the rules of each of its frames.
  void count(std::uint64_t frames, const std::vector<RuleSet>& rules);

  // The corpus has a case from rest for each rule, so that a later run starts where this one got to.
  const std::vector<Case>& corpus() const { return corpus_; }
  void offer(const Case& setup);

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
  // These behaviours need not be looked up in the log again. No slot begins with a hash that belongs in it.
  std::array<std::uint32_t, 4096> noted_{1};
  std::vector<Case> corpus_;
  RuleSet in_corpus_;
};

}  // namespace hbx
