// A frame of a user's trace, taken as the start of a search.
#pragma once

#include <optional>
#include <string>

#include "fuzz/find/goal.hpp"
#include "fuzz/find/restrictions.hpp"
#include "traces/diff/comparison.hpp"

namespace hbx {

class StartPoint {
 public:
  // Throws Error if the trace has no such frame, or if the whole state on that frame cannot be told.
  StartPoint(Trace trace, std::size_t frame, const CompareOptions& options = {});

  const Trace& trace() const { return trace_; }
  std::size_t frame() const { return frame_; }
  // The level as it is on that frame and the whole state, with no inputs.
  const Case& setup() const { return setup_; }
  // The movie's record that the frame took its buttons from, if the trace tells.
  std::optional<u32> record() const;

  // How many frames the trace itself takes from here to the goal, if it gets there.
  std::optional<std::size_t> own_way(const Goal& goal) const;
  // Gives up to this many of the trace's own inputs from here. They stop before its first event, and before
  // it breaks a restriction.
  std::vector<Pad> own_inputs(std::size_t most, const Restrictions& restrictions) const;

 private:
  Trace trace_;
  std::size_t frame_;
  Case setup_;
};

}  // namespace hbx
