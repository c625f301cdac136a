#include "traces/diff/compare.hpp"

#include <algorithm>
#include <cmath>

namespace hbx {

Comparison::Comparison(const Frames& expected, const Frames& actual, const CompareOptions& options)
    : tolerance_(options.tolerance),
      ends_count_(options.channels.empty() ||
                  std::ranges::count(options.channels, Difference::end_channel) > 0) {
  for (std::size_t place = 0; place < expected.channels.size(); ++place) {
    const std::string& name = expected.channels[place];
    if (!options.channels.empty() && std::ranges::count(options.channels, name) == 0) continue;
    const bool in_step = place < actual.channels.size() && actual.channels[place] == name;
    if (const auto other = in_step ? place : actual.channel(name)) channels_.push_back({name, place, *other});
  }
}

void Comparison::add(const Frames& expected, const Frames& actual, std::size_t base, bool lengths_count) {
  const std::size_t rows = std::min(expected.rows(), actual.rows());
  for (std::size_t row = base == 0 ? 0 : 1; row < rows; ++row) {
    const double* expected_row = expected.row(row).data();
    const double* actual_row = actual.row(row).data();
    bool row_differs = false;
    std::size_t compared = 0;
    for (Channel& channel : channels_) {
      const double ours = expected_row[channel.expected];
      const double theirs = actual_row[channel.actual];
      compared += std::isunordered(ours, theirs) ? 0U : 1U;
      if (ours == theirs || !differ(ours, theirs)) continue;
      if (!first) first = Difference{base + row, channel.name, ours, theirs};
      ++channel.differing_frames;
      row_differs = true;
    }
    if (row > 0) figures_compared += compared;
    if (row_differs) {
      ++differing_frames;
      last_differing_frame = base + row;
    }
  }
  compare_ends(expected, actual, base, lengths_count);
}

void Comparison::compare_ends(const Frames& expected, const Frames& actual, std::size_t base,
                              bool lengths_count) {
  const std::size_t rows = std::min(expected.rows(), actual.rows());
  if (rows == 0 || (expected.rows() == actual.rows() && expected.end == actual.end)) {
    if (!expected.end.empty()) ++figures_compared;
    return;
  }
  const auto fate = [&](const Frames& run) {
    return run.rows() > rows ? "goes on" : run.end.empty() ? "stops" : run.end;
  };
  const bool one_stops = fate(expected) == "stops" || fate(actual) == "stops";
  if ((one_stops && !lengths_count) || !ends_count_) return;
  ++figures_compared;
  ++differing_frames;
  last_differing_frame = base + rows;
  if (first) return;
  first = Difference{.frame = base + rows,
                     .channel = std::string(Difference::end_channel),
                     .expected_end = fate(expected),
                     .actual_end = fate(actual)};
}

std::optional<Difference> first_difference(const Frames& expected, const Frames& actual,
                                           const CompareOptions& options) {
  Comparison comparison(expected, actual, options);
  comparison.add(expected, actual, 0);
  return comparison.first;
}

}  // namespace hbx
