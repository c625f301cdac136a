// Compares two runs, channel by channel.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "traces/trace.hpp"

namespace hbx {

struct CompareOptions {
  std::vector<std::string> channels{};  // all that both sides have, if empty
  double tolerance = 0;
};

struct Difference {
  // The channel of a difference in how, or when, the runs end.
  static constexpr std::string_view end_channel = "end";

  std::size_t frame = 0;
  std::string channel{};  // the first that differs on that frame, in the expected side's order
  double expected = not_recorded;
  double actual = not_recorded;
  std::string expected_end{};  // for end_channel: the game's reason, "stops" or "goes on"
  std::string actual_end{};

  std::string expected_text(const Field* field) const {
    return channel == end_channel ? expected_end : figure_text(expected, field);
  }
  std::string actual_text(const Field* field) const {
    return channel == end_channel ? actual_end : figure_text(actual, field);
  }
};

class Comparison {
 public:
  struct Channel {
    std::string name;
    std::size_t expected;
    std::size_t actual;
    std::size_t differing_frames = 0;
  };

  // Takes only the channels from these.
  Comparison(const Frames& expected, const Frames& actual, const CompareOptions& options);

  // Compares a piece of each run, whose row 0 is frame `base`. In a later piece that row has been seen
  // already. A run that stops for no reason of the game's is a difference only if `lengths_count`.
  void add(const Frames& expected, const Frames& actual, std::size_t base, bool lengths_count = false);

  bool differ(double expected, double actual) const {
    return expected - actual > tolerance_ || actual - expected > tolerance_;
  }
  bool ends_count() const { return ends_count_; }
  const std::vector<Channel>& channels() const { return channels_; }

  std::optional<Difference> first;
  std::size_t figures_compared = 0;  // after row 0
  std::size_t differing_frames = 0;
  std::size_t last_differing_frame = 0;

 private:
  void compare_ends(const Frames& expected, const Frames& actual, std::size_t base, bool lengths_count);

  std::vector<Channel> channels_;
  double tolerance_;
  bool ends_count_;
};

std::optional<Difference> first_difference(const Frames& expected, const Frames& actual,
                                           const CompareOptions& options = {});

}  // namespace hbx
