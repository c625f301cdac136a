// What is new about a frame. A feature is a context (a field at some value, a test point at a tile's edge,
// some buttons, another rule on this frame or the last), by itself or with a rule that fires in it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/playback.hpp"

namespace hbx {

class Novelty {
 public:
  // After round 0, each round adds contexts of its own, so that a search which has run dry can go on.
  Novelty(const Game& game, std::uint64_t round);

  // Plays the case on the model, and marks its features as seen. Returns a score per input: 0 if the frame
  // had nothing new, and more the broader the kind of feature.
  const std::vector<u32>& explore(const Case& setup);

  // The score of playing these inputs from here. Their features count as seen only if it is at least `least`.
  u32 claim(Playback player, RuleSet earlier, std::span<const Pad> inputs, u32 least);

 private:
  // What a new context is worth, and what a further rule in a known one is.
  struct Worth {
    u32 alone;
    u32 with_rule;
  };

  // A state field, read without going through a figure.
  struct Gauge {
    const Field* field;
    std::size_t bytes;
    u32 bits = 0;
    std::int64_t bucket = 0;
  };

  void read_all(const Playback& player);
  u32 score_frame(const Playback& player, Pad pad, RuleSet fired, const RuleSet& earlier, bool continued);
  u32 score_values(const Playback& player, const RuleSet& fired, bool same_rules);
  u32 score_points(const Playback& player, const RuleSet& fired);
  u32 mark(std::uint64_t context, const RuleSet& fired, Worth worth);

  const Game& game_;
  std::vector<Gauge> gauges_;
  std::size_t partner_;  // the gauge that this round pairs with the rules; none in round 0
  int x_ = 0;
  int y_ = 0;
  std::vector<RuleSet> seen_;  // by a context's hash
  std::vector<std::pair<RuleSet*, RuleSet>> undo_;
  std::vector<u32> paths_;  // hashes of the runs explored, up to each of their frames
  std::vector<u32> scores_;
};

}  // namespace hbx
