#include "traces/diff/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hbx {
namespace {

// Fewer frames than this fit almost any explanation.
constexpr std::size_t least_evidence = 4;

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
};

// Shifting a run, or dropping rows from it, changes its length.
CompareOptions on_shared_frames(CompareOptions options) {
  options.partial = true;
  return options;
}

std::string frames_text(int count) {
  return std::abs(count) == 1 ? "1 frame" : fmt::format("{} frames", std::abs(count));
}

// Whether expected row n equals actual row n + shift, from the first difference on.
bool agree_shifted(const Suspects& runs, int shift) {
  std::size_t checked = 0;
  for (std::size_t row = runs.first_row; row < runs.expected().rows(); ++row) {
    const auto other = static_cast<std::ptrdiff_t>(row) + shift;
    if (other < 0 || static_cast<std::size_t>(other) >= runs.actual().rows()) continue;
    for (const Comparison::Channel& channel : runs.comparison.channels()) {
      if (channel.differs(runs.expected().at(row, channel.expected),
                          runs.actual().at(static_cast<std::size_t>(other), channel.actual))) {
        return false;
      }
    }
    ++checked;
  }
  return checked >= least_evidence;
}

// Whether the subject matches when each input acts `shift` frames sooner.
bool agree_with_shifted_inputs(const Suspects& runs, int shift) {
  Case setup = runs.excerpt.expected.setup;
  if (!runs.replay || setup.inputs.size() < runs.first_row + least_evidence) return false;
  if (shift > 0) {
    setup.inputs.erase(setup.inputs.begin(), setup.inputs.begin() + shift);
  } else {
    setup.inputs.insert(setup.inputs.begin(), static_cast<std::size_t>(-shift), Pad{});
  }
  const Frames played = runs.replay(setup);
  return played.rows() > runs.first_row + 1 &&
         compare(runs.expected(), played, on_shared_frames(runs.options)).same();
}

Hint shifted(const Suspects& runs) {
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

// Only the game's own channels count: a log's clock runs on through a lag frame.
bool repeats(const Trace& run, std::size_t row) {
  if (row == 0 || row >= run.frames.rows()) return false;
  for (std::size_t channel = 0; channel < run.frames.channels.size(); ++channel) {
    const bool changes = std::islessgreater(run.frames.at(row, channel), run.frames.at(row - 1, channel));
    if (changes && run.setup.game->field(run.frames.channels[channel]) != nullptr) return false;
  }
  return true;
}

void drop_row(Trace& run, std::size_t row) {
  const auto width = std::ssize(run.frames.channels);
  const auto place = static_cast<std::ptrdiff_t>(row);
  run.frames.figures.erase(run.frames.figures.begin() + place * width,
                           run.frames.figures.begin() + (place + 1) * width);
  run.setup.inputs.erase(run.setup.inputs.begin() + place - 1);
}

Hint lag_rows(const Suspects& runs) {
  constexpr std::size_t most_rows = 64;
  Trace expected = runs.excerpt.expected;
  Trace actual = runs.excerpt.actual;
  std::size_t dropped = 0;
  for (;
       const auto difference = compare(expected.frames, actual.frames, on_shared_frames(runs.options)).first;
       ++dropped) {
    if (dropped == most_rows) return std::nullopt;
    if (repeats(expected, difference->frame)) {
      drop_row(expected, difference->frame);
      if (runs.replay) actual.frames = runs.replay(expected.setup);
    } else if (!runs.replay && repeats(actual, difference->frame)) {
      drop_row(actual, difference->frame);
    } else {
      return std::nullopt;
    }
  }
  // A player who has stopped repeats his rows too: then dropping them leaves nothing to agree on.
  if (dropped == 0 || std::min(expected.frames.rows(), actual.frames.rows()) < runs.first_row + 2)
    return std::nullopt;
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

// Row 0 is left out, because a subject starts from the trace's own row 0.
Hint units_of(const Suspects& runs, const Comparison::Channel& channel) {
  std::vector<std::pair<double, double>> pairs;
  for (std::size_t row = 1; row < runs.rows(); ++row) {
    const double expected = runs.expected().at(row, channel.expected);
    const double actual = runs.actual().at(row, channel.actual);
    if (!std::isunordered(expected, actual)) pairs.emplace_back(expected, actual);
  }
  if (pairs.size() < least_evidence) return std::nullopt;
  const auto fits = [&](double scale, double offset) {
    return std::ranges::all_of(pairs, [&](const auto& pair) {
      return std::abs(pair.first - (pair.second * scale + offset)) <=
             runs.options.tolerance + 1e-9 * std::abs(pair.first);
    });
  };
  const auto [low, high] = std::ranges::minmax(pairs, {}, &std::pair<double, double>::second);
  const auto largest = std::abs(low.second) > std::abs(high.second) ? low : high;
  const double offset = low.first - low.second;
  const double scale = largest.first / largest.second;
  if (fits(-1, 0)) return fmt::format("{} has the opposite sign", channel.name);
  if (fits(1, offset))
    return fmt::format("{} has a constant offset (expected = actual {:+})", channel.name, offset);
  if (scale != 0 && fits(scale, 0))
    return fmt::format("{} has another scale (expected = actual * {:.9g})", channel.name, scale);
  const double slope = (high.first - low.first) / (high.second - low.second);
  const bool two_values = std::ranges::all_of(
      pairs, [bottom = low, top = high](const auto& pair) { return pair == bottom || pair == top; });
  if (two_values || slope == 0 || !fits(slope, low.first - slope * low.second)) return std::nullopt;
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

Hint other_inputs(const Suspects& runs) {
  const auto& ours = runs.excerpt.expected.setup.inputs;
  const auto& theirs = runs.excerpt.actual.setup.inputs;
  const auto [mine, yours] = std::ranges::mismatch(ours, theirs);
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
  for (const auto test : {lag_rows, shifted, other_units, other_inputs}) {
    try {
      if (Hint hint = test(runs)) hints.push_back(std::move(*hint));
    } catch (const Error&) {
      continue;  // the subject could not play a changed case; the verdict stands without that hint
    }
  }
  if (!hints.empty() && last_frame < result.frames)
    hints.push_back(fmt::format("(Tried up to frame {}.)", last_frame));
  return hints;
}

}  // namespace hbx
