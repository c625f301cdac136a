// Searches a model for the fewest frames to a goal. A pass advances a beam of states one frame at a time, and
// ends on the first frame on which one of them meets the goal. A wider beam takes longer and misses less.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "fuzz/find/route/estimator.hpp"
#include "fuzz/find/route/input_pruner.hpp"
#include "fuzz/find/route/selection.hpp"

namespace hbx {

struct SearchEffort {
  std::uint64_t frames = 0;  // that the model has played
  std::uint64_t states = 0;  // that were new to their pass
};

class BeamSearch {
 public:
  // No pass may be longer than this.
  static constexpr std::size_t longest_route = 36'000;

  struct Pass {
    std::size_t width;
    std::size_t most_frames;
    Ranking ranking = broad_ranking;
    std::vector<Hazard> hazards{};  // beyond those of the restrictions
    std::vector<Pad> prefix{};      // The route must begin with these, whatever the hazards.
    std::uint64_t seed = 0;         // for breaking ties
  };
  enum class Ending : u8 { arrived, out_of_frames, out_of_states, stopped };
  struct Outcome {
    Ending ending;
    bool dropped_states;  // for lack of room, so that a wider beam might do better
    std::vector<Pad> route{};
  };

  // The case's inputs are not read.
  BeamSearch(Case start, Goal goal, Restrictions restrictions, int threads);

  // A first guess at the length of the route.
  std::size_t estimate() const;
  // The widest beam for which a pass of this length needs at most this much memory.
  std::size_t widest(std::size_t bytes, std::size_t frames) const;

  // `goes_on` is called after each frame with the effort of that frame, and ends the pass by returning false.
  Outcome run(const Pass& pass, const std::function<bool(const SearchEffort&)>& goes_on);

 private:
  class Beam;
  class Expander;

  Case start_;
  Goal goal_;
  Restrictions restrictions_;
  Estimator estimator_;
  std::vector<Pad> pads_;
  std::vector<InputPruner> pruners_;  // each thread has one, which it keeps from pass to pass
};

}  // namespace hbx
