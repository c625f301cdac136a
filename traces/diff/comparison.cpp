#include "traces/diff/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "traces/diff/resolution.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

std::optional<double> setting_for(const std::map<std::string, double>& settings, const std::string& channel) {
  const auto found = settings.find(channel);
  return found == settings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  return verdict == Verdict::same ? "same" : verdict == Verdict::different ? "different" : "not judged";
}

std::string Difference::expected_text(const Field* field) const {
  return channel == end_channel ? expected_end : rounded_text(expected, field, actual);
}

std::string Difference::actual_text(const Field* field) const {
  return channel == end_channel ? actual_end : rounded_text(actual, field, expected);
}

std::string rounded_text(double figure, const Field* field, double other) {
  constexpr double finest_step = 0x1p-16;
  constexpr int fewest_decimals = 5;
  const bool float32 = field != nullptr && field->storage == Field::Storage::f32;
  if (float32 || !std::isfinite(figure) || is_multiple(figure, finest_step))
    return figure_text(figure, field);
  for (int decimals = fewest_decimals; decimals < std::numeric_limits<double>::digits10; ++decimals) {
    const double rounded = parse_number(fmt::format("{:.{}f}", figure, decimals)).value_or(figure);
    const bool blurs_gap = std::abs(rounded - figure) > std::abs(figure - other) / 1000;
    if (!blurs_gap) return figure_text(rounded);
  }
  return fmt::format("{}", figure);
}

bool Comparison::Channel::differs(double expected_figure, double actual_figure) const {
  if (!is_recorded(expected_figure) || !is_recorded(actual_figure)) return false;
  const auto rounded = [&](double figure) {
    return resolution > 0 ? std::floor(figure / resolution) * resolution : figure;
  };
  return !(std::abs(rounded(expected_figure) - rounded(actual_figure)) <= tolerance);
}

Comparison::Comparison(const Frames& expected, const Frames& actual, const CompareOptions& options)
    : partial_(options.partial),
      reasons_count_(options.channels.empty() ||
                     std::ranges::count(options.channels, Difference::end_channel) > 0) {
  channels_.reserve(expected.channels.size());
  for (std::size_t place = 0; place < expected.channels.size(); ++place) {
    const std::string& name = expected.channels[place];
    if (!options.channels.empty() && std::ranges::count(options.channels, name) == 0) continue;
    const bool in_step = place < actual.channels.size() && actual.channels[place] == name;
    const auto other = in_step ? place : actual.channel(name);
    if (!other) {
      unpaired_.push_back(name);
      continue;
    }
    const std::optional<double> chosen = setting_for(options.resolutions, name);
    const double resolution = chosen ? *chosen
                                     : std::max(log_resolution(expected, place, actual, *other),
                                                log_resolution(actual, *other, expected, place));
    channels_.push_back({name, place, *other,
                         setting_for(options.tolerances, name).value_or(options.tolerance), resolution,
                         !chosen && resolution > 0});
  }
  for (const std::string& name : options.channels) {
    if (name != Difference::end_channel && std::ranges::count(channels_, name, &Channel::name) == 0) {
      cast_doubt(fmt::format("there is no channel {} on both sides", in_quotes(name)));
    }
  }
  for (const auto* settings : {&options.tolerances, &options.resolutions}) {
    for (const auto& [name, size] : *settings) {
      if (!expected.channel(name) && !actual.channel(name))
        cast_doubt(fmt::format("there is no channel {} on either side", in_quotes(name)));
    }
  }
}

void Comparison::add(const Frames& expected, const Frames& actual, std::span<const Event> events,
                     Events use) {
  const std::size_t rows = std::min(expected.rows(), actual.rows());
  std::size_t row = std::exchange(started_, true) ? 1 : 0;
  while (!events.empty() && events[0].frame < rows) {
    const std::size_t event_row = events[0].frame;
    std::size_t count = 0;
    for (; count < events.size() && events[count].frame == event_row; ++count)
      ++events_[events[count].kind->name];
    compare_rows(expected, actual, row, event_row);
    compare_event_row(expected, actual, event_row, events.first(count), use);
    events = events.subspan(count);
    row = event_row + 1;
  }
  compare_rows(expected, actual, row, rows);
  frames_ += std::max<std::size_t>(rows, 1) - 1;
  compare_ends(expected, actual);
}

void Comparison::add_gap(std::size_t frames) {
  if (frames == 0) return;
  frames_ += frames;
  for (Channel& channel : channels_) {
    channel.gaps += frames;
    channel.last_gap = frames_;
  }
}

void Comparison::compare_rows(const Frames& expected, const Frames& actual, std::size_t begin,
                              std::size_t end) {
  for (std::size_t row = begin; row < end; ++row) {
    const double* expected_row = expected.row(row).data();
    const double* actual_row = actual.row(row).data();
    for (Channel& channel : channels_) {
      const double ours = expected_row[channel.expected];
      const double theirs = actual_row[channel.actual];
      // Two infinities are equal, but their difference is not 0.
      if (ours - theirs != 0) compare_figures(channel, frames_ + row, ours, theirs);
    }
  }
}

void Comparison::compare_event_row(const Frames& expected, const Frames& actual, std::size_t row,
                                   std::span<const Event> events, Events use) {
  for (Channel& channel : channels_) {
    const double ours = expected.at(row, channel.expected);
    const double theirs = actual.at(row, channel.actual);
    if (use == Events::recorded || (use == Events::given && !gives(events, channel.name))) {
      compare_figures(channel, frames_ + row, ours, theirs);
      continue;
    }
    ++channel.given;
    if (channel.differs(ours, theirs)) {
      cast_doubt(fmt::format("on frame {} an event gives {}, but the two sides do not both show that figure",
                             frames_ + row, channel.name));
    }
  }
}

