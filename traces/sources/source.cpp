#include "traces/sources/source.hpp"

#include <algorithm>

namespace hbx {

Notes SourceInfo::notes() const {
  Notes lines{{"source", name}};
  if (!rom_sha1.empty()) lines.emplace_back("rom-sha1", rom_sha1);
  return lines;
}

Frames Source::play(const Case& setup, Detail detail) {
  Frames frames = run(setup, detail);
  frames_played_ += frames.rows() - (frames.end.empty() ? 1 : 0);
  return frames;
}

std::vector<std::string> channels_of(const Game& game, Detail detail) {
  std::vector<std::string> channels;
  channels.reserve(game.fields.size());
  for (const Field& field : game.fields) {
    if (detail == Detail::whole_state || field.shown != Field::Shown::hidden) channels.push_back(field.name);
  }
  return channels;
}

Trace record(Source& source, const Case& setup, Detail detail) {
  Trace trace{setup, source.play(setup, detail), source.info().notes()};
  trace.setup.inputs.resize(trace.frames.rows() - (trace.frames.end.empty() ? 1 : 0));
  return trace;
}

}  // namespace hbx
