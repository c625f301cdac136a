#include "traces/sources/source.hpp"

#include <algorithm>

namespace hbx {

Notes SourceInfo::notes() const { return source_notes(name, provenance, rom_sha1); }

Detail Source::detail_for(const Game& game) const {
  return info().game->id == game.id ? Detail::whole_state : Detail::columns;
}

Frames Source::play(const Case& setup, Detail detail) {
  Frames frames = run(setup, detail);
  frames_played_ += frames.rows() - (frames.end.empty() ? 1 : 0);
  return frames;
}

Trace record(Source& source, const Case& setup, Detail detail) {
  Trace trace{setup, source.play(setup, detail), source.info().notes()};
  trace.setup.inputs.resize(trace.frames.rows() - (trace.frames.end.empty() ? 1 : 0));
  return trace;
}

}  // namespace hbx
