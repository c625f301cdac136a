// The one comparison of two runs. Every command and every report shows the verdict that is reached here.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "traces/format/trace.hpp"

namespace hbx {

// The values are hbx's exit statuses, and the higher one wins in a batch.
enum class Verdict : u8 { same, different, not_judged };

struct CompareOptions {
  std::vector<std::string> channels{};  // If this is empty, every channel that both sides name is compared.
  double tolerance = 0;
  std::map<std::string, double> tolerances{};  // These take the place of `tolerance` in their channels.
  // In these channels, both figures are rounded down to a multiple of the resolution before they are
  // compared.
  std::map<std::string, double> resolutions{};
  bool partial = false;  // Only the frames that both sides have are judged.
};

// A difference is a frame and a channel in which the two runs part.
struct Difference {
  // The channel of a difference in how, or when, the runs end.
  static constexpr std::string_view end_channel = "end";

  std::size_t frame = 0;
  std::string channel{};  // Of several that differ on the frame, this is the expected side's first.
  double expected = not_recorded;
  double actual = not_recorded;
  std::string expected_end{};  // For end_channel, each is the game's reason, "stops" or "goes on".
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
    std::size_t expected;  // its place among the expected side's channels
    std::size_t actual;
    double tolerance = 0;
    double resolution = 0;
    std::size_t differing_frames = 0;
    std::size_t gaps = 0;   // frames after row 0 on which a side has no figure
    std::size_t given = 0;  // frames on which an event gave the figure
    bool ends_in_gap = false;

    // An empty cell differs from nothing, and a nan or an infinity from everything else.
    bool differs(double expected_figure, double actual_figure) const;
  };

  // Only the channels are taken from these runs.
  Comparison(const Frames& expected, const Frames& actual, const CompareOptions& options);

  // Compares the next piece of each run. Row 0 of a later piece repeats the last row of the one before.
  // The events are those of the expected piece. If the actual side was `given` them, the figures that they
  // set prove nothing, and are not compared.
  void add(const Frames& expected, const Frames& actual, std::span<const Event> events = {},
           bool given = true);
  // Rules out the verdict "same", for a reason that the frames do not show.
  void cast_doubt(std::string reason);

  // A difference stands whatever else is in doubt. The runs are the same only if every channel that both
  // sides name was compared up to the last frame of both.
  Verdict verdict() const;
  bool same() const { return verdict() == Verdict::same; }
  // Says why the runs cannot be called the same even if no figure differs. It is empty if they can.
  std::string doubt() const;

  const std::vector<Channel>& channels() const { return channels_; }
  // The frames after row 0 that both sides have.
  std::size_t frames() const { return frames_; }
  std::size_t compared(const Channel& channel) const { return frames_ - channel.gaps - channel.given; }
  // How many times each event came, by name.
  const std::map<std::string_view, std::size_t>& events() const { return events_; }

  std::optional<Difference> first;
  std::size_t differing_frames = 0;
  std::size_t last_differing_frame = 0;

 private:
  void compare_figures(Channel& channel, std::size_t frame, double expected, double actual);
  bool take_as_given(Channel& channel, std::span<const Event> events, std::size_t frame, double expected,
                     double actual);
  void compare_ends(const Frames& expected, const Frames& actual);
  void note_difference(Difference difference);

  std::vector<Channel> channels_;
  std::map<std::string_view, std::size_t> events_;
  bool partial_;
  bool reasons_count_;
  std::string doubt_;
  std::size_t frames_ = 0;
  bool started_ = false;
  bool both_ended_ = false;
};

// Compares two whole runs.
Comparison compare(const Frames& expected, const Frames& actual, const CompareOptions& options = {},
                   std::span<const Event> events = {});

}  // namespace hbx
