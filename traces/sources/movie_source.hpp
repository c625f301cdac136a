// The unmodified game as a source: it plays a movie from power-on up to one record, and then a case's inputs.
#pragma once

#include <memory>

#include "traces/sources/recorder.hpp"
#include "traces/sources/source.hpp"
#include "traces/support/child.hpp"

namespace hbx {

class MovieSource : public Source {
 public:
  // The game makes its own events, whatever a case has. These are those of the last run.
  virtual const std::vector<Event>& events() const = 0;
};

// The source places nothing, so it refuses a case that does not start where the movie has left the player. An
// input is held through lag until the game reads it, and the frames carry the records that this makes. They
// stop early if the player loses control or dies.
std::unique_ptr<Source> open_movie_source(RealGame real, Playlist movie, u32 record, Seconds patience);

}  // namespace hbx
