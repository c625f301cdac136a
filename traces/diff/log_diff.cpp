#include "traces/diff/log_diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/error.hpp"
#include "traces/format/log_reader.hpp"
#include "traces/support/text.hpp"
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

Table table_in(Lines& lines, const LogOptions& options, const Trace& other) {
  std::vector<std::string> names = options.columns_named();
  names.insert(names.end(), other.frames.channels.begin(), other.frames.channels.end());
  for (const Field& field : other.setup.game->fields) names.push_back(field.name);
  return find_log_table(lines, std::move(names));
}

// CelesteTAS rounds each figure to 12 decimals, which blurs the last bits of a float that is near 0.
CompareOptions for_dialect(CompareOptions options, const LogReader& log) {
  constexpr double last_decimal = 1e-12;
  if (log.rows().layout().dialect == LogLayout::Dialect::celeste_tas)
    options.tolerance = std::max(options.tolerance, last_decimal);
  return options;
}

void add_remarks(const LogReader& log, TraceDiff& result) {
  const std::string& name = log.rows().name();
  for (const std::string& remark : log.rows().remarks())
    result.notes.push_back(fmt::format("{}: {}", name, remark));
  if (log.first_frame() < 0) result.notes.push_back(name + " has rows before frame 0, which are left out");
  if (!log.numbered()) {
    result.notes.push_back(
        name + " has no frame column, so its first row is taken as frame 0, the start: see --frame-offset");
  }
}

struct Span {
  std::int64_t first;
  std::int64_t last;

  std::string text() const { return fmt::format("frames {} to {}", first, last); }
};

void require_pairs(const LogReader& log, const LogOptions& options, const Frames& other) {
  const std::vector<std::string>& names = log.head().frames.channels;
  for (const std::string& mapping : options.columns) {
    const std::string name = lower_case(trimmed(mapping.substr(0, mapping.find('='))));
    if (std::ranges::count(names, name) == 0 || other.channel(name)) continue;
    throw Error(fmt::format("--columns: the other side has no channel {}; it has {}", in_quotes(name),
                            joined(other.channels)));
  }
  if (std::ranges::find_first_of(names, other.channels) != names.end()) return;
  throw Error(fmt::format("{} has {}, and the other side {}: pair them, as in --columns {}",
                          log.rows().name(), joined(names), joined(other.channels),
                          shell_word(other.channels[0] + '=' + names[0])));
}

// Says how much of the other side the log covers, once both have been read.
void judge_cover(const LogReader& log, Span other, bool partial, TraceDiff& result) {
  const std::string& name = log.rows().name();
  const Span own{log.first_frame(), log.last_frame()};
  if (!log.numbered() && other.first == 0 && own.last + 1 == other.last && !partial) {
    throw Error(
        name +
        " has no frame column and one row fewer than the other side: give --frame-offset 1 if its first "
        "row follows the first input, or --frame-offset 0 if it is the start");
  }
  const std::string spans = fmt::format("{} has {}, and the other side {}", name, own.text(), other.text());
  if (own.first > other.last || own.last < other.first)
    throw Error("nothing to compare: " + spans + ". Line them up with --frame-offset");
  Comparison& comparison = result.comparison;
  const std::int64_t own_start = std::max<std::int64_t>(own.first, 1);
  const std::int64_t other_start = std::max<std::int64_t>(other.first, 1);
  if (own_start != other_start && !partial)
    comparison.cast_doubt(spans + ": --partial judges the frames that both have");
  const auto frames =
      static_cast<std::size_t>(std::max(own.last, other.last) - std::min(own_start, other_start) + 1);
  if (comparison.frames_with_figures() < frames) {
    result.notes.push_back(fmt::format("compared {} of {}: {}", with_commas(comparison.frames_with_figures()),
                                       counted(frames, "frame"), spans));
  }
  if (result.match()) result.frames = comparison.frames_with_figures();
}

// Counts a trace's frames as they are read, whichever side it is.
class CountedReader final : public TraceReader {
 public:
  explicit CountedReader(Lines lines) : reader_(open_trace(std::move(lines))) {}

  const Trace& head() const override { return reader_->head(); }
  bool read(Trace& into, std::size_t rows) override {
    const std::size_t before = into.frames.rows();
    const bool more = reader_->read(into, rows);
    frames += static_cast<std::int64_t>(into.frames.rows() - before);
    return more;
  }

  std::int64_t frames = 0;

 private:
  std::unique_ptr<TraceReader> reader_;
};

