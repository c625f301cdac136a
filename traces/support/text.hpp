// Small pieces of text handling that the readers share.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hbx {

// Without blanks at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

// Text from a file, made safe for a terminal.
std::string printable(std::string_view text);
// The same, cut short and in quotes, for a message.
std::string in_quotes(std::string_view text);

// A finite decimal number, with an optional sign and exponent.
std::optional<double> parse_number(std::string_view text, bool decimal_comma = false);
// The same, or a nan or an infinity as printf and JavaScript spell them.
std::optional<double> parse_figure(std::string_view text, bool decimal_comma = false);
// The nearest float32, which is what the decimal of a float32 column stands for.
double to_float32(double figure);
std::optional<int> parse_integer(std::string_view text, int base = 10);

// The cells of a CSV line, trimmed and unquoted.
void split_cells(std::string_view line, char delimiter, std::vector<std::string>& cells);

}  // namespace hbx
