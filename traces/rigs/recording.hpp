// A recording gathers what a probe tells into a trace for each visit to an area.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "traces/format/trace.hpp"

namespace hbx {

// A visit is a stay in one area, for as long as the player has control.
struct Visit {
  std::string level;
  Trace trace;
  std::string ending{};  // why it ended
};

class Recording {
 public:
  // A row has a figure for each of the game's fields, in their order.
  using Row = std::span<const double>;

  // The summary counts the visits that end for this reason.
  static constexpr std::string_view death = "death";

  // `take` is given each visit that has a frame, as it ends.
  Recording(const Game& game, std::span<const std::string_view> unrecorded, std::function<void(Visit)> take);

  bool in_visit() const { return in_visit_; }
  // Gives the open visit as recorded so far. It has no stage until it ends.
  const Visit& visit() const { return visit_; }

  // Begins a visit with `state` as its row 0. A visit that is still open must have no frames, and is dropped.
  void begin(std::string level, int player, Row state, u32 record);
  void add_frame(Pad pad, Row state, u32 record);
  // Adds an event to the last frame. It sets these fields, or else all that its kind may, to their figures in
  // that frame's row. The caller may give it a patch.
  Event& add_event(std::string_view name);
  Event& add_event(std::string_view name, std::span<const std::string_view> fields);
  // Adds the frame on which the game ends the run, which has no row. The reason is worded as the model words
  // it.
  void add_fatal_frame(Pad pad, std::string_view reason);
  // Ends the visit. `stage` is the level as it was on row 0, with any patches that the events apply.
  void end(Stage stage, std::string_view why);

  // Counts a logic frame that is in no trace, by its reason: "title screen", say.
  void leave_out(std::string_view why);
  const std::map<std::string, std::size_t, std::less<>>& left_out() const { return left_out_; }

 private:
  void add_row(Row state, u32 record);

  const Game& game_;
  std::function<void(Visit)> take_;
  std::vector<std::size_t> columns_;  // For each column, this is its index among the game's fields.
  bool in_visit_ = false;
  Visit visit_;
  std::vector<double> last_row_;
  std::map<std::string, std::size_t, std::less<>> left_out_;
};

}  // namespace hbx
