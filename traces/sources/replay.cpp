#include "traces/sources/replay.hpp"

#include <algorithm>
#include <optional>

#include "traces/format/pieces.hpp"
#include "traces/format/writer.hpp"

namespace hbx {
namespace {

// A column that only terrain or objects call for is left out while it says nothing.
void keep_idle(std::vector<std::string>& names, const Case& setup, const Frames& frames) {
  std::erase_if(names, [&](const std::string& name) {
    const Field* field = setup.game->field(name);
    if (field == nullptr || field->shown == Field::Shown::hidden || is_called_for(*field, setup.stage))
      return true;
    for (std::size_t row = 0; row < frames.rows(); ++row) {
      if (frames.figure(row, name) != 0) return true;
    }
    return false;
  });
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
  if (!source.info().resumes || setup.inputs.size() <= Pieces::usual_rows || !setup.events.empty()) {
    Trace trace = record(source, setup, detail);
    if (source.info().keeps_to_arena) trim_to_arena(trace);
    trace.notes = notes_for(original, source);
    std::vector<std::string> idle =
        detail == Detail::columns ? trace.frames.channels : std::vector<std::string>();
    keep_idle(idle, setup, trace.frames);
    TraceWriter(output, trace, idle).commit();
    return {trace.frames.rows() - 1, trace.frames.end};
  }
  // The header says how the run ends, so it is played twice: to learn that, and to write.
  Replayed replayed{0, ""};
  std::vector<std::string> idle =
      detail == Detail::columns ? channels_of(*setup.game, detail) : std::vector<std::string>();
  auto script = open_trace(as_trace(setup));
  for (Pieces pieces(*script); replayed.end.empty() && pieces.next();) {
    const Frames played = play_piece(pieces, source, Detail::columns);
    replayed = {pieces.base() + played.rows() - 1, played.end};
    keep_idle(idle, setup, played);
  }
  Trace cut_short = as_trace(setup, notes_for(original, source));
  cut_short.setup.keep_frames(replayed.frames);
  script = open_trace(std::move(cut_short));
  std::optional<TraceWriter> writer;
  for (Pieces pieces(*script); pieces.next();) {
    Trace& piece = pieces.piece;
    piece.frames = play_piece(pieces, source, detail);
    if (writer) {
      writer->append(piece);
      continue;
    }
    piece.frames.end = replayed.end;
    if (!replayed.end.empty()) piece.setup.inputs.push_back(setup.inputs[replayed.frames]);
    writer.emplace(output, piece, idle);
  }
  if (writer) writer->commit();
  return replayed;
}

Trace read_case(const std::string& path) {
  const auto reader = open_trace(Lines(path));
  Trace trace = reader->head();
  for (Pieces pieces(*reader); pieces.next();) append_script(trace.setup, pieces.piece.setup);
  return trace;
}

}  // namespace hbx