void Comparison::compare_figures(Channel& channel, std::size_t frame, double expected, double actual) {
  if (is_recorded(expected) && is_recorded(actual)) {
    if (channel.differs(expected, actual)) {
      ++channel.differing_frames;
      note_difference({frame, first ? "" : channel.name, expected, actual});
    } else if (channel.resolution_of_log && !is_multiple(expected, channel.resolution) &&
               !is_multiple(actual, channel.resolution)) {
      cast_doubt(
          fmt::format("the log has {0} in steps of {1} at first, but not on frame {2}: give --resolution "
                      "{0}=0 or {0}={1}",
                      channel.name, channel.resolution, frame));
    }
    return;
  }
  const auto filled = [](double figure) { return is_recorded(figure) || is_text(figure); };
  if (!filled(expected) || !filled(actual)) {
    channel.gaps += frame > 0 ? 1 : 0;
    channel.last_gap = frame;
    return;
  }
  channel.texts += frame > 0 ? 1 : 0;
  if (std::bit_cast<std::uint64_t>(expected) != std::bit_cast<std::uint64_t>(actual) && doubt_.empty()) {
    cast_doubt(fmt::format(
        "on frame {0} the column {1} holds text, and not the same on both sides: give --hex {2} if "
        "it is hexadecimal, or name the other columns with --channels",
        frame, channel.name, shell_word(channel.name)));
  }
}

void Comparison::compare_ends(const Frames& expected, const Frames& actual) {
  // A log has no way to say why it ends.
  if (expected.rows() == actual.rows() && (expected.from_log() || actual.from_log())) return;
  const bool same_length = expected.rows() == actual.rows() && expected.end.empty() == actual.end.empty();
  both_ended_ = same_length && !expected.end.empty();
  if (same_length ? expected.end == actual.end || !reasons_count_ : partial_) return;
  const std::size_t rows = std::min(expected.rows(), actual.rows());
  const auto fate = [&](const Frames& run) {
    return run.rows() > rows ? "goes on" : run.end.empty() ? "stops" : run.end;
  };
  for (const Frames* run : {&expected, &actual}) {
    if (run->left_arena && run->rows() == rows) {
      return cast_doubt(
          fmt::format("the player leaves the arena at frame {}, where the real game cannot follow", frames_));
    }
  }
  note_difference({.frame = frames_ + 1,
                   .channel = std::string(Difference::end_channel),
                   .expected_end = fate(expected),
                   .actual_end = fate(actual)});
}

void Comparison::note_difference(Difference difference) {
  if (!first || difference.frame != last_differing_frame) ++differing_frames;
  last_differing_frame = difference.frame;
  if (!first) first = std::move(difference);
}

void Comparison::cast_doubt(std::string reason) {
  if (doubt_.empty()) doubt_ = std::move(reason);
}

Verdict Comparison::verdict() const {
  return first ? Verdict::different : doubt().empty() ? Verdict::same : Verdict::not_judged;
}

std::string Comparison::doubt() const {
  if (!doubt_.empty()) return doubt_;
  if (channels_.empty() && !both_ended_) return "nothing to compare: the two sides have no column in common";
  const auto was_compared = [&](const Channel& channel) { return compared(channel) > 0; };
  if (!both_ended_ && std::ranges::none_of(channels_, was_compared)) {
    return events_.empty()
               ? "nothing to compare: there are no figures after row 0. To play a case, use 'hbx replay'"
               : "nothing to compare: there are no figures but those that events give";
  }
  for (const Channel& channel : channels_) {
    const bool remarks = channel.texts > 0 && !was_compared(channel);
    if (frames_ == 0 || channel.gaps == 0 || remarks) continue;
    if (!was_compared(channel))
      return fmt::format("the column {} is empty on one side: name the others with --channels", channel.name);
    if (channel.last_gap == frames_ && !partial_) {
      return fmt::format("{} has no figure on the last frame, {}: --partial judges the frames that have one",
                         channel.name, frames_);
    }
  }
  return {};
}

std::size_t Comparison::frames_with_figures() const {
  return channels_.empty() ? 0 : frames_ - std::ranges::min(channels_, {}, &Channel::gaps).gaps;
}

std::size_t Comparison::frames_in_step() const {
  return first ? std::max<std::size_t>(first->frame, 1) - 1 : frames_;
}

std::vector<Comparison::LeftOut> Comparison::left_out() const {
  std::vector<LeftOut> parts;
  for (const Channel& channel : channels_) {
    if (channel.gaps > 0) parts.push_back({channel.name, channel.gaps, "a side has no figure"});
    if (channel.given > 0) parts.push_back({channel.name, channel.given, "an event acts"});
    if (channel.texts > 0) parts.push_back({channel.name, channel.texts, "it holds text"});
  }
  for (const std::string& name : unpaired_)
    parts.push_back({name, frames_, "the other side has no such column"});
  return parts;
}

bool gives(std::span<const Event> events, std::string_view channel) {
  const auto sets = [&](const Setting& setting) { return setting.field->name == channel; };
  return std::ranges::any_of(events, [&](const Event& event) {
    return std::ranges::any_of(event.settings, sets) ||
           std::ranges::count(event.kind->following, channel) > 0;
  });
}

Comparison compare(const Frames& expected, const Frames& actual, const CompareOptions& options,
                   std::span<const Event> events) {
  Comparison comparison(expected, actual, options);
  comparison.add(expected, actual, events);
  return comparison;
}

}  // namespace hbx
