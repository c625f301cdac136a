// Writes traces: zstd if the name ends in .zst, else plain text.
#pragma once

#include <memory>
#include <string>

#include "traces/format/trace.hpp"

namespace hbx {

class TraceWriter {
 public:
  // Writes all of `first`. Where the game ends the run, `first` must say so in its `end` and its last input,
  // even if more pieces follow, because the header comes first. Every channel gets a column, unless it is
  // left out by name.
  TraceWriter(const std::string& path, const Trace& first, const std::vector<std::string>& left_out = {});
  ~TraceWriter();

  // Writes a further piece of the run, whose row 0 repeats the last row written.
  void append(const Trace& piece);
  // Until this is called, nothing is at the path.
  void commit();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Inputs past the last row get rows with no figures, so a trace that has only row 0 is written as a case.
void write_trace(const std::string& path, const Trace& trace);
std::string trace_text(const Trace& trace);

// Names the columns that only terrain or objects call for, and that are 0 throughout on this stage. A finding
// must keep them, since its fault may be that the subject's are not 0.
std::vector<std::string> idle_columns(const Case& setup, const Frames& frames);

// Gives a case as a trace with figures in row 0 only.
Trace as_trace(const Case& setup, Notes notes = {});

}  // namespace hbx
