#include "traces/diff/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

double setting_for(const std::map<std::string, double>& settings, const std::string& channel,
                   double otherwise) {
  const auto found = settings.find(channel);
  return found == settings.end() ? otherwise : found->second;
}

}  // namespace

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
    if (const auto other = in_step ? place : actual.channel(name)) {
      channels_.push_back({name, place, *other, setting_for(options.tolerances, name, options.tolerance),
                           setting_for(options.resolutions, name, 0)});
    }
  }
  for (const std::string& name : options.channels) {
    if (name != Difference::end_channel && std::ranges::count(channels_, name, &Channel::name) == 0) {
      cast_doubt(fmt::format("there is no channel {} on both sides", in_quotes(name)));
    }
  }
}

void Comparison::add(const Frames& expected, const Frames& actual, std::span<const Event> events,
                     bool given) {
  const std::size_t base = frames_;
  const std::size_t rows = std::min(expected.rows(), actual.rows());
  for (std::size_t row = std::exchange(started_, true) ? 1 : 0; row < rows; ++row) {
    const double* expected_row = expected.row(row).data();
    const double* actual_row = actual.row(row).data();
    std::size_t count = 0;
    for (; count < events.size() && events[count].frame == row; ++count) ++events_[events[count].kind->name];
    const std::span giving = events.first(given ? count : 0);
    events = events.subspan(count);
    for (Channel& channel : channels_) {
      const double ours = expected_row[channel.expected];
      const double theirs = actual_row[channel.actual];
      channel.ends_in_gap = false;
      if (!giving.empty() && take_as_given(channel, giving, base + row, ours, theirs)) continue;
      // Two infinities are equal, but their difference is not 0.
      if (ours - theirs != 0) compare_figures(channel, base + row, ours, theirs);
    }
    frames_ = base + row;
  }
  compare_ends(expected, actual);
}

bool Comparison::take_as_given(Channel& channel, std::span<const Event> events, std::size_t frame,
                               double expected, double actual) {
  bool set = false;
  for (const Event& event : events) {
    for (const Setting& setting : event.settings) set = set || setting.field->name == channel.name;
  }
  const auto follows = [&](const Event& event) {
    return std::ranges::count(event.kind->following, channel.name) > 0;
  };
  if (!set && std::ranges::none_of(events, follows)) return false;
  ++channel.given;
  if (channel.differs(expected, actual)) {
    cast_doubt(fmt::format("on frame {} an event gives {}, but the two sides do not both show that figure",
                           frame, channel.name));
  }
  return true;
}

void Comparison::compare_figures(Channel& channel, std::size_t frame, double expected, double actual) {
  if (!is_recorded(expected) || !is_recorded(actual)) {
    channel.gaps += frame > 0 ? 1 : 0;
    channel.ends_in_gap = true;
  } else if (channel.differs(expected, actual)) {
    ++channel.differing_frames;
    note_difference({frame, first ? "" : channel.name, expected, actual});
  }
}

void Comparison::compare_ends(const Frames& expected, const Frames& actual) {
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
  const auto has_figures = [&](const Channel& channel) { return channel.gaps < frames_; };
  if (!both_ended_ && std::ranges::none_of(channels_, has_figures)) {
    return "nothing to compare: there are no figures after row 0. To play a case, use 'hbx replay'";
  }
  for (const Channel& channel : channels_) {
    if (frames_ > 0 && !has_figures(channel)) {
      return fmt::format("the column {} is empty on one side: name the others with --channels", channel.name);
    }
    if (channel.ends_in_gap && !partial_) {
      return fmt::format("{} has no figure on the last frame, {}: --partial judges the frames that have one",
                         channel.name, frames_);
    }
  }
  return {};
}

Comparison compare(const Frames& expected, const Frames& actual, const CompareOptions& options,
                   std::span<const Event> events) {
  Comparison comparison(expected, actual, options);
  comparison.add(expected, actual, events);
  return comparison;
}

}  // namespace hbx
