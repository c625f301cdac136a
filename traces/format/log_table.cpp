#include "traces/format/log_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "traces/format/limits.hpp"
#include "traces/format/log_layout.hpp"
#include "traces/format/whole_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// NumPy writes the line of names as a comment. A comment must have two known names to count as one.
std::optional<Table> table_named(std::string_view line, const std::vector<std::string>& names) {
  const bool comment = line.starts_with('#');
  const std::string text = lower_case(line.substr(comment ? 1 : 0));
  std::optional<Table> best;
  std::ptrdiff_t most = comment ? 1 : 0;
  for (const char delimiter : {',', '\t', ';', '|'}) {
    Table table{delimiter};
    split_row(text, delimiter, table.columns);
    if (dialect_of(table.columns) != LogLayout::Dialect::plain) return table;
    const auto known = std::ranges::count_if(
        table.columns, [&](const std::string& cell) { return std::ranges::count(names, cell) > 0; });
    if (known <= most) continue;
    most = known;
    best = std::move(table);
  }
  return best;
}

bool is_mostly_numbers(const std::vector<std::string>& cells) {
  const auto is_number = [](const std::string& cell) {
    return parse_figure(cell, true) || parse_hex(cell, false);
  };
  const auto has_digit = [](const std::string& cell) {
    return cell.find_first_of("0123456789") != std::string::npos;
  };
  return cells.size() > 1 && 2 * std::ranges::count_if(cells, is_number) > std::ssize(cells) &&
         std::ranges::any_of(cells, has_digit);
}

// The comma comes late, because it may be the decimal mark of a row that has another delimiter.
std::optional<Table> table_of_row(std::string_view row, std::string_view line_above) {
  if (row.starts_with('#')) return std::nullopt;
  std::vector<std::string> cells;
  for (const char delimiter : {'\t', ';', '|', ',', Table::blanks}) {
    split_row(row, delimiter, cells);
    if (!is_mostly_numbers(cells)) continue;
    Table table{delimiter};
    split_row(lower_case(line_above.substr(line_above.starts_with('#') ? 1 : 0)), delimiter, table.columns);
    if (table.columns.size() == cells.size()) return table;
    table.columns.clear();
    for (std::size_t place = 1; place <= cells.size(); ++place)
      table.columns.push_back(std::to_string(place));
    return table;
  }
  return std::nullopt;
}

// A title or a date may look like a row of numbers, but then the line of names comes soon after it.
bool names_follow(Lines& lines, const std::vector<std::string>& names) {
  constexpr std::size_t most_titles = 10;
  TextLines ahead("", lines.ahead());
  for (auto line = ahead.next(); line && ahead.number() <= most_titles; line = ahead.next()) {
    if (!table_of_row(*line, "") && table_named(*line, names)) return true;
  }
  return false;
}

// Some programs underline the names, or rule the table off.
bool is_rule(std::string_view line) { return line.find_first_not_of("-=+|:,; \t") == std::string_view::npos; }

}  // namespace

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

Table find_log_table(Lines& lines, std::vector<std::string> names) {
  // A place, as in --columns x=2, is no name to look for.
  std::erase_if(names, [](const std::string& name) { return name.empty() || parse_integer(name); });
  names.insert(names.end(), {"frame", "input", "x", "y", "vx", "vy"});
  std::string first;
  std::string above;
  while (const auto raw = lines.number() < limits::header_lines ? lines.next() : std::nullopt) {
    if (raw->find('\0') != std::string_view::npos)
      lines.fail(fmt::format("this is no trace or log: {}", not_text));
    if (is_rule(*raw)) continue;
    const std::string line(*raw);
    std::optional<Table> table = table_of_row(line, above);
    if (table) {
      lines.put_back();
      if (!names_follow(lines, names)) return *table;
      lines.next();
    }
    table = table_named(line, names);
    if (table) {
      // CelesteTAS writes a cell for each tracked entity, and only four cells while no level is running.
      table->ragged = dialect_of(table->columns) == LogLayout::Dialect::celeste_tas;
      return *table;
    }
    above = line;
    if (first.empty() && !line.starts_with('#')) first = trimmed(line);
  }
  if (lines.number() == 0) lines.fail("the file is empty");
  lines.fail_at(
      1, fmt::format("no line names a column such as frame, x or y, or is a row of numbers; the first is {}. "
                     "Add such a line, or say which column is which: --columns x=NAME,y=NAME",
                     in_quotes(first)));
}

std::optional<double> parse_hex(std::string_view text, bool needs_prefix) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t prefix = text.starts_with("0x") || text.starts_with("0X") ? 2
                             : text.starts_with('$')                          ? 1
                                                                              : 0;
  text.remove_prefix(prefix);
  if ((needs_prefix && prefix == 0) ||
      text.find_first_not_of("0123456789abcdefABCDEF.") != std::string_view::npos)
    return std::nullopt;
  double number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number, std::chars_format::hex);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return negative ? -number : number;
}

}  // namespace hbx
