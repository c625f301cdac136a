#include "traces/sources/replay.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"

namespace hbx {
namespace {

constexpr std::size_t piece_rows = 1 << 14;

void play_in_pieces(const Case& setup, Source& source, Detail detail,
                    const std::function<void(Trace&)>& take) {
  Case next{setup.game, setup.player, setup.stage, setup.start};
  for (auto rest = std::span(setup.inputs);;) {
    const auto inputs = rest.first(std::min(rest.size(), piece_rows));
    rest = rest.subspan(inputs.size());
    next.inputs.assign(inputs.begin(), inputs.end());
    Trace piece = record(source, next, detail);
    const bool last = rest.empty() || !piece.frames.end.empty();
    take(piece);
    if (last) return;
    next = source.paused();
  }
}

Notes notes_for(const Trace& original, const Source& source) {
  Notes notes = source.info().notes();
  for (const auto& note : original.notes) {
    if (!is_source_note(note.first)) notes.push_back(note);
  }
  return notes;
}

}  // namespace

void trim_to_arena(Trace& trace) {
  const std::size_t last = trace.frames.rows() - 1;
  if (last == 0 || trace.setup.game->inside(trace.setup.stage, trace.frames.figure(last, "x"),
                                            trace.frames.figure(last, "y"))) {
    return;
  }
  trace.frames.keep_rows(last);
  trace.setup.keep_frames(last - 1);
}

Replayed replay(const Trace& original, Source& source, Detail detail, const std::string& output) {
  const Case& setup = original.setup;
  if (!source.info().resumes || setup.inputs.size() <= piece_rows || !setup.events.empty()) {
    Trace trace = record(source, setup, detail);
    if (source.info().keeps_to_arena) trim_to_arena(trace);
    trace.notes = notes_for(original, source);
    write_trace(output, trace);
    return {trace.frames.rows() - 1, trace.frames.end};
  }
  // The header says how the run ends, so it is played twice: to learn that, and to write.
  Replayed replayed{0, ""};
  Pad last_input;
  play_in_pieces(setup, source, Detail::columns, [&](const Trace& piece) {
    replayed = {replayed.frames + piece.frames.rows() - 1, piece.frames.end};
    last_input = piece.setup.inputs.back();
  });
  std::optional<TraceWriter> writer;
  play_in_pieces(setup, source, detail, [&](Trace& piece) {
    if (writer) return writer->append(piece);
    piece.notes = notes_for(original, source);
    if (piece.frames.end != replayed.end) piece.setup.inputs.push_back(last_input);
    piece.frames.end = replayed.end;
    writer.emplace(output, piece);
  });
  if (writer) writer->commit();
  return replayed;
}

Trace read_case(const std::string& path) {
  const auto reader = open_trace(Lines(path));
  Trace trace = reader->head();
  while (reader->read(trace, piece_rows)) trace.frames.keep_rows(1);
  trace.frames.keep_rows(1);
  trace.frames.end.clear();
  return trace;
}

}  // namespace hbx
