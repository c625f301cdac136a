// What is new about a frame. A feature is a rule firing in a context: beside or after another rule, with a
// field at some value, with some buttons held, with a test point at a tile's edge.
#pragma once

#include <cstdint>
#include <vector>

#include "model/playback.hpp"

namespace hbx {

class Novelty {
 public:
  // Each `round` draws its contexts a little differently, so that a search which has run dry can go on.
  Novelty(const Game& game, std::uint64_t round);

  // Plays the case on the model, and marks its features as seen. Returns a score per input: 0 if the frame
  // had nothing new, and more the rarer the kind of feature.
  const std::vector<u32>& explore(const Case& setup);

 private:
  u32 mark(std::uint64_t context, const RuleSet& fired);
  u32 mark_rules(const RuleSet& fired, const RuleSet& before);
  u32 mark_points(const Playback& player, const RuleSet& fired);
  void read_contexts(const Playback& player, std::vector<std::uint64_t>& contexts) const;

  const Game& game_;
  std::uint64_t round_;
  std::vector<RuleSet> seen_;  // by a context's hash
  std::vector<u32> scores_;
  std::vector<std::uint64_t> before_;
  std::vector<std::uint64_t> after_;
};

}  // namespace hbx
