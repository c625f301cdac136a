#include "traces/diff/log_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/format/log.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

// Two logs say nothing of their game. This one stands in, so that reports need no special case: its player is
// nowhere near any run, and its cases have no stage.
struct Nowhere {
  struct State {
    double x = std::numeric_limits<double>::max();
    double y = std::numeric_limits<double>::max();
  };

  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& /*state*/, Tick& /*tick*/) const {}
  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

const Game& unknown_game() {
  static const Game game = [] {
    FieldTable<Nowhere::State> table;
    table.column("x", table.state.x, "position");
    table.column("y", table.state.y, "position");
    return Game{.id = "an unknown game",
                .title = "An unknown game",
                .geometry = "unknown",
                .fields = table.fields,
                .poses = {{"unknown", {}, {}}},
                .model = make_model(Nowhere{})};
  }();
  return game;
}

std::string span_text(std::int64_t first, std::int64_t last) {
  return fmt::format("frames {} to {}", first, last);
}

// The log as a run of the other's case, up to frame `last`. Where the log has no row, nothing is recorded.
Trace run_of(const Log& log, const Case& setup, std::size_t last) {
  const std::size_t width = log.table.channels.size();
  if (last >= limits::log_figures / width) {
    throw Error(
        fmt::format("{}: frame {} is past the limit of {} figures: lower its numbers with --frame-offset",
                    log.name, last, limits::log_figures));
  }
  Trace run{setup, {log.table.channels}, {{"source", "log " + log.name}}};
  run.setup.inputs.resize(last);
  run.frames.figures.assign((last + 1) * width, not_recorded);
  for (std::size_t row = 0; row < log.frames.size(); ++row) {
    const auto frame = static_cast<std::size_t>(log.frames[row]);
    if (log.frames[row] < 0 || frame > last) continue;
    std::ranges::copy(log.table.row(row), &run.frames.figures[frame * width]);
    if (frame == 0 || log.inputs.empty()) continue;
    Pad& input = run.setup.inputs[frame - 1];
    const int jumps = input.bits & setup.game->jump_buttons.bits;
    const bool same_jump = log.one_jump_button && log.inputs[row].any(Pad::a) && jumps != 0;
    input = same_jump ? log.inputs[row].without(Pad::a).bits | jumps : log.inputs[row];
  }
  return run;
}

// The frames after row 0 on which some figure is recorded on both sides.
std::vector<std::size_t> compared_frames(const Frames& ours, const Frames& theirs,
                                         const CompareOptions& options) {
  const Comparison pairs(ours, theirs, options);
  std::vector<std::size_t> frames;
  for (std::size_t row = 1; row < ours.rows(); ++row) {
    const auto recorded = [&](const Comparison::Channel& channel) {
      return !std::isunordered(ours.at(row, channel.expected), theirs.at(row, channel.actual));
    };
    if (std::ranges::any_of(pairs.channels(), recorded)) frames.push_back(row);
  }
  return frames;
}

// The other side's channels that the log has no column for, or only an empty one.
std::vector<std::string> lacking_channels(const Frames& log, const Frames& other,
                                          const CompareOptions& options) {
  std::vector<std::string> names = options.channels.empty() ? other.channels : options.channels;
  std::erase_if(names, [&](const std::string& name) {
    const auto channel = log.channel(name);
    for (std::size_t row = 1; channel && row < log.rows(); ++row) {
      if (!std::isnan(log.at(row, *channel))) return true;
    }
    return false;
  });
  return names;
}

Log load(Lines lines, const LogOptions& options, const Game& game, const std::vector<std::string>& channels) {
  Log log = read_log(std::move(lines), options, game, channels);
  if (log.table.channels.empty()) throw Error(log.name + ": the table has no columns of figures");
  if (log.frames.back() < 1) {
    throw Error(fmt::format("{}: nothing to compare: it has only {}, and frame 0 is the start", log.name,
                            span_text(log.frames.front(), log.frames.back())));
  }
  return log;
}

void add_notes(const Log& log, std::vector<std::string>& notes) {
  for (const std::string& remark : log.remarks) notes.push_back(log.name + ": " + remark);
  if (!log.numbered) {
    notes.push_back(
        log.name +
        " has no frame column, so its first row is taken as frame 0, the start: see --frame-offset");
  }
}

