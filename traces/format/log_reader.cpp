#include "traces/format/log_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/error.hpp"

namespace hbx {

LogReader::LogReader(Lines lines, Table table, const LogOptions& options, const Case& setup, bool played)
    : rows_(std::move(lines), std::move(table), options, *setup.game),
      played_(played),
      numbered_(rows_.layout().frame || !options.frame_offset.empty()),
      head_{setup, {}, {{"source", "log " + rows_.name()}}},
      more_(rows_.next()),
      first_frame_(rows_.row().frame) {
  head_.setup.keep_frames(0);
  Frames& start = head_.frames;
  for (const LogLayout::Channel& channel : rows_.layout().channels) {
    start.channels.push_back(channel.name);
    double& unit = start.units.emplace_back(HUGE_VAL);
    for (const LogLayout::Term& term : channel.terms) unit = std::min(unit, std::abs(term.times / term.over));
  }
  if (start.channels.empty()) throw Error(rows_.name() + ": the table has no columns of figures");
  start.figures.assign(start.channels.size(), not_recorded);
  for (; more_ && last_frame() < 1; more_ = rows_.next()) {
    if (last_frame() == 0) start.figures = rows_.row().figures;
  }
  if (!more_) {
    throw Error(fmt::format("{}: nothing to compare: it has only frames {} to {}, and frame 0 is the start",
                            rows_.name(), first_frame_, last_frame()));
  }
  if (played_) start_at_row(head_.setup, start, 0);
}

bool LogReader::read(Trace& into, std::size_t rows) {
  std::vector<double>& figures = into.frames.figures;
  const LogRows::Row& row = rows_.row();
  bool inputs_known = true;
  for (; rows > 0 && more_; --rows, ++next_) {
    if (played_) check_input();
    const bool present = row.frame == next_;
    inputs_known = inputs_known && present && row.input;
    into.setup.inputs.push_back(row.input.value_or(Pad{}));
    if (present) {
      figures.insert(figures.end(), row.figures.begin(), row.figures.end());
      more_ = rows_.next();
    } else {
      figures.insert(figures.end(), row.figures.size(), not_recorded);
    }
  }
  if (!inputs_known) into.setup.inputs.clear();
  return rows == 0;
}

std::size_t LogReader::gap_ahead() const {
  return more_ ? static_cast<std::size_t>(last_frame() - next_) : 0;
}

void LogReader::check_input() const {
  const LogRows::Row& row = rows_.row();
  if (!row.input || !head_.setup.game->buttons.all(row.input->bits)) rows_.refuse_input();
  if (row.frame == next_) return;
  throw Error(fmt::format("{}: the row of frame {} is missing, so its input cannot be played{}", rows_.name(),
                          next_,
                          next_ == 1 ? ". If the log counts from elsewhere, give --frame-offset" : ""));
}

}  // namespace hbx
