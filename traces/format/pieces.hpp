// The one walk over a long run. It holds a piece at a time, so memory does not grow with the frames.
#pragma once

#include <limits>

#include "traces/format/reader.hpp"

namespace hbx {

//   for (Pieces pieces(reader); pieces.next();) use(pieces.piece);
class Pieces {
 public:
  static constexpr std::size_t usual_rows = 4096;
  static constexpr std::size_t all_rows = std::numeric_limits<std::size_t>::max();

  explicit Pieces(TraceReader& reader, std::size_t rows = usual_rows) : reader_(reader), rows_(rows) {}

  // Reads the next piece. Returns false after the last, which may have no frames.
  bool next();
  bool first() const { return first_; }
  bool last() const { return !more_; }
  // Gives the frame that the piece's row 0 is.
  std::size_t base() const { return base_; }

  // Passes over so many of the empty rows that the reader has ahead.
  void skip_gap(std::size_t rows);
  // Reads the rest only to check it, and gives the length of the whole run in frames.
  std::size_t finish();

  // Row 0 repeats the last row of the piece before, and the inputs and events are this piece's own. The start
  // is that of the whole run. The caller may change it or move it away.
  Trace piece;

 private:
  TraceReader& reader_;
  std::size_t rows_;
  bool started_ = false;
  bool first_ = false;
  bool more_ = true;
  std::size_t base_ = 0;
  std::size_t frames_ = 0;  // read so far
  std::vector<double> last_row_;
  u32 last_record_ = 0;
};

// Adds the inputs and events of a piece to those of the pieces before it.
void append_script(Case& run, const Case& piece);

}  // namespace hbx
