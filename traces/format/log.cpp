#include "traces/format/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/error.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

using Dialect = LogLayout::Dialect;

LogLayout layout_at(const Lines& lines, const Table& table, const LogOptions& options) {
  try {
    return layout_of(table.columns, options);
  } catch (const Error& error) {
    lines.fail(error.what());
  }
}

// OpenGGF's bits are Up, Down, Left, Right and jump.
std::optional<Pad> parse_openggf_input(std::string_view text) {
  constexpr Pad all = Pad::of("UDLRA");
  static_assert(all.bits == 0x1F);
  const int bits = parse_integer(text, 16).value_or(-1);
  return bits >= 0 && bits <= all.bits ? std::optional<Pad>(bits) : std::nullopt;
}

// CelesteTAS writes the place within the script's line and then that line, as in 3/8,R,J.
std::optional<Pad> parse_celeste_tas_input(std::string_view text) {
  std::string letters(text.substr(std::min(text.find(','), text.size())));
  std::erase(letters, ',');
  return parse_letters(letters);
}

std::string_view axis_of(std::string_view pair, LogLayout::Term::Axis axis) {
  constexpr std::string_view separator = ", ";
  const std::size_t middle = pair.find(separator);
  if (middle == std::string_view::npos) return pair;
  return axis == LogLayout::Term::Axis::x ? pair.substr(0, middle) : pair.substr(middle + separator.size());
}

// A position that ends in .5 could be either pixel with its remainder, so it tells neither.
double part_of(double position, LogLayout::Term::Part part) {
  if (part == LogLayout::Term::Part::all || !std::isfinite(position)) return position;
  const double pixel = std::round(position);
  if (std::abs(position - pixel) == 0.5) return not_recorded;
  return part == LogLayout::Term::Part::pixel ? pixel : position - pixel;
}

}  // namespace

LogRows::LogRows(Lines lines, Table table, const LogOptions& options, const Game& game)
    : lines_(std::move(lines)),
      game_(game),
      layout_(layout_at(lines_, table, options)),
      table_(lines_, std::move(table)) {
  for (const Channel& channel : layout_.channels) {
    fields_.push_back(game.field(channel.name));
    of_player_.push_back(fields_.back() != nullptr && fields_.back()->role != Field::Role::clock);
  }
  if (std::ranges::count(of_player_, true) == 0) of_player_.flip();
  if (layout_.dialect == Dialect::openggf && options.lag_counter.empty())
    counter_moves_ = counter_moves_ahead();
}

bool LogRows::next() {
  while (table_.next()) {
    const bool first = ++rows_ == 1;
    const std::int64_t frame = own_frame();
    const std::int64_t advance = first ? 1 : frame - last_own_frame_;
    last_own_frame_ = frame;
    bool moved = false;
    row_.figures.resize(fields_.size());
    for (std::size_t n = 0; n < fields_.size(); ++n) {
      const double now = figure(layout_.channels[n], fields_[n], fields_[n] != nullptr);
      const double before = std::exchange(row_.figures[n], now);
      moved = moved || (!first && of_player_[n] &&
                        std::bit_cast<std::uint64_t>(now) != std::bit_cast<std::uint64_t>(before));
    }
    // A frame column that stands still is a game's own counter, unless the player moves meanwhile.
    const bool told_of_lag = layout_.lag_counter || layout_.lag_flag || layout_.lag_count;
    if (advance < 0 || (advance == 0 && moved && !told_of_lag))
      lines_.fail(fmt::format("frame {} is repeated or out of order: a log holds one run", frame));
    const std::int64_t lagged = lag_frames(advance);
    lag_frames_ += lagged;
    if (lagged == advance) {
      if (lag_rows_++ == 0) first_lag_ = frame;
      moves_dropped_ += moved ? 1 : 0;
      continue;
    }
    moves_kept_ += moved ? 1 : 0;
    row_.frame = frame - lag_frames_ + layout_.frame_offset;
    row_.input = input();
    return true;
  }
  if (rows_ == 0) lines_.fail("the table has no rows");
  check_lag();
  return false;
}

std::int64_t LogRows::own_frame() const {
  if (!layout_.frame) return static_cast<std::int64_t>(rows_) - 1;
  const double frame = figure(*layout_.frame, nullptr, true);
  if (frame != std::floor(frame) || std::abs(frame) > 1e15)
    lines_.fail("bad frame number " + in_quotes(table_.cells()[layout_.frame->terms[0].column]));
  return static_cast<std::int64_t>(frame);
}

// Gives how many of the frames since the last row were lag frames.
std::int64_t LogRows::lag_frames(std::int64_t advance) {
  const auto value = [&](const Term& term) {
    const double raw = number(term).value_or(not_recorded);
    if (!std::isfinite(raw)) refuse(term);
    return raw;
  };
  double lagged = 0;
  if (layout_.lag_flag && value(*layout_.lag_flag) != 0) lagged = HUGE_VAL;
  if (layout_.lag_count) {
    const double count = value(*layout_.lag_count);
    lagged = count - std::exchange(last_lag_count_, count);
  }
  if (layout_.lag_counter) {
    const std::string& counter = table_.cells()[layout_.lag_counter->column];
    const bool still = std::exchange(last_counter_, counter) == counter;
    counter_moves_ = counter_moves_ || (!still && rows_ > 1);
    if (counter_moves_) lagged = still ? HUGE_VAL : 0;
  }
  return rows_ == 1 ? 0 : static_cast<std::int64_t>(std::clamp(lagged, 0.0, static_cast<double>(advance)));
}

