// Novelty is the search's feedback. It scores a run of the model by the features that no earlier run had.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fuzz/search/features.hpp"

namespace hbx {

// A waypoint is a model some way into a case, with what scoring its next frame needs.
struct Waypoint {
  explicit Waypoint(const Case& setup) : playback(setup), player(setup.player) {}

  void play(std::span<const Pad> inputs) {
    for (const Pad pad : inputs) previous = {playback.step(pad), pad};
  }

  Playback playback;
  int player;
  PreviousFrame previous;
};

class Novelty {
 public:
  Novelty(const Game& game, std::uint64_t round) : features_(game, round) {}

  // Plays the case on the model, and marks its features as seen. Returns a score per input: 0 if the frame
  // had nothing new, and more the broader the kind of feature and the rarer the rules.
  const std::vector<u32>& explore(const Case& setup);
  // Gives the score of playing these inputs from here, and leaves their features unseen.
  u32 peek(Waypoint from, std::span<const Pad> inputs);

  // Gives the same score. The features count as seen only if it is at least `least`.
  u32 claim(Waypoint from, std::span<const Pad> inputs, u32 least);

  // This measures the work done so far.
  std::uint64_t frames_scored() const { return frames_scored_; }

 private:
  u32 score(Waypoint& from, std::span<const Pad> inputs, bool skip_repeats);

  u32 rarity(const RuleSet& fired);

  Features features_;
  std::array<std::uint64_t, RuleSet::capacity> firings_{};  // on the frames explored
  std::vector<u32> paths_;  // hashes of the runs explored, up to each of their frames
  std::vector<u32> scores_;
  std::uint64_t frames_scored_ = 0;
};

}  // namespace hbx
