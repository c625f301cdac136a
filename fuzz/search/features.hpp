// The features of a frame, and what each is worth when it is new. A feature is a context (a field at some
// value or on a threshold, a test point at a tile's edge, a press, another rule on this frame or the last),
// by itself or with a rule that fires in it.
#pragma once

#include <cstdint>
#include <vector>

#include "fuzz/search/perturber.hpp"

namespace hbx {

// These are the scores from which a frame counts as having found a new rule, or something notable.
namespace worth {
constexpr u32 new_rule = 4096;
constexpr u32 notable = 32;
}  // namespace worth

// The frame before the one that is scored.
struct PreviousFrame {
  RuleSet fired{};
  Pad pad{};
};

class Features {
 public:
  // After round 0, each round adds contexts of its own, so that a search which has run dry can go on.
  Features(const Game& game, std::uint64_t round);

  // Makes this playback the one whose steps are scored.
  void follow(const Playback& playback, int player);
  RuleSet step(Playback& playback, Pad pad);

  // Gives the score for what was new on the last step, which from now on counts as seen. With `skip_repeats`,
  // a field is not perturbed if it has been on a like frame.
  u32 score(const Playback& playback, const PreviousFrame& previous, bool skip_repeats);

  // `undo` forgets all that has been seen since the last `commit`.
  void commit();
  void undo();

 private:
  // This gives the score for a new context, and for each further rule that fires in a known one.
  struct Worth {
    u32 alone;
    u32 with_rule;
  };

  // A tracked field's value is read from the state's bytes, which is quicker than through a figure.
  struct TrackedField {
    const Field* field;
    std::size_t bytes;
    bool flag;  // it has so few values that each is a branch of its own
    u32 values_seen = 0;
    bool changed = false;  // on the last frame scored
    u32 bits = 0;
    std::int64_t bucket = 0;
  };

  void read_all(const AnyState& state);
  u32 score_rules(const RuleSet& earlier);
  u32 score_presses(Pad last);
  u32 score_thresholds(bool skip_repeats, bool same_rules);
  u32 score_place(const Playback& playback);
  u32 score_values(const Playback& playback, bool same_rules);
  u32 score_points(const Playback& playback);
  u32 score_edges(const Playback& playback, bool skip_repeats);
  bool first_perturbation(std::uint64_t which, std::uint64_t value);
  u32 mark(std::uint64_t context, const RuleSet& rules, Worth worth);

  const Game& game_;
  const Field* touch_;
  Perturber perturber_;
  std::vector<TrackedField> tracked_;
  std::size_t partner_;        // the field that this round pairs with the rules; none in round 0
  std::vector<RuleSet> seen_;  // by a context's hash
  std::vector<std::pair<RuleSet*, RuleSet>> undo_;
  std::vector<bool> perturbed_;  // by the hash of a field, its value and the rules
  std::vector<std::size_t> undo_perturbed_;
  std::vector<u32*> undo_counts_;

  // These describe the last step.
  int unscored_steps_ = 0;
  Pad pad_;
  RuleSet fired_;
  RuleSet present_;  // those, and a stand-in for the context alone
  std::uint64_t pose_ = 0;
  std::uint64_t surroundings_ = 0;  // a hash of the tiles at his test points
  int x_ = 0;
  int y_ = 0;
};

// Says whether the player's box is within a few pixels of an object's, or would be if coordinates wrapped at
// 256.
bool near_an_object(const Playback& playback);

}  // namespace hbx
