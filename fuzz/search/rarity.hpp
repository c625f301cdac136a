// A finding is named after the rarest rule that had a part in it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/game.hpp"

namespace hbx {

// A rule's name without -left or -right, since mirrored rules are one cause.
std::string folded_name(const std::string& rule);
// Each once, in order of name.
std::vector<std::string> folded_names(const Game& game, const RuleSet& fired);

class Rarity {
 public:
  // Counts how often each of the game's rules fires in a fixed sample of play.
  void sample(const Game& game, int cases);
  bool sampled() const { return !counts_.empty(); }

  // Of some folded names, at least one.
  std::string rarest(const std::vector<std::string>& rules) const;

 private:
  std::map<std::string, std::uint64_t> counts_;
};

}  // namespace hbx
