// What each of a model's rules does to a speed, and what another source does in the same situation.
#pragma once

#include <string>
#include <vector>

#include "traces/diff/track.hpp"

namespace hbx::movement {

struct RunPair {
  const Run* expected;
  const Run* actual;
};

// A rule that changes a speed by different amounts, such as gravity after a walk and after a run, has one of
// these for each.
struct RuleChange {
  std::string rule;
  std::string channel;
  std::string when;  // This says in words what else was so on those frames.
  bool lasting;      // The change is made frame after frame, as by gravity, and not once, as by a jump.
  double expected;   // These two are the usual change in one frame, in the channel's units.
  double actual;
  int frames;
};

// The track's game lends its model, which says what situation each frame is. The worst change comes first.
std::vector<RuleChange> rule_changes(const Track& track, const Game& modelled,
                                     const std::vector<RunPair>& pairs);

}  // namespace hbx::movement
