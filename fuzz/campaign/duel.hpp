// Two sources, compared on one case after another, and the cause that each difference is put down to.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/generate/generator.hpp"
#include "fuzz/search/rarity.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {

struct Mismatch {
  Trace reference;  // up to the first difference
  Difference first;
  std::vector<std::string> fired{};  // on that frame, by either side, with left and right folded together
  // The rarest of those. Between two models it is one that
  // only one of them fired, if there is such a rule.
  std::string rule{};
  std::string cause{};    // the rule, and the channel too unless the rule alone tells the two apart
  std::string symptom{};  // a hash of which channels differ, and by how much the first does
};

class Duel {
 public:
  // The guide is the model whose rules steer the search and name causes: the subject if it is a model, else
  // the reference if it is one, else the game's own.
  Duel(const Game& game, Source& subject, Source& reference, CompareOptions options = {});

  const Game& game() const { return game_; }
  const Game& guide() const { return *guide_.info().game; }
  Source& subject() const { return subject_; }
  Source& reference() const { return reference_; }
  const CompareOptions& options() const { return options_; }

  // Whether a state of the guide means the same to both sources.
  bool can_inject() const;
  // Whether the last case was compared on more than the usual columns.
  bool saw_hidden_state() const { return saw_hidden_state_; }
  int frame_cost() const;
  double reference_seconds() const { return reference_time_.count(); }

  // Throws Trouble, and Error if the two have nothing to compare.
  std::optional<Mismatch> judge(const Case& setup);
  // The same from a fresh start of both sources.
  std::optional<Mismatch> confirm(const Case& setup);

  // The smallest case found whose first difference is in the same channel, on a frame that fires the same
  // rule. The guide discards candidates that never fire it. `give_up` ends the search early.
  Mismatch minimize(const Mismatch& mismatch, const std::function<bool()>& give_up = {});

  // Told the guide's rules on each frame of each case judged.
  std::function<void(const std::vector<RuleSet>&)> on_checked;

 private:
  void name_cause(Mismatch& mismatch, const Frames& actual, const std::vector<RuleSet>& guided);
  std::size_t hopeful_frames(const Case& setup, const std::string& rule) const;

  const Game& game_;
  Source& subject_;
  Source& reference_;
  CompareOptions options_;
  ModelSource guide_;
  Detail detail_;
  bool saw_hidden_state_ = false;
  std::chrono::duration<double> reference_time_{0};
  Rarity rarity_;
};

}  // namespace hbx
