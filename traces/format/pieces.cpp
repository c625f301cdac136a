#include "traces/format/pieces.hpp"

#include <algorithm>
#include <utility>

namespace hbx {

bool Pieces::next() {
  if (!more_) return false;
  first_ = !std::exchange(started_, true);
  piece = reader_.head();
  Frames& frames = piece.frames;
  if (!first_) {
    std::ranges::copy(last_row_, frames.figures.begin());
    if (!frames.records.empty()) frames.records[0] = last_record_;
  }
  more_ = reader_.read(piece, rows_);
  base_ = std::exchange(frames_, frames_ + frames.rows() - 1);
  const auto last_row = frames.row(frames.rows() - 1);
  last_row_.assign(last_row.begin(), last_row.end());
  if (!frames.records.empty()) last_record_ = frames.records.back();
  return true;
}

void Pieces::skip_gap(std::size_t rows) {
  if (rows == 0) return;
  reader_.skip_gap(rows);
  frames_ += rows;
  std::ranges::fill(last_row_, not_recorded);
}

std::size_t Pieces::finish() {
  while (next()) skip_gap(reader_.gap_ahead());
  return frames_;
}

void append_script(Case& run, const Case& piece) {
  for (const Event& event : piece.events) run.events.emplace_back(event).frame += run.inputs.size();
  run.inputs.insert(run.inputs.end(), piece.inputs.begin(), piece.inputs.end());
}

}  // namespace hbx