void note_lacking(const LogReader& log, const Frames& other, const CompareOptions& options,
                  TraceDiff& result) {
  std::vector<std::string> lacking = other.channels;
  std::erase_if(lacking,
                [&](const std::string& name) { return log.head().frames.channel(name).has_value(); });
  if (!lacking.empty() && options.channels.empty())
    result.notes.push_back(log.rows().name() + " has no figures for " + joined(lacking));
}

TraceDiff diff_log_and_trace(const std::string& path, Lines log_lines, Lines trace_lines,
                             bool log_is_expected, const LogOptions& log_options,
                             const CompareOptions& options) {
  CountedReader trace(std::move(trace_lines));
  Table table = table_in(log_lines, log_options, trace.head());
  LogReader log(std::move(log_lines), std::move(table), log_options, trace.head().setup);
  require_pairs(log, log_options, trace.head().frames);
  const CompareOptions adapted = for_dialect(options, log);
  TraceDiff result = log_is_expected ? diff(path, log, trace, adapted) : diff(path, trace, log, adapted);
  judge_cover(log, {0, trace.frames}, options.partial, result);
  if (log_is_expected) note_lacking(log, trace.head().frames, options, result);
  add_remarks(log, result);
  return result;
}

// Gives the frame number of the row that comes next, as it is written.
std::string first_frame_cell(Lines& lines, const Table& table, const LogOptions& options) {
  const LogLayout layout = layout_of(table.columns, options);
  TableReader rows(lines, table);
  if (!layout.frame || !rows.next()) return "";
  lines.put_back();
  return rows.cells()[layout.frame->terms[0].column];
}

TraceDiff diff_logs(const std::string& path, Lines our_lines, Lines their_lines,
                    const LogOptions& log_options, const CompareOptions& options) {
  const Trace blank{{&unknown_game()}};
  Table our_table = table_in(our_lines, log_options, blank);
  Table their_table = table_in(their_lines, log_options, blank);
  const auto needs_options = [](const Table& table) {
    return dialect_of(table.columns) == LogLayout::Dialect::plain;
  };
  LogOptions our_options = log_options;
  LogOptions their_options;
  if (our_table.columns == their_table.columns && !log_options.first_only) {
    their_options = log_options;
    // Between logs that count from different frames, an offset is there to line them up.
    if (!log_options.frame_offset.empty() && first_frame_cell(our_lines, our_table, log_options) !=
                                                 first_frame_cell(their_lines, their_table, log_options))
      their_options.frame_offset.clear();
  } else if (!needs_options(our_table) && needs_options(their_table) && !log_options.first_only) {
    std::swap(our_options, their_options);
  }
  LogReader ours(std::move(our_lines), std::move(our_table), our_options, blank.setup);
  LogReader theirs(std::move(their_lines), std::move(their_table), their_options, blank.setup);
  require_pairs(ours, our_options, theirs.head().frames);
  require_pairs(theirs, their_options, ours.head().frames);
  TraceDiff result = diff(path, ours, theirs, for_dialect(for_dialect(options, ours), theirs));
  judge_cover(ours, {theirs.first_frame(), theirs.last_frame()}, options.partial, result);
  note_lacking(ours, theirs.head().frames, options, result);
  add_remarks(ours, result);
  add_remarks(theirs, result);
  return result;
}

}  // namespace

TraceDiff diff_files(const std::string& path, Lines expected, Lines actual, const LogOptions& log_options,
                     const CompareOptions& options) {
  const bool bare_expected = is_bare(expected.ahead());
  const bool bare_actual = is_bare(actual.ahead());
  if (bare_expected && bare_actual)
    return diff_logs(path, std::move(expected), std::move(actual), log_options, options);
  if (bare_expected)
    return diff_log_and_trace(path, std::move(expected), std::move(actual), true, log_options, options);
  if (bare_actual)
    return diff_log_and_trace(path, std::move(actual), std::move(expected), false, log_options, options);
  if (log_options.given())
    throw Error(path + ": the log options are for a bare log, but both sides are traces");
  return diff(path, *open_trace(std::move(expected)), *open_trace(std::move(actual)), options);
}

TraceDiff diff_log(const std::string& path, Lines log, const Case& stage, Source& subject,
                   const LogOptions& log_options, const CompareOptions& options) {
  if (!is_bare(log.ahead()))
    throw Error(path + ": --stage is for a bare log, but this is a trace, which has its own");
  Table table = table_in(log, log_options, {stage});
  LogReader reader(std::move(log), std::move(table), log_options, stage, true);
  require_pairs(reader, log_options, {channels_of(*stage.game, Detail::whole_state)});
  TraceDiff result = diff(path, reader, subject, for_dialect(options, reader));
  add_remarks(reader, result);
  return result;
}

}  // namespace hbx
