#include "traces/format/log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "model/error.hpp"
#include "traces/format/limits.hpp"
#include "traces/format/rows.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

using Names = std::vector<std::string>;

// With a sign, if any, before the 0x or $.
std::optional<double> parse_hex(std::string_view text, bool needs_prefix) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const std::size_t prefix = text.starts_with("0x") || text.starts_with("0X") ? 2
                             : text.starts_with('$')                          ? 1
                                                                              : 0;
  if (needs_prefix && prefix == 0) return std::nullopt;
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + prefix, end, number, 16);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return static_cast<double>(number) * (negative ? -1 : 1);
}

// OpenGGF's bits are Up, Down, Left, Right and jump.
std::optional<Pad> parse_openggf_input(std::string_view text) {
  static_assert(Pad::of("UDLRA").bits == 0x1F);
  const int bits = parse_integer(text, 16).value_or(-1);
  return bits >= 0 && bits <= 0x1F ? std::optional<Pad>(bits) : std::nullopt;
}

// A spreadsheet's #N/A or #DIV/0! is a bad figure, and to pass over its row could shift every later frame.
bool is_comment(std::string_view cell) {
  const bool error =
      cell == "#N/A" || cell == "#NAME?" || (cell.ends_with('!') && cell.find(' ') == std::string_view::npos);
  return cell.starts_with('#') && !error;
}

class LogReader {
 public:
  LogReader(Lines lines, const LogOptions& options, const Game& game, Names channels)
      : lines_(std::move(lines)), game_(game), known_(std::move(channels)) {
    for (const char* name : {"frame", "input", "x", "y", "vx", "vy"}) known_.emplace_back(name);
    for (const Field& field : game.fields) known_.push_back(field.name);
    find_table(options);
    try {
      layout_ = layout_of(table_.columns, options);
    } catch (const Error& error) {
      lines_.fail(error.what());
    }
    log_.name = lines_.name();
    log_.numbered = layout_.frame || !options.frame_offset.empty();
    log_.one_jump_button = layout_.openggf;
    for (const Channel& channel : layout_.channels) {
      log_.table.channels.push_back(channel.name);
      wanted_.push_back({game.field(channel.name), std::ranges::count(known_, channel.name) > 0});
    }
  }

  Log read() && {
    std::size_t blanks = 0;
    while (const auto line = lines_.next()) {
      split_cells(*line, table_.delimiter, cells_);
      const bool blank = std::ranges::all_of(cells_, &std::string::empty) || is_comment(cells_[0]);
      blanks = blank ? blanks + 1 : 0;
      if (blanks > limits::blank_lines)
        lines_.fail(fmt::format("past the limit of {} blank or comment lines in a row", limits::blank_lines));
      if (!blank) read_row();
    }
    if (rows_ == 0) lines_.fail("the table has no rows");
    if (lag_rows_ > 0) {
      log_.remarks.push_back(fmt::format("dropped {}, the first at its own frame {}",
                                         counted(lag_rows_, "lag row"), first_lag_));
    }
    if (layout_.openggf)
      log_.remarks.emplace_back("read as OpenGGF's physics.csv, whose row 0 follows an input");
    if (!log_.input_problem.empty()) log_.inputs.clear();
    return std::move(log_);
  }

 private:
  using Channel = LogLayout::Channel;
  struct Wanted {
    const Field* field;
    bool numeric;  // any other column may hold remarks
  };

