#include "traces/diff/witness.hpp"

#include <algorithm>
#include <cmath>

#include "traces/diff/comparison.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {

bool Witnesses::add(TraceReader& trace) {
  if (!trace.head().recorded()) return false;
  ModelSource model(*trace.head().setup.game);
  Trace piece = trace.head();
  for (bool more = true, matching = true; more;) {
    more = trace.read(piece, 4096);
    const Frames& real = piece.frames;
    if (matching) {
      const Frames played = model.play(piece.setup, Detail::whole_state);
      const auto difference = compare(real, played, {}, piece.setup.events).first;
      matching = !difference;
      for (std::size_t row = 1; row < (difference ? difference->frame : played.fired.size()); ++row) {
        if (row < real.rows() &&
            std::ranges::all_of(real.row(row), [](double figure) { return std::isnan(figure); }))
          continue;
        played.fired[row].for_each([&](int id) { ++frames.at(static_cast<std::size_t>(id)); });
      }
    }
    piece.setup = model.paused();
    piece.frames.figures.assign(real.channels.size(), not_recorded);
  }
  return true;
}

}  // namespace hbx
