// A bare log is a table of figures with no hbx header. It is read a row at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "traces/format/log_layout.hpp"
#include "traces/format/log_table.hpp"

namespace hbx {

// Every member throws Error, as "FILE:LINE: cause", at bad input.
class LogRows {
 public:
  struct Row {
    std::int64_t frame = 0;  // Frames rise, with gaps where the log has them.
    std::vector<double> figures{};
    std::optional<Pad> input{};  // There is none if the log has no such column, or the cell cannot be read.
  };

  // The lines must be at the table's first row. The columns that are fields of the game must hold numbers.
  LogRows(Lines lines, Table table, const LogOptions& options, const Game& game);
  LogRows(const LogRows&) = delete;

  // Goes on to the next row that is no lag frame. Returns false at the end of the file.
  bool next();
  const Row& row() const { return row_; }

  const std::string& name() const { return lines_.name(); }
  const LogLayout& layout() const { return layout_; }
  // Refuses the present row for having no input.
  [[noreturn]] void refuse_input() const;
  // Says how the log was read, once all of it has been.
  std::vector<std::string> remarks() const;

 private:
  using Channel = LogLayout::Channel;
  using Term = LogLayout::Term;

  std::int64_t own_frame() const;
  std::int64_t lag_frames(std::int64_t advance);
  bool counter_moves_ahead();
  void check_lag() const;
  std::optional<Pad> input() const;
  std::optional<double> number(const Term& term) const;
  [[noreturn]] void refuse(const Term& term) const;
  double signed_value(double raw, const Term& term, const Field* field) const;
  double figure(const Channel& channel, const Field* field, bool numeric) const;

  Lines lines_;
  const Game& game_;
  LogLayout layout_;
  TableReader table_;
  std::vector<const Field*> fields_;  // by channel
  std::vector<bool> of_player_;  // by channel: whether it stands still on a lag frame, as a clock does not
  Row row_;

  std::size_t rows_ = 0;
  std::int64_t last_own_frame_ = 0;
  std::string last_counter_;
  double last_lag_count_ = 0;
  bool counter_moves_ = true;
  std::int64_t lag_frames_ = 0;  // These are taken off the log's own frame numbers.
  std::size_t lag_rows_ = 0;
  std::int64_t first_lag_ = 0;
  std::size_t moves_dropped_ = 0;
  std::size_t moves_kept_ = 0;
};

}  // namespace hbx