// In most of OpenGGF's logs of Sonic 3 the game's counter never moves, and only the lag count tells of lag.
bool LogRows::counter_moves_ahead() {
  if (!layout_.lag_counter) return false;
  const std::size_t column = layout_.lag_counter->column;
  std::optional<std::string> first;
  std::vector<std::string> cells;
  for (const std::string_view line : words_of(lines_.ahead(), "\n")) {
    split_row(line, table_.table().delimiter, cells);
    if (cells.size() <= column + 1) continue;
    if (!first) first = cells[column];
    if (cells[column] != first) return true;
  }
  return false;
}

// A lag option that was given the wrong kind of column throws away the good rows.
void LogRows::check_lag() const {
  if (moves_dropped_ <= moves_kept_) return;
  throw Error(
      fmt::format("{}: the player moves on {} that would be dropped as lag, and on only {} that would be "
                  "kept. Give --lag-counter a "
                  "column that stands still on lag frames, --lag-flag one that is set on them, or "
                  "--lag-count one that rises",
                  name(), counted(moves_dropped_, "row"), with_commas(moves_kept_)));
}

std::optional<Pad> LogRows::input() const {
  if (!layout_.input) return std::nullopt;
  const std::string& cell = table_.cells()[*layout_.input];
  if (layout_.dialect == Dialect::openggf) return parse_openggf_input(cell);
  return layout_.dialect == Dialect::celeste_tas ? parse_celeste_tas_input(cell) : parse_letters(cell);
}

void LogRows::refuse_input() const {
  if (!layout_.input)
    throw Error(name() + " has no input column to play: name one with --columns input=NAME");
  lines_.fail(fmt::format("the input {} is not made of the letters {}",
                          in_quotes(table_.cells()[*layout_.input]),
                          game_.buttons.bits == 0 ? std::string(Pad::letters) : game_.buttons.text()));
}

std::vector<std::string> LogRows::remarks() const {
  std::vector<std::string> remarks;
  if (lag_rows_ > 0) {
    remarks.push_back(
        fmt::format("dropped {}, the first at its own frame {}", counted(lag_rows_, "lag row"), first_lag_));
  }
  if (layout_.dialect == Dialect::openggf)
    remarks.emplace_back("read as OpenGGF's physics.csv, whose row 0 follows an input");
  if (layout_.dialect == Dialect::celeste_tas)
    remarks.emplace_back("read as CelesteTAS's game info, whose position is x + rx and y + ry");
  return remarks;
}

std::optional<double> LogRows::number(const Term& term) const {
  std::string_view cell = table_.cells()[term.column];
  if (term.axis != Term::Axis::none) cell = axis_of(cell, term.axis);
  if (const auto hex = parse_hex(cell, !term.hex)) return hex;
  const std::optional<double> decimal = table_.figure(cell);
  return term.hex && parse_number(cell, true) ? std::nullopt : decimal;
}

void LogRows::refuse(const Term& term) const {
  const bool may_be_hex = !term.hex && parse_hex(table_.cells()[term.column], false);
  const std::string advice =
      "if it is hexadecimal, give --hex " + shell_word(table_.table().columns[term.column]);
  table_.refuse(term.column, term.hex ? "it is not hexadecimal" : may_be_hex ? advice : "");
}

// In pixel.subpixel, as in $FC.20, the digits before the point give the width unless --signed does.
double LogRows::signed_value(double raw, const Term& term, const Field* field) const {
  constexpr int digit_bits = 4;
  const std::string& cell = table_.cells()[term.column];
  const std::size_t prefix_end = cell.find_last_of("$xX") + 1;
  const std::size_t point = term.hex || prefix_end > 0 ? cell.find('.') : std::string::npos;
  int bits = term.signed_bits;
  if (point != std::string::npos) {
    const int whole_bits = digit_bits * static_cast<int>(point - prefix_end);
    const int fraction_bits = digit_bits * static_cast<int>(cell.size() - point - 1);
    if (bits == whole_bits + fraction_bits ||
        (bits == 0 && field != nullptr && field->lowest < 0 && raw > field->highest))
      bits = whole_bits;
  }
  if (bits == 0) return raw;
  const double span = std::ldexp(1, bits);
  if (raw >= span || raw < -span / 2)
    lines_.fail(
        fmt::format("{} does not fit in the {} bits that --signed gives", in_quotes(cell), term.signed_bits));
  return raw >= span / 2 ? raw - span : raw;
}

double LogRows::figure(const Channel& channel, const Field* field, bool numeric) const {
  double sum = channel.offset;
  for (const Term& term : channel.terms) {
    const std::optional<double> raw = number(term);
    if (!raw && (numeric || term.hex || channel.terms.size() > 1)) refuse(term);
    if (!raw) return remark_figure(table_.cells()[term.column]);
    const double value = part_of(*raw, term.part);
    if (!std::isfinite(value)) return value;
    const bool alone_and_unscaled = channel.terms.size() == 1 && term.times == term.over;
    sum += signed_value(value, term, alone_and_unscaled ? field : nullptr) * term.times / term.over;
  }
  if (!std::isfinite(sum)) lines_.fail(fmt::format("{} is out of range once it is scaled", channel.name));
  if (field == nullptr) return sum;
  const Term& first = channel.terms[0];
  if (first.hex && first.signed_bits == 0 && field->lowest < 0 && sum > field->highest &&
      layout_.dialect == Dialect::plain) {
    lines_.fail(
        fmt::format("{0} makes {1} {2}, more than it can be in {3}: give --signed {1}=BITS if it is "
                    "negative, or --scale {1}=1/N",
                    in_quotes(table_.cells()[first.column]), channel.name, sum, game_.id));
  }
  return field->storage == Field::Storage::f32 ? to_float32(sum) : sum;
}

}  // namespace hbx
