// Reads a bare log as a run of some case, so that it is compared as a trace is.
#pragma once

#include "traces/format/log.hpp"
#include "traces/format/reader.hpp"

namespace hbx {

// A frame that the log lacks is a row with no figures. A piece in which an input is unknown has no inputs.
class LogReader final : public TraceReader {
 public:
  // A log that is `played` must give every input, and its row 0 is laid over the case's start.
  LogReader(Lines lines, Table table, const LogOptions& options, const Case& setup, bool played = false);

  const Trace& head() const override { return head_; }
  bool read(Trace& into, std::size_t rows) override;
  std::size_t gap_ahead() const override;
  void skip_gap(std::size_t rows) override { next_ += static_cast<std::int64_t>(rows); }

  const LogRows& rows() const { return rows_; }
  // Says whether the log, or an option, tells which frames its rows are.
  bool numbered() const { return numbered_; }
  std::int64_t first_frame() const { return first_frame_; }
  // This is the last frame read so far.
  std::int64_t last_frame() const { return rows_.row().frame; }

 private:
  void check_input() const;

  LogRows rows_;
  bool played_;
  bool numbered_;
  Trace head_;
  bool more_;  // whether rows_ is at a row that is still to be given
  std::int64_t first_frame_;
  std::int64_t next_ = 1;
};

}  // namespace hbx
