// Searches one stage by branching. It keeps a snapshot of each new situation, and plays short bursts of
// random input from them, most often from those in which the player is deep in the tiles.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "fuzz/find/property.hpp"
#include "fuzz/find/restrictions.hpp"
#include "model/random.hpp"

namespace hbx {

class Explorer {
 public:
  struct Limits {
    std::size_t longest_run = 1200;  // No snapshot is kept from this frame on.
    std::size_t frames =
        100'000;  // It plays this many, or three times that once his centre has been in solid.
  };

  // The property must outlive the explorer.
  Explorer(Case start, const Property& property, Restrictions restrictions, const Limits& limits);

  // Plays one burst. If it shows the property, returns that and the whole case from the start.
  std::optional<std::pair<Violation, Case>> burst(Random& random);
  const std::vector<RuleSet>& fired() const { return fired_; }  // on each frame of the last burst

  // Whether a new explorer is now the better bet.
  bool spent() const;

 private:
  struct Snapshot {
    WatchedRun run;
    const Snapshot* parent = nullptr;
    std::size_t first_input = 0;  // in inputs_: where the way from the parent begins
    int bursts = 0;
  };

  Snapshot& pick(Random& random);
  std::vector<Pad> script_from(const Snapshot& from, Random& random) const;
  bool is_new(const WatchedRun& run, Pixel before, const RuleSet& fired);
  void keep(const Snapshot& snapshot);
  Case case_to(const Snapshot& last) const;

  Case start_;
  const Property& property_;
  Restrictions restrictions_;
  Limits limits_;
  std::deque<Snapshot> snapshots_;
  std::array<std::vector<Snapshot*>, 5> by_depth_;
  std::vector<Pad> inputs_;
  std::vector<bool> seen_;  // by a situation's hash
  std::vector<RuleSet> fired_;
  std::size_t frames_ = 0;
  int violations_ = 0;
};

}  // namespace hbx
