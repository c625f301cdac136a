#include "traces/sources/source.hpp"

#include <algorithm>

#include "traces/format/pieces.hpp"

namespace hbx {

Notes SourceInfo::notes() const { return source_notes(name, provenance, rom_sha1); }

Detail Source::detail_for(const Game& game) const {
  return info().game->id == game.id ? Detail::whole_state : Detail::columns;
}

Frames Source::play(const Case& setup, Detail detail) {
  if (!setup.events.empty() && !info().plays_events)
    throw Error(info().name + " cannot play a case with events");
  Frames frames = run(setup, detail);
  frames_played_ += frames.rows() - (frames.end.empty() ? 1 : 0);
  return frames;
}

Frames play_piece(Pieces& pieces, Source& source, Detail detail) {
  Case& setup = pieces.piece.setup;
  if (!pieces.first()) {
    Case paused = source.paused();
    paused.take_script(setup.for_game(*paused.game), 0, setup.inputs.size());
    setup = std::move(paused);
  }
  return source.play(setup, detail);
}

Trace record(Source& source, const Case& setup, Detail detail) {
  Trace trace{setup, source.play(setup, detail), source.info().notes()};
  trace.setup.keep_frames(trace.frames.rows() - (trace.frames.end.empty() ? 1 : 0));
  return trace;
}

}  // namespace hbx
