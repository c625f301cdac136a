#include "traces/sources/source.hpp"

#include <algorithm>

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

Trace record(Source& source, const Case& setup, Detail detail) {
  Trace trace{setup, source.play(setup, detail), source.info().notes()};
  trace.setup.keep_frames(trace.frames.rows() - (trace.frames.end.empty() ? 1 : 0));
  return trace;
}

}  // namespace hbx
