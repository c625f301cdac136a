// The differential executor plays one case after another on two sources, and compares the runs.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/campaign/causes.hpp"
#include "fuzz/minimize/minimize.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {

// A counterexample is a case on which the two sources differ. It ends on the first frame that does.
struct Counterexample {
  Trace reference;
  Frames actual;  // These are the subject's.
  Difference first;
  RuleNames fired{};   // These fired on the differing frame, on either side.
  std::string rule{};  // This is the one that the cause is named after, and is empty if none fired.
  std::string cause{};
  std::string symptom{};  // This is a hash of which channels differ, and by how much the first does.

  std::vector<std::string> channels{};  // These differ on that frame.
  bool whole_state = false;             // Whether every field of the game was compared.
  bool one_sided =
      false;  // Whether both sides are models and only one fired the rule, which settles the cause.

  const Case& setup() const { return reference.setup; }
};

// This is thrown when a source plays one case in two ways.
class Unrepeatable : public Trouble {
 public:
  using Trouble::Trouble;
};

class DiffExecutor {
 public:
  struct Result {
    std::size_t frames = 0;        // that were compared
    std::vector<RuleSet> fired{};  // by the guide on each frame, up to the first that differs
    std::optional<Counterexample> counterexample{};
  };

  DiffExecutor(const Game& game, Source& subject, Source& reference, CompareOptions options = {});

  const Game& game() const { return game_; }
  // The guide is the model whose rules steer the search and name causes. It is the subject if that is a
  // model, or else the reference if that is one, or else the game's own.
  const Game& guide() const { return *guide_.info().game; }
  Source& subject() const { return subject_.real; }
  Source& reference() const { return reference_.real; }
  const CompareOptions& options() const { return options_; }

  // Whether a state of the guide means the same to both sources.
  bool can_inject() const;
  // Whether the last case was compared on more than the usual columns.
  bool saw_hidden_state() const { return saw_hidden_state_; }
  int frame_cost() const;
  double reference_seconds() const { return reference_time_.count(); }
  // Where a source has a fast stand-in, this sets the frames that each of the two has played, by name.
  void count_frames_played(std::map<std::string, std::uint64_t>& played) const;

  void drop_stand_ins() {
    subject_.fast.reset();
    reference_.fast.reset();
  }

  // Says which cases will be checked next, in order.
  void prefetch(std::span<const Case* const> cases);
  // Plays the case on the fast stand-ins, where the sources have them. What they show is no evidence.
  // Throws Trouble, and Error if the runs cannot be judged.
  Result check(const Case& setup);
  // Plays the case on the sources themselves, from a fresh start, and makes sure that they repeat.
  std::optional<Counterexample> confirm(const Case& setup);
  // Confirms what `check` saw. Only a stand-in's mistake gives nothing: a source that now plays the case in
  // another way is Unrepeatable.
  std::optional<Counterexample> reproduce(const Counterexample& seen);

  // Gives the smallest confirmed case whose first difference is in the same channel, on a frame that fires
  // the same rule.
  Counterexample minimize(const Counterexample& confirmed, const ShouldStop& should_stop = {});
  // Goes on to drop the rules that only happened to fire, the telling one too, while the symptom stays.
  Counterexample shed_rules(const Counterexample& small);

  // This is told when a stand-in has made too many mistakes, and is dropped.
  std::function<void(const std::string&)> announce;

 private:
  struct Side {
    Source& real;
    std::unique_ptr<Source> fast;
  };

  Source& checker(const Side& side) const { return side.fast && trusts_stand_ins() ? *side.fast : side.real; }
  bool trusts_stand_ins() const;
  void blame_stand_ins(const Case& setup, const std::string& mistake);
  Result execute(const Case& setup, Source& subject, Source& reference);
  void require_repeat(const Source& source, const Frames& before, const Frames& after) const;
  void name_cause(Counterexample& found, const std::vector<RuleSet>& guided) const;
  Counterexample reduce(const Counterexample& confirmed, const std::string& needed_rule,
                        const std::function<bool(const Counterexample&)>& is_alike,
                        const ShouldStop& should_stop);
  std::size_t hopeful_frames(const Case& setup, const std::string& rule) const;

  const Game& game_;
  Side subject_;
  Side reference_;
  CompareOptions options_;
  ModelSource guide_;
  Detail detail_;
  bool saw_hidden_state_ = false;
  int stand_in_mistakes_ = 0;
  std::chrono::duration<double> reference_time_{0};
};

}  // namespace hbx
