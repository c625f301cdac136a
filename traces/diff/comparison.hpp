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

// Gives "same", "different" or "not judged".
std::string_view verdict_name(Verdict verdict);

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

  std::string expected_text(const Field* field) const;
  std::string actual_text(const Field* field) const;
};

// Gives a figure without the noise that floating point leaves in its last digits. It keeps enough digits to
// tell the figure from `other`, and every digit of one that the game can hold.
std::string rounded_text(double figure, const Field* field, double other = not_recorded);

// This says what the actual side had to do with the expected side's events.
enum class Events : u8 {
  recorded,  // Nothing: it is a recording of its own, so every figure is compared.
  given,     // It played them, so the figures that they set prove nothing.
  skipped,   // It played only the frames between them.
};

class Comparison {
 public:
  struct Channel {
    std::string name;
    std::size_t expected;  // its place among the expected side's channels
    std::size_t actual;
    double tolerance = 0;
    double resolution = 0;
    bool resolution_of_log = false;  // whether that was told from a log's figures, and not by an option
    std::size_t differing_frames = 0;
    std::size_t gaps = 0;   // frames after row 0 on which a side has no figure
    std::size_t given = 0;  // frames on which an event gave the figure
    std::size_t texts = 0;  // frames on which both sides have the same text in place of a figure
    std::size_t last_gap = 0;

    // An empty cell differs from nothing, and a nan or an infinity from everything else.
    bool differs(double expected_figure, double actual_figure) const;
  };

  // This is a part of a channel that was not compared.
  struct LeftOut {
    std::string channel;
    std::size_t frames;
    std::string_view why;
  };

  // The channels are taken from these runs, or from their first pieces, and so is the resolution of a log.
  Comparison(const Frames& expected, const Frames& actual, const CompareOptions& options);

  // Compares the next piece of each run. Row 0 of a later piece repeats the last row of the one before.
  // The events are those of the expected piece.
  void add(const Frames& expected, const Frames& actual, std::span<const Event> events = {},
           Events use = Events::given);
  // Passes over frames on which neither side has a figure.
  void add_gap(std::size_t frames);
  // Rules out the verdict "same", for a reason that the frames do not show.
  void cast_doubt(std::string reason);

  // A difference stands whatever else is in doubt. The runs are the same only if every channel that both
  // sides name was compared up to the last frame of both.
  Verdict verdict() const;
  bool same() const { return verdict() == Verdict::same; }
  // Says why the runs cannot be called the same even if no figure differs. It is empty if they can.
  std::string doubt() const;

  const std::vector<Channel>& channels() const { return channels_; }
  // Counts the frames after row 0 that both sides have.
  std::size_t frames() const { return frames_; }
  // Counts those of them on which both sides have some figure.
  std::size_t frames_with_figures() const;
  // Counts those of them that come before the first difference.
  std::size_t frames_in_step() const;
  std::size_t compared(const Channel& channel) const {
    return frames_ - channel.gaps - channel.given - channel.texts;
  }
  // Lists the expected side's channels that the actual side lacks.
  const std::vector<std::string>& unpaired() const { return unpaired_; }
  std::vector<LeftOut> left_out() const;
  // Says how many times each event came, by name.
  const std::map<std::string_view, std::size_t>& events() const { return events_; }

  std::optional<Difference> first;
  std::size_t differing_frames = 0;
  std::size_t last_differing_frame = 0;

 private:
  void compare_rows(const Frames& expected, const Frames& actual, std::size_t begin, std::size_t end);
  void compare_figures(Channel& channel, std::size_t frame, double expected, double actual);
  void compare_event_row(const Frames& expected, const Frames& actual, std::size_t row,
                         std::span<const Event> events, Events use);
  void compare_ends(const Frames& expected, const Frames& actual);
  void note_difference(Difference difference);

  std::vector<Channel> channels_;
  std::vector<std::string> unpaired_;
  std::map<std::string_view, std::size_t> events_;
  bool partial_;
  bool reasons_count_;
  std::string doubt_;
  std::size_t frames_ = 0;
  bool started_ = false;
  bool both_ended_ = false;
};

// Says whether one of these events gives a channel its figure.
bool gives(std::span<const Event> events, std::string_view channel);

// Compares two whole runs.
Comparison compare(const Frames& expected, const Frames& actual, const CompareOptions& options = {},
                   std::span<const Event> events = {});

}  // namespace hbx
