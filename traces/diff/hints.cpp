#include "traces/diff/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "traces/support/wording.hpp"

namespace hbx {
namespace {

// Fewer frames than this fit almost any explanation.
constexpr std::size_t least_evidence = 4;

// A smaller part of a figure than this is the noise of floating point.
constexpr double noise = 1e-9;

using Hint = std::optional<std::string>;

struct Suspects {
  const Excerpt& excerpt;
  const Comparison& comparison;
  const CompareOptions& options;
  const Replay& replay;
  std::size_t first_row;

  const Frames& expected() const { return excerpt.expected.frames; }
  const Frames& actual() const { return excerpt.actual.frames; }
  std::size_t rows() const { return std::min(expected().rows(), actual().rows()); }
  bool enough_differ(std::size_t frames = least_evidence) const {
    return comparison.differing_frames >= frames;
  }

  // Gives the expected and the actual figure of each frame on which a channel was compared. Row 0 is left
  // out, because a subject starts from the trace's own row 0.
  std::vector<std::pair<double, double>> pairs(const Comparison::Channel& channel) const {
    std::vector<std::pair<double, double>> found;
    for (std::size_t row = 1; row < rows(); ++row) {
      const double ours = expected().at(row, channel.expected);
      const double theirs = actual().at(row, channel.actual);
      const bool given = replay && gives(excerpt.expected.setup.events_on(row), channel.name);
      if (is_recorded(ours) && is_recorded(theirs) && !given) found.emplace_back(ours, theirs);
    }
    return found;
  }
};

// Shifting a run, or dropping rows from it, changes its length.
CompareOptions on_shared_frames(CompareOptions options) {
  options.partial = true;
  return options;
}

std::string frames_text(int count) {
  return std::abs(count) == 1 ? "1 frame" : fmt::format("{} frames", std::abs(count));
}

// Says whether expected row n equals actual row n + shift, from the first difference on.
bool agree_shifted(const Suspects& runs, int shift) {
  std::size_t explained = 0;
  for (std::size_t row = runs.first_row; row < runs.expected().rows(); ++row) {
    const std::size_t other = row + static_cast<std::size_t>(shift);
    if (other >= runs.actual().rows()) continue;
    bool differed = false;
    for (const Comparison::Channel& channel : runs.comparison.channels()) {
      const double expected = runs.expected().at(row, channel.expected);
      const double moved = runs.actual().at(other, channel.actual);
      if (channel.differs(expected, moved)) return false;
      differed = differed || (is_recorded(moved) && row < runs.rows() &&
                              channel.differs(expected, runs.actual().at(row, channel.actual)));
    }
    explained += differed ? 1 : 0;
  }
  return explained >= least_evidence;
}

// Says whether the subject matches when each input acts `shift` frames sooner. Events stay with their
// figures.
bool agree_with_shifted_inputs(const Suspects& runs, int shift) {
  Case setup = runs.excerpt.expected.setup;
  if (!runs.replay || setup.inputs.size() < runs.first_row + least_evidence) return false;
  if (shift > 0) {
    setup.inputs.erase(setup.inputs.begin(), setup.inputs.begin() + shift);
  } else {
    setup.inputs.insert(setup.inputs.begin(), static_cast<std::size_t>(-shift), Pad{});
  }
  const Frames played = runs.replay(setup);
  return played.rows() >= runs.first_row + least_evidence &&
         compare(runs.expected(), played, on_shared_frames(runs.options), setup.events).same();
}

Hint shifted(const Suspects& runs) {
  if (!runs.enough_differ()) return std::nullopt;
  for (const int shift : {-1, 1, -2, 2, -3, 3}) {
    if (agree_shifted(runs, shift)) {
      return fmt::format("The runs agree if shifted by {}: the expected figures come {}.", frames_text(shift),
                         shift < 0 ? "late" : "early");
    }
  }
  for (const int shift : {-1, 1, -2, 2}) {
    if (agree_with_shifted_inputs(runs, shift)) {
      return fmt::format("The runs agree if the inputs are shifted by {}: they are logged {} they act.",
                         frames_text(shift), shift < 0 ? "before" : "after");
    }
  }
  return std::nullopt;
}

// Only the game's own channels count, as a log's clock runs on through a lag frame. An empty cell repeats
// nothing, and nothing acts on the player in a lag frame.
bool repeats(const Trace& run, std::size_t row) {
  if (row == 0 || row >= run.frames.rows()) return false;
  if (!run.frames.from_log() && !run.setup.events_on(row).empty()) return false;
  bool any_figure = false;
  for (std::size_t channel = 0; channel < run.frames.channels.size(); ++channel) {
    const double now = run.frames.at(row, channel);
    if (!is_recorded(now) || run.setup.game->field(run.frames.channels[channel]) == nullptr) continue;
    if (now != run.frames.at(row - 1, channel)) return false;
    any_figure = true;
  }
  return any_figure;
}

void drop_row(Trace& run, std::size_t row) {
  const auto width = std::ssize(run.frames.channels);
  const auto place = static_cast<std::ptrdiff_t>(row);
  run.frames.figures.erase(run.frames.figures.begin() + place * width,
                           run.frames.figures.begin() + (place + 1) * width);
  run.setup.inputs.erase(run.setup.inputs.begin() + place - 1);
  for (Event& event : run.setup.events) event.frame -= event.frame > row ? 1 : 0;
}

Hint lag_rows(const Suspects& runs) {
  constexpr std::size_t most_rows = 64;
  const bool may_lag =
      repeats(runs.excerpt.expected, runs.first_row) || repeats(runs.excerpt.actual, runs.first_row);
  if (!may_lag || !runs.enough_differ()) return std::nullopt;
  Trace expected = runs.excerpt.expected;
  Trace actual = runs.excerpt.actual;
  std::size_t dropped = 0;
  while (const auto difference =
             compare(expected.frames, actual.frames, on_shared_frames(runs.options)).first) {
    if (++dropped > most_rows) return std::nullopt;
    if (repeats(expected, difference->frame)) {
      drop_row(expected, difference->frame);
      if (runs.replay) actual.frames = runs.replay(expected.setup);
    } else if (!runs.replay && repeats(actual, difference->frame)) {
      drop_row(actual, difference->frame);
    } else {
      return std::nullopt;
    }
  }
  // A player who has stopped repeats his rows too, but then to drop them explains no other frame.
  if (!runs.enough_differ(dropped + least_evidence)) return std::nullopt;
  const std::size_t frame = runs.excerpt.base + runs.first_row;
  return dropped == 1 ? fmt::format(
                            "The runs agree if the repeated row at frame {} is dropped: a lag frame, which "
                            "should have no row.",
                            frame)
                      : fmt::format(
                            "The runs agree if {} repeated rows are dropped, the first at frame {}: lag "
                            "frames, which should have no rows.",
                            dropped, frame);
}

Hint units_of(const Suspects& runs, const Comparison::Channel& channel) {
  const auto pairs = runs.pairs(channel);
  std::size_t differing = 0;
  std::set<double> values;
  for (const auto& [expected, actual] : pairs) {
    if (!std::isfinite(expected - actual)) return std::nullopt;
    if (!channel.differs(expected, actual)) continue;
    ++differing;
    values.insert(actual);
  }
  if (differing < least_evidence) return std::nullopt;
  const auto fits = [&](double scale, double offset) {
    return std::ranges::all_of(pairs, [&](const auto& pair) {
      return std::abs(pair.first - (pair.second * scale + offset)) <=
             channel.tolerance + noise * std::abs(pair.first);
    });
  };
  const auto [low, high] = std::ranges::minmax(pairs, {}, &std::pair<double, double>::second);
  const auto largest = std::abs(low.second) > std::abs(high.second) ? low : high;
  const double offset = low.first - low.second;
  const double scale = largest.first / largest.second;
  // Any one value can be scaled into any other, and any two can with an offset.
  if (fits(-1, 0)) return fmt::format("{} has the opposite sign", channel.name);
  if (fits(1, offset))
    return fmt::format("{} has a constant offset (expected = actual {:+.9g})", channel.name, offset);
  if (values.size() > 1 && scale != 0 && fits(scale, 0))
    return fmt::format("{} has another scale (expected = actual * {:.9g})", channel.name, scale);
  const double slope = (high.first - low.first) / (high.second - low.second);
  if (values.size() < least_evidence || slope == 0 || !fits(slope, low.first - slope * low.second))
    return std::nullopt;
  return fmt::format("{} has another scale and offset (expected = actual * {:.9g} {:+.9g})", channel.name,
                     slope, low.first - slope * low.second);
}

Hint other_units(const Suspects& runs) {
  std::string causes;
  for (const Comparison::Channel& channel : runs.comparison.channels()) {
    if (channel.differing_frames == 0) continue;
    const Hint cause = units_of(runs, channel);
    if (!cause) return std::nullopt;
    causes += (causes.empty() ? "" : "; ") + *cause;
  }
  return causes.empty() ? Hint{} : "The runs differ only in that " + causes + ".";
}

// Gives the coarsest step to which one side's figures are the other's, rounded down.
std::optional<double> rounding_step(const Suspects& runs, const Comparison::Channel& channel) {
  const auto pairs = runs.pairs(channel);
  for (const double step : {1.0, 1.0 / 16, 1.0 / 256}) {
    const auto rounds_to = [step](double fine, double coarse) {
      return std::floor(fine / step) * step == coarse;
    };
    if (std::ranges::all_of(pairs, [&](const auto& pair) { return rounds_to(pair.first, pair.second); }) ||
        std::ranges::all_of(pairs, [&](const auto& pair) { return rounds_to(pair.second, pair.first); })) {
      return step;
    }
  }
  return std::nullopt;
}

Hint coarser(const Suspects& runs) {
  std::vector<std::string> steps;
  for (const Comparison::Channel& channel : runs.comparison.channels()) {
    if (channel.differing_frames == 0) continue;
    const std::optional<double> step = rounding_step(runs, channel);
    if (!step || channel.differing_frames < least_evidence) return std::nullopt;
    steps.push_back(fmt::format("{}={}", channel.name, *step));
  }
  if (steps.empty()) return std::nullopt;
  return "The runs agree if one side rounds its figures down: --resolution " +
         shell_word(joined(steps, ",")) + " allows for that.";
}

Hint float_noise(const Suspects& runs) {
  bool any = false;
  for (const Comparison::Channel& channel : runs.comparison.channels()) {
    for (const auto& [expected, actual] : runs.pairs(channel)) {
      if (!channel.differs(expected, actual)) continue;
      if (!(std::abs(expected - actual) <= noise)) return std::nullopt;
      any = true;
    }
  }
  return any ? Hint(fmt::format(
                   "The runs differ only by the noise of floating point: --tolerance {} allows for that.",
                   noise))
             : Hint{};
}

Hint stops_short(const Suspects& runs) {
  const std::optional<Difference>& first = runs.comparison.first;
  if (!first || (first->expected_end != "stops" && first->actual_end != "stops") ||
      !runs.comparison.doubt().empty())
    return std::nullopt;
  return fmt::format("The runs agree on the {} that both have: --partial judges only those.",
                     counted(runs.comparison.frames(), "frame"));
}

Hint other_inputs(const Suspects& runs) {
  const auto& ours = runs.excerpt.expected.setup.inputs;
  const auto& theirs = runs.excerpt.actual.setup.inputs;
  // A log may have one button for all of the game's jump buttons.
  const int jumps = runs.expected().from_log() || runs.actual().from_log()
                        ? runs.excerpt.expected.setup.game->jump_buttons.bits
                        : 0;
  const auto merged = [jumps](Pad pad) { return pad.any(jumps) ? Pad(pad.bits | jumps) : pad; };
  const auto [mine, yours] = std::ranges::mismatch(ours, theirs, {}, merged, merged);
  const auto row = static_cast<std::size_t>(mine - ours.begin()) + 1;
  if (mine == ours.end() || yours == theirs.end() || row > runs.first_row) return std::nullopt;
  return fmt::format("The inputs differ too, from frame {}: '{}' and '{}'.", runs.excerpt.base + row,
                     mine->text(), yours->text());
}

}  // namespace

std::vector<std::string> hints_for(const TraceDiff& result, const CompareOptions& options,
                                   const Replay& replay) {
  std::vector<std::string> hints;
  if (!result.comparison.first) return hints;
  const Suspects runs{result.excerpt, result.comparison, options, replay,
                      result.comparison.first->frame - result.excerpt.base};
  const std::size_t last_frame = result.excerpt.base + runs.expected().rows() - 1;
  for (const auto test : {lag_rows, shifted, other_units, coarser, float_noise, other_inputs, stops_short}) {
    try {
      if (Hint hint = test(runs)) hints.push_back(std::move(*hint));
    } catch (const Error&) {
      continue;  // The subject could not play a changed case. The verdict stands without that hint.
    }
  }
  if (!hints.empty() && last_frame < result.comparison.frames())
    hints.push_back(fmt::format("(Tried up to frame {}.)", last_frame));
  return hints;
}

}  // namespace hbx