  // Lines above the table are titles. Its own line may be a comment, as NumPy writes it.
  void find_table(const LogOptions& options) {
    Names names = options.columns_named();
    names.insert(names.end(), known_.begin(), known_.end());
    std::string first;
    while (const auto raw = lines_.number() < limits::header_lines ? lines_.next() : std::nullopt) {
      if (raw->find('\0') != std::string_view::npos)
        lines_.fail("this is no trace or log: it holds binary data");
      const bool comment = raw->starts_with('#');
      const std::string line = lower_case(raw->substr(comment ? 1 : 0));
      if (first.empty() && !comment) first = trimmed(line);
      std::ptrdiff_t best = comment ? 1 : 0;
      for (const char delimiter : {',', '\t', ';', '|'}) {
        split_cells(line, delimiter, cells_);
        const auto found = std::ranges::count_if(
            cells_, [&](const std::string& cell) { return std::ranges::count(names, cell) > 0; });
        if (found <= best) continue;
        best = found;
        table_ = {delimiter, cells_};
      }
      if (table_.columns.size() > limits::table_columns)
        lines_.fail(fmt::format("the table is past the limit of {} columns", limits::table_columns));
      if (!table_.columns.empty()) return;
    }
    if (lines_.number() == 0) lines_.fail("the file is empty");
    lines_.fail_at(
        1, fmt::format("no line of commas or tabs names a column such as frame, x or y; the first is {}. "
                       "Add such a line, or say which column is which: --columns x=NAME,y=NAME",
                       in_quotes(first)));
  }

  void read_row() {
    const std::size_t columns = table_.columns.size();
    while (cells_.size() > columns && cells_.back().empty()) cells_.pop_back();
    while (cells_.size() < columns && table_.columns[cells_.size()].empty()) cells_.emplace_back();
    if (cells_.size() != columns) {
      const bool cut = cells_.size() < columns && !lines_.terminated();
      lines_.fail(fmt::format("{}this row has {} cells, but the table has {} columns",
                              cut ? "the file is truncated: " : "", cells_.size(), columns));
    }
    if (++rows_ * (layout_.channels.size() + 1) > limits::log_figures)
      lines_.fail(fmt::format("the log is past the limit of {} figures", limits::log_figures));
    const std::int64_t frame = own_frame();
    if (lags()) {
      if (lag_rows_++ == 0) first_lag_ = frame;
      return;
    }
    log_.frames.push_back(frame - static_cast<std::int64_t>(lag_rows_) + layout_.frame_offset);
    for (std::size_t n = 0; n < wanted_.size(); ++n)
      log_.table.figures.push_back(figure(layout_.channels[n], wanted_[n]));
    if (layout_.input && log_.input_problem.empty()) read_input(cells_[*layout_.input]);
  }

  std::int64_t own_frame() {
    if (!layout_.frame) return static_cast<std::int64_t>(rows_) - 1;
    const double frame = figure(*layout_.frame, {nullptr, true});
    const std::string& cell = cells_[layout_.frame->terms[0].column];
    if (frame != std::floor(frame) || std::abs(frame) > 1e15)
      lines_.fail("bad frame number " + in_quotes(cell));
    if (rows_ > 1 && frame <= last_frame_)
      lines_.fail(fmt::format("frame {} is repeated or out of order: a log holds one run", in_quotes(cell)));
    last_frame_ = frame;
    return static_cast<std::int64_t>(frame);
  }

  bool lags() {
    if (!layout_.lag_counter) return false;
    const std::string& counter = cells_[*layout_.lag_counter];
    const bool still = rows_ > 1 && counter == last_counter_;
    last_counter_ = counter;
    return still;
  }

  void read_input(const std::string& cell) {
    const std::optional<Pad> input = layout_.openggf ? parse_openggf_input(cell) : parse_letters(cell);
    log_.inputs.push_back(input.value_or(Pad{}));
    if (input) return;
    log_.input_problem = fmt::format("{}:{}: the input {} is not made of the letters {}", lines_.name(),
                                     lines_.number(), in_quotes(cell), Pad::letters);
  }

  std::optional<double> number(const std::string& cell, bool hex) const {
    if (const auto figure = parse_hex(cell, !hex)) return figure;
    if (const auto figure = hex ? std::nullopt : parse_number(cell, table_.delimiter != ',')) return figure;
    const std::string word = lower_case(cell);
    if (word == "true" || word == "false") return word == "true" ? 1 : 0;
    return std::nullopt;
  }

