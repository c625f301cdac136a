#include "traces/diff/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "traces/diff/hints.hpp"

namespace hbx {
namespace {

constexpr std::size_t piece_rows = 4096;

void append(Trace& run, const Trace& piece) {
  Frames& frames = run.frames;
  const auto width = std::ssize(frames.channels);
  for (const Event& event : piece.setup.events)
    run.setup.events.emplace_back(event).frame += run.setup.inputs.size();
  if (!piece.frames.records.empty())
    frames.records.insert(frames.records.end(), piece.frames.records.begin() + 1, piece.frames.records.end());
  run.setup.inputs.insert(run.setup.inputs.end(), piece.setup.inputs.begin(), piece.setup.inputs.end());
  frames.figures.insert(frames.figures.end(), piece.frames.figures.begin() + width,
                        piece.frames.figures.end());
  if (!piece.frames.fired.empty()) {
    frames.fired.insert(frames.fired.end(), piece.frames.fired.begin() + 1, piece.frames.fired.end());
  }
  frames.end = piece.frames.end;
}

// An empty piece that goes on from this one's last row.
Trace sequel(const Trace& piece, Case setup) {
  const auto last = piece.frames.row(piece.frames.rows() - 1);
  setup.keep_frames(0);
  Trace next{std::move(setup), {piece.frames.channels, {last.begin(), last.end()}}, piece.notes};
  if (!piece.frames.records.empty()) next.frames.records.push_back(piece.frames.records.back());
  return next;
}

// Takes two runs a piece at a time, and keeps the pieces before, at and after the first difference.
class Judge {
 public:
  Judge(const std::string& path, const CompareOptions& options) : path_(path), options_(options) {}

  void add(Trace expected, Trace actual, bool events_given) {
    if (!diff_)
      diff_.emplace(TraceDiff{path_, expected.setup.game, 0, {expected.frames, actual.frames, options_}, {}});
    TraceDiff& result = *diff_;
    const std::size_t base = result.frames;
    const bool differed = result.comparison.first.has_value();
    result.comparison.add(expected.frames, actual.frames, expected.setup.events, events_given);
    result.frames += expected.frames.rows() - 1;
    // A short piece is the last, and alone might show next to nothing.
    if (base == 0 || (!result.comparison.first && expected.frames.rows() > piece_rows)) {
      result.excerpt = {base, std::move(expected), std::move(actual)};
    } else if (!differed || !std::exchange(excerpt_closed_, true)) {
      append(result.excerpt.expected, expected);
      append(result.excerpt.actual, actual);
    }
  }

  // The other run has ended, but a fault further on in the file must still be found.
  void skip_rest(TraceReader& trace) {
    for (bool more = true; more;) {
      Trace piece = trace.head();
      more = trace.read(piece, piece_rows);
      skipped_ += piece.frames.rows() - 1;
    }
  }

  TraceDiff finish(const Replay& replay) && {
    if (!diff_) throw Error(path_ + ": nothing to compare");
    TraceDiff result = std::move(*diff_);
    result.frames += skipped_;
    if (result.comparison.verdict() == Verdict::not_judged)
      throw Error(path_ + ": " + result.comparison.doubt());
    if (result.comparison.first.has_value()) result.hints = hints_for(result, options_, replay);
    return result;
  }

 private:
  const std::string& path_;
  const CompareOptions& options_;
  std::optional<TraceDiff> diff_;
  bool excerpt_closed_ = false;
  std::size_t skipped_ = 0;
};

// A sibling's hidden fields are its own affair, so only the same game is asked for them.
Detail detail_for(const Trace& trace, const Source& subject) {
  const Game& game = *trace.setup.game;
  const bool hidden = std::ranges::any_of(trace.frames.channels, [&](const std::string& name) {
    const Field* field = game.field(name);
    return field != nullptr && field->shown == Field::Shown::hidden;
  });
  return hidden && subject.info().game->id == game.id ? Detail::whole_state : Detail::columns;
}

}  // namespace

std::vector<std::string> TraceDiff::rules() const {
  const Frames& actual = excerpt.actual.frames;
  if (!comparison.first || actual.model == nullptr) return {};
  const std::size_t row = comparison.first->frame - excerpt.base;
  return row < actual.fired.size() ? actual.model->names_of(actual.fired[row]) : std::vector<std::string>{};
}

std::vector<std::string> TraceDiff::uncompared() const {
  std::vector<std::string> names;
  for (const std::string& name : excerpt.expected.frames.channels) {
    if (!excerpt.actual.frames.channel(name)) names.push_back(name);
  }
  return names;
}

TraceDiff diff(const std::string& path, TraceReader& trace, Source& subject, const CompareOptions& options) {
  const Detail detail = detail_for(trace.head(), subject);
  const Replay replay = [&](const Case& setup) {
    try {
      return subject.play(setup, detail);
    } catch (const Error& error) {
      throw Error(path + ": " + error.what());
    }
  };
  Judge judge(path, options);
  const std::size_t rows = subject.info().resumes ? piece_rows : std::numeric_limits<std::size_t>::max();
  Trace piece = trace.head();
  for (bool more = true; more;) {
    more = trace.read(piece, rows);
    Trace played{piece.setup, replay(piece.setup), subject.info().notes()};
    const bool ended = !played.frames.end.empty();
    Trace next = more && !ended ? sequel(piece, subject.paused()) : Trace{};
    judge.add(std::exchange(piece, std::move(next)), std::move(played), true);
    if (more && ended) {
      judge.skip_rest(trace);
      break;
    }
  }
  return std::move(judge).finish(replay);
}

TraceDiff diff(const std::string& path, TraceReader& trace, TraceReader& other,
               const CompareOptions& options) {
  Judge judge(path, options);
  Trace ours = trace.head();
  Trace theirs = other.head();
  if (ours.setup.game->geometry != theirs.setup.game->geometry) {
    throw Error(fmt::format("{} is of {}, but the other trace is of {}", path, ours.setup.game->id,
                            theirs.setup.game->id));
  }
  for (;;) {
    const bool we_go_on = trace.read(ours, piece_rows);
    const bool they_go_on = other.read(theirs, piece_rows);
    Trace our_next = sequel(ours, ours.setup);
    Trace their_next = sequel(theirs, theirs.setup);
    judge.add(std::exchange(ours, std::move(our_next)), std::exchange(theirs, std::move(their_next)), false);
    if (we_go_on && they_go_on) continue;
    if (we_go_on) judge.skip_rest(trace);
    if (they_go_on) Judge(path, options).skip_rest(other);
    return std::move(judge).finish({});
  }
}

}  // namespace hbx
