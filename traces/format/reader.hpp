// Reads traces, a piece at a time so that a long one needs little memory.
#pragma once

#include <memory>
#include <string>

#include "traces/format/lines.hpp"
#include "traces/format/trace.hpp"

namespace hbx {

// Every member throws Error, as "FILE:LINE: cause", at bad input.
class TraceReader {
 public:
  virtual ~TraceReader() = default;

  // Gives the case without its inputs, the notes, and row 0.
  virtual const Trace& head() const = 0;
  // Adds up to `rows` further rows and their inputs to `into`, which has the head's channels, and at the end
  // of the trace its `end`. Returns whether more may follow.
  virtual bool read(Trace& into, std::size_t rows) = 0;
  // A log may leave out any number of frames. These count the empty rows that come next, and pass over some.
  virtual std::size_t gap_ahead() const { return 0; }
  virtual void skip_gap(std::size_t /*rows*/) {}

  Trace read_all();
};

std::unique_ptr<TraceReader> open_trace(Lines lines);
// Gives a reader over a trace that is already in memory.
std::unique_ptr<TraceReader> open_trace(Trace trace);

Trace read_trace(const std::string& path);
Trace parse_trace(std::string_view bytes);

}  // namespace hbx