  [[noreturn]] void refuse(const LogLayout::Term& term) const {
    const std::string& cell = cells_[term.column];
    const std::string column = printable(table_.columns[term.column]);
    const std::string fix =
        parse_hex(cell, false)                ? ": if it is hexadecimal, give --hex " + shell_word(column)
        : cell.find(',') != std::string::npos ? ": write it with a decimal point and no thousands separator"
                                              : "";
    lines_.fail(fmt::format("bad {}number {} in column {}{}", term.hex ? "hexadecimal " : "", in_quotes(cell),
                            column, fix));
  }

  double signed_value(double raw, const LogLayout::Term& term) const {
    const double span = std::ldexp(1, term.signed_bits);
    if (raw >= span || raw < -span / 2) {
      lines_.fail(fmt::format("{} does not fit in the {} bits that --signed gives",
                              in_quotes(cells_[term.column]), term.signed_bits));
    }
    return raw >= span / 2 ? raw - span : raw;
  }

  double figure(const Channel& channel, const Wanted& wanted) const {
    double sum = channel.offset;
    for (const LogLayout::Term& term : channel.terms) {
      if (cells_[term.column].empty()) return not_recorded;
      const auto raw = number(cells_[term.column], term.hex);
      if (!raw && wanted.numeric) refuse(term);
      if (!raw) return not_recorded;
      sum += (term.signed_bits == 0 ? *raw : signed_value(*raw, term)) * term.times / term.over;
    }
    if (!std::isfinite(sum)) lines_.fail(fmt::format("{} is out of range once it is scaled", channel.name));
    const Field* field = wanted.field;
    if (field == nullptr) return sum;
    const LogLayout::Term& first = channel.terms[0];
    if (first.hex && first.signed_bits == 0 && field->lowest < 0 && sum > field->highest &&
        !layout_.openggf) {
      lines_.fail(
          fmt::format("{0} makes {1} {2}, more than it can be in {3}: give --signed {1}=BITS if it is "
                      "negative, or --scale {1}=1/N",
                      in_quotes(cells_[first.column]), channel.name, sum, game_.id));
    }
    return field->storage == Field::Storage::f32 ? to_float32(sum) : sum;
  }

  Lines lines_;
  const Game& game_;
  Names known_;
  Table table_{};
  LogLayout layout_;
  std::vector<Wanted> wanted_;
  Log log_;
  Names cells_;
  std::size_t rows_ = 0;
  double last_frame_ = 0;
  std::string last_counter_;
  std::size_t lag_rows_ = 0;
  std::int64_t first_lag_ = 0;
};

}  // namespace

Log read_log(Lines lines, const LogOptions& options, const Game& game, const Names& channels) {
  return LogReader(std::move(lines), options, game, channels).read();
}

std::vector<HeaderLine> header_keys(std::string_view text) {
  std::vector<HeaderLine> keys;
  for (TextLines lines("", text); const auto line = lines.next();) {
    const auto colon = line->find(':');
    const auto begin = line->find_first_not_of("#\" \t");
    if (colon == std::string_view::npos) continue;
    const std::string_view value = line->substr(colon + 1);
    keys.push_back({lines.number(), lower_case(trimmed(line->substr(begin, colon - begin))),
                    std::string(trimmed(value.substr(0, value.find_last_not_of("\",;") + 1)))});
  }
  return keys;
}

bool is_bare(std::string_view text) {
  std::size_t other_keys = 0;  // a log's own comment may use one of them
  for (const HeaderLine& line : header_keys(text)) {
    if (line.key == "row") return false;
    if (line.key == "game" || line.key == "tile" || line.key == "origin" || line.key == "rom-sha1")
      ++other_keys;
  }
  return other_keys < 2 && lower_case(text.substr(0, 1024)).find("hbx-trace") == std::string::npos;
}

bool is_openggf_log(std::string_view text) {
  const auto table = table_of(TextLines("", text).next().value_or(""));
  return table && is_openggf(table->columns);
}

std::optional<Pad> parse_letters(std::string_view text) {
  int buttons = 0;
  for (const char letter : text) {
    const char upper = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    const Pad button = Pad::of({&upper, 1});
    if (button.bits == 0 && letter != ' ' && letter != '.' && letter != '+') return std::nullopt;
    buttons |= button.bits;
  }
  return buttons;
}

}  // namespace hbx
