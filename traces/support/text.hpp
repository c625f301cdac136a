// Small pieces of text handling that the readers share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hbx {

// Strips blanks from both ends, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");
// Splits an option's list at its commas, and trims the items. Throws Error at an empty item.
std::vector<std::string> list_items(std::string_view text);

// Puts a ? in place of each unwanted character, and of bytes that are not UTF-8.
std::string with_replacements(std::string_view text, bool (*unwanted)(char32_t));
// Makes a name, or text from a file, safe to print on one line of a terminal.
std::string printable(std::string_view text);
// Does the same, but keeps line feeds.
std::string printable_lines(std::string_view text);
// Makes a text printable, cuts it short and puts it in quotes, for a message.
std::string in_quotes(std::string_view text);

// A spreadsheet would run a cell that begins with = + - or @. The first of these puts an apostrophe after
// each comma or semicolon that would open such a cell, and the second takes it out again.
std::string with_formula_guards(std::string_view line);
std::string without_formula_guards(std::string_view line);

// Reads a finite decimal number, with an optional sign and exponent.
std::optional<double> parse_number(std::string_view text, bool decimal_comma = false);
// Reads a number, or a nan or an infinity as printf and JavaScript spell them.
std::optional<double> parse_figure(std::string_view text, bool decimal_comma = false);
// Reads a number, or a quotient such as 1/256.
std::optional<double> parse_ratio(std::string_view text);
// Rounds to the nearest float32, which is what the decimal of a float32 column stands for.
double to_float32(double figure);
std::optional<int> parse_integer(std::string_view text, int base = 10);

// Splits a CSV line into cells, which are trimmed and unquoted.
void split_cells(std::string_view line, char delimiter, std::vector<std::string>& cells);

}  // namespace hbx