// `other` holds the frames from `other_first` on.
TraceDiff diff_log(const std::string& path, const Log& log, Trace other, std::int64_t other_first,
                   bool log_is_expected, const CompareOptions& options) {
  const auto other_last = static_cast<std::int64_t>(other.frames.rows()) - 1;
  if (!log.numbered && other_first == 0 && std::ssize(log.frames) == other_last) {
    throw Error(
        log.name +
        " has no frame column and one row fewer than the other side: give --frame-offset 1 if its first "
        "row follows the first input, or --frame-offset 0 if it is the start");
  }
  if (Comparison(log.table, other.frames, {}).channels().empty()) {
    throw Error(fmt::format("{} has {}, and the other side {}: pair them, as in --columns {}={}", log.name,
                            joined(log.table.channels), joined(other.frames.channels),
                            other.frames.channels[0], shell_word(log.table.channels[0])));
  }
  const std::string extents =
      fmt::format("{} has {}, and the other side {}", log.name,
                  span_text(log.frames.front(), log.frames.back()), span_text(other_first, other_last));
  if (log.frames.front() > other_last || log.frames.back() < other_first)
    throw Error("nothing to compare: " + extents + ". Line them up with --frame-offset");

  const auto last = static_cast<std::size_t>(std::min(log.frames.back(), other_last));
  const std::string end = std::exchange(other.frames.end, {});
  other.frames.keep_rows(last + 1);
  other.setup.inputs.resize(last);
  Trace run = run_of(log, other.setup, last);
  const auto compared = compared_frames(run.frames, other.frames, options);
  const auto lacking = lacking_channels(run.frames, other.frames, options);
  if (!log_is_expected) std::swap(run, other);
  TraceDiff result = diff(path, *open_trace(std::move(run)), *open_trace(std::move(other)), options);

  if (result.match()) result.frames = compared.size();
  const auto frames = static_cast<std::size_t>(std::max(log.frames.back(), other_last));
  if (compared.size() < frames || log.frames.front() < 0) {
    result.notes.push_back(fmt::format("compared {} of {}: {}", with_commas(compared.size()),
                                       counted(frames, "frame"), extents));
  }
  if (!end.empty() && log.frames.back() > other_last)
    result.notes.push_back(fmt::format("{} goes on after the game ends the run ({})", log.name, end));
  if (!lacking.empty()) result.notes.push_back(log.name + " has no figures for " + joined(lacking));
  add_notes(log, result.notes);
  return result;
}

}  // namespace

TraceDiff diff_files(const std::string& path, Lines expected, Lines actual, const LogOptions& log_options,
                     const CompareOptions& options) {
  const bool bare_expected = is_bare(expected.ahead());
  const bool bare_actual = is_bare(actual.ahead());
  if (!bare_expected && !bare_actual) {
    if (log_options.given())
      throw Error(path + ": the log options are for a bare log, but both sides are traces");
    return diff(path, *open_trace(std::move(expected)), *open_trace(std::move(actual)), options);
  }
  const bool only_second_needs_options =
      bare_actual && is_openggf_log(expected.ahead()) && !is_openggf_log(actual.ahead());
  const bool log_is_expected = bare_expected && !only_second_needs_options;
  Lines& described = log_is_expected ? expected : actual;
  Lines& plain = log_is_expected ? actual : expected;
  if (bare_expected != bare_actual) {
    Trace trace = open_trace(std::move(plain))->read_all();
    const Log log = load(std::move(described), log_options, *trace.setup.game, trace.frames.channels);
    return diff_log(path, log, std::move(trace), 0, log_is_expected, options);
  }
  const Log other = load(std::move(plain), {}, unknown_game(), {});
  const Log log = load(std::move(described), log_options, unknown_game(), {});
  TraceDiff result =
      diff_log(path, log, run_of(other, {&unknown_game()}, static_cast<std::size_t>(other.frames.back())),
               other.frames.front(), log_is_expected, options);
  add_notes(other, result.notes);
  return result;
}

}  // namespace hbx
