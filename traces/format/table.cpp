#include "traces/format/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "traces/format/limits.hpp"
#include "traces/format/trace.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// Spreadsheets write errors in capitals in every language, as #N/A, #NV and #WERT!, and #### for want of
// room.
bool may_be_spreadsheet_error(std::string_view cell) {
  const auto never_in_one = [](char letter) { return letter == ' ' || (letter >= 'a' && letter <= 'z'); };
  return cell.size() > 2 && cell[0] == '#' && !parse_number(cell.substr(1)) &&
         std::ranges::none_of(cell, never_in_one);
}

}  // namespace

std::optional<Table> table_of(std::string_view line) {
  const std::string names = lower_case(line);
  for (const char delimiter : {',', '\t', ';', '|'}) {
    Table table{delimiter};
    split_cells(names, delimiter, table.columns);
    if (std::ranges::count(table.columns, "frame") > 0 && std::ranges::count(table.columns, "input") > 0)
      return table;
  }
  return std::nullopt;
}

void split_row(std::string_view line, char delimiter, std::vector<std::string>& cells) {
  if (delimiter != Table::blanks) return split_cells(line, delimiter, cells);
  const std::vector<std::string_view> words = words_of(line);
  cells.assign(words.begin(), words.end());
}

TableReader::TableReader(Lines& lines, Table table) : lines_(lines), table_(std::move(table)) {
  if (table_.columns.size() > limits::table_columns)
    lines_.fail(fmt::format("the table is past the limit of {} columns", limits::table_columns));
}

bool TableReader::next() {
  while (const auto line = lines_.next()) {
    if (take(*line)) return true;
  }
  return false;
}

bool TableReader::take(std::string_view line) {
  split_row(line, table_.delimiter, cells_);
  if (std::ranges::all_of(cells_, &std::string::empty) || is_comment()) {
    if (lower_case(line).find("hbx-trace:") != std::string::npos) lines_.fail("a second trace begins here");
    blanks_ = lines_.number() == last_blank_line_ + 1 ? blanks_ + 1 : 1;
    last_blank_line_ = lines_.number();
    if (blanks_ > limits::blank_lines)
      lines_.fail(fmt::format("past the limit of {} blank or comment lines in a row", limits::blank_lines));
    return false;
  }
  const std::vector<std::string>& columns = table_.columns;
  while (cells_.size() > columns.size() && cells_.back().empty()) cells_.pop_back();
  while (cells_.size() < columns.size() && columns[cells_.size()].empty()) cells_.emplace_back();
  const bool cut = cells_.size() < columns.size() && !lines_.terminated();
  if (cut || (cells_.size() != columns.size() && cells_.size() != short_row_ && !table_.ragged)) {
    lines_.fail(fmt::format("{}this row has {} cells, but the table has {} columns",
                            cut ? "the file is truncated: " : "", cells_.size(), columns.size()));
  }
  cells_.resize(columns.size());
  return true;
}

// A row that begins with a spreadsheet's error must not pass for a comment, or its frame would go unjudged.
bool TableReader::is_comment() const {
  const std::string& first = cells_[0];
  if (!may_be_spreadsheet_error(first)) return first.starts_with('#');
  const bool more_cells = !std::all_of(cells_.begin() + 1, cells_.end(), std::mem_fn(&std::string::empty));
  return !more_cells && table_.columns.size() > 1 && first.find_first_of("/!?") == std::string::npos;
}

std::optional<double> TableReader::figure(std::string_view cell) const {
  if (cell.empty()) return not_recorded;
  if (const auto number = parse_figure(cell, table_.delimiter != ',')) return number;
  const std::string word = lower_case(cell);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  return std::nullopt;
}

void TableReader::refuse(std::size_t column, std::string_view advice) const {
  const std::string& cell = cells_[column];
  if (advice.empty() && cell.find(',') != std::string::npos)
    advice = "write it with a decimal point and no thousands separator";
  lines_.fail(fmt::format("bad number {} in column {}{}{}", in_quotes(cell), table_.columns[column],
                          advice.empty() ? "" : ": ", advice));
}

double remark_figure(std::string_view cell) {
  return may_be_spreadsheet_error(cell) ? std::numeric_limits<double>::quiet_NaN() : text_figure(cell);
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
