#include "traces/diff/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "traces/diff/hints.hpp"

namespace hbx {
namespace {

constexpr std::size_t piece_rows = 4096;

void append(Trace& run, const Trace& piece) {
  Frames& frames = run.frames;
  const auto width = std::ssize(frames.channels);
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
  setup.inputs.clear();
  return {std::move(setup), {piece.frames.channels, {last.begin(), last.end()}}, piece.notes};
}

// Takes two runs a piece at a time, and keeps the pieces before, at and after the first difference.
class Judge {
 public:
  Judge(const std::string& path, const CompareOptions& options, bool lengths_count)
      : path_(path), options_(options), lengths_count_(lengths_count) {}

  void add(Trace expected, Trace actual) {
    if (!verdict_)
      verdict_.emplace(
          Verdict{path_, expected.setup.game, 0, {expected.frames, actual.frames, options_}, {}});
    Verdict& verdict = *verdict_;
    const std::size_t base = verdict.frames;
    const bool differed = !verdict.match();
    verdict.comparison.add(expected.frames, actual.frames, base, lengths_count_);
    verdict.frames += expected.frames.rows() - 1;
    // A short piece is the last, and alone might show next to nothing.
    if (base == 0 || (verdict.match() && expected.frames.rows() > piece_rows)) {
      verdict.excerpt = {base, std::move(expected), std::move(actual)};
    } else if (!differed || !std::exchange(excerpt_closed_, true)) {
      append(verdict.excerpt.expected, expected);
      append(verdict.excerpt.actual, actual);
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

  Verdict finish(const Replay& replay) && {
    if (!verdict_) throw Error(path_ + ": nothing to compare");
    Verdict verdict = std::move(*verdict_);
    verdict.frames += skipped_;
    const auto& shared = verdict.comparison.channels();
    for (const std::string& name : options_.channels) {
      if (name != Difference::end_channel &&
          std::ranges::count(shared, name, &Comparison::Channel::name) == 0) {
        throw Error(fmt::format("{}: there is no channel '{}' on both sides", path_, name));
      }
    }
    if (verdict.comparison.figures_compared == 0) {
      throw Error(path_ + (shared.empty()
                               ? ": nothing to compare: the two sides have no column in common"
                               : ": nothing to compare: there are no figures after row 0. To play a "
                                 "case, use 'hbx replay'"));
    }
    if (!verdict.match()) verdict.hints = hints_for(verdict, options_, replay);
    return verdict;
  }

 private:
  const std::string& path_;
  const CompareOptions& options_;
  bool lengths_count_;
  std::optional<Verdict> verdict_;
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

std::vector<std::string> Verdict::rules() const {
  const Frames& actual = excerpt.actual.frames;
  if (!comparison.first || actual.model == nullptr) return {};
  const std::size_t row = comparison.first->frame - excerpt.base;
  return row < actual.fired.size() ? actual.model->names_of(actual.fired[row]) : std::vector<std::string>{};
}

std::vector<std::string> Verdict::uncompared() const {
  std::vector<std::string> names;
  for (const std::string& name : excerpt.expected.frames.channels) {
    if (!excerpt.actual.frames.channel(name)) names.push_back(name);
  }
  return names;
}

Verdict diff(const std::string& path, TraceReader& trace, Source& subject, const CompareOptions& options) {
  const Detail detail = detail_for(trace.head(), subject);
  const Replay replay = [&](const Case& setup) {
    try {
      return subject.play(setup, detail);
    } catch (const Error& error) {
      throw Error(path + ": " + error.what());
    }
  };
  Judge judge(path, options, false);
  const std::size_t rows = subject.info().resumes ? piece_rows : std::numeric_limits<std::size_t>::max();
  Trace piece = trace.head();
  for (bool more = true; more;) {
    more = trace.read(piece, rows);
    Trace played{piece.setup, replay(piece.setup), subject.info().notes()};
    const bool ended = !played.frames.end.empty();
    const std::size_t followed = played.frames.rows();
    // The frame after the last row was played, so a source that gives a row for it did not end the run there.
    const bool left_arena = !ended && followed <= piece.setup.inputs.size();
    if (left_arena && !first_difference(piece.frames, played.frames, options)) {
      throw Error(fmt::format("{}: the player leaves the arena at frame {}, and {} cannot follow", path,
                              followed - 1, subject.info().name));
    }
    Trace next = more && !ended ? sequel(piece, subject.paused()) : Trace{};
    judge.add(std::exchange(piece, std::move(next)), std::move(played));
    if (more && ended) {
      judge.skip_rest(trace);
      break;
    }
  }
  return std::move(judge).finish(replay);
}

Verdict diff(const std::string& path, TraceReader& trace, TraceReader& other, const CompareOptions& options) {
  Judge judge(path, options, true);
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
    judge.add(std::exchange(ours, std::move(our_next)), std::exchange(theirs, std::move(their_next)));
    if (we_go_on && they_go_on) continue;
    if (we_go_on) judge.skip_rest(trace);
    if (they_go_on) Judge(path, options, true).skip_rest(other);
    return std::move(judge).finish({});
  }
}

}  // namespace hbx
