#include "traces/diff/witness.hpp"

#include <algorithm>

#include "traces/format/pieces.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {

std::optional<Comparison> Witnesses::add(TraceReader& trace) {
  const Trace& head = trace.head();
  if (provenance_of(head) != Provenance::recording) return std::nullopt;
  ModelSource model(*head.setup.game);
  Comparison comparison(head.frames, {channels_of(*head.setup.game, Detail::whole_state)}, {});
  Witnesses more = *this;
  Pieces pieces(trace);
  for (bool ended = false; !ended && pieces.next();) {
    const Frames played = play_piece(pieces, model, Detail::whole_state);
    const Frames& real = pieces.piece.frames;
    comparison.add(real, played, pieces.piece.setup.events);
    ended = !played.end.empty();
    for (std::size_t row = 1; row < played.fired.size(); ++row) {
      if (comparison.first && pieces.base() + row >= comparison.first->frame) break;
      // The frame that ends a run has no row.
      if (row < real.rows() && !(is_recorded(real.figure(row, "x")) && is_recorded(real.figure(row, "y"))))
        continue;
      played.fired[row].for_each([&](int id) { ++more.frames.at(static_cast<std::size_t>(id)); });
    }
  }
  pieces.finish();
  if (comparison.doubt().empty()) *this = more;
  return comparison;
}

}  // namespace hbx
