#include "traces/support/text.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <bitset>
#include <charconv>
#include <climits>
#include <cmath>
#include <limits>

#include "model/error.hpp"

namespace hbx {
namespace {

// Control characters steer a terminal, and the direction marks reorder the text around them.
bool steers_terminal(char32_t code) {
  const bool control = code < U' ' || (code >= U'\x7F' && code <= U'\x9F');
  return control || (code >= U'\u2028' && code <= U'\u202E') || (code >= U'\u2066' && code <= U'\u2069');
}

bool opens_formula(std::string_view line, std::size_t delimiter) {
  if (line[delimiter] != ',' && line[delimiter] != ';') return false;
  const std::size_t first = line.find_first_not_of("'\" ", delimiter + 1);
  return first != std::string_view::npos && line.substr(first, 1).find_first_of("=+-@") == 0;
}

bool read_number(std::string_view text, double& number) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ec == std::errc() && result.ptr == end;
}

// Respells a number as std::from_chars reads it.
std::string plain_spelling(std::string_view text, bool decimal_comma) {
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  // Microsoft's C library once wrote these for an infinity and a nan.
  if (text.find("1.#") <= 1) return text.find("INF") != std::string_view::npos ? "inf" : "nan";
  std::string plain(text);
  if (text.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
  if (text.starts_with('+') && !text.starts_with("+-")) plain.erase(0, 1);
  if (decimal_comma) std::ranges::replace(plain, ',', '.');
  return plain;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty()) {
    if (blank(text.front())) {
      text.remove_prefix(1);
    } else if (blank(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(no_break_space)) {
      text.remove_prefix(2);
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::bitset<UCHAR_MAX + 1> separating;
  for (const char separator : separators) separating[static_cast<unsigned char>(separator)] = true;
  const auto separates = [&](char letter) -> bool { return separating[static_cast<unsigned char>(letter)]; };
  std::vector<std::string_view> words;
  words.reserve(std::min<std::size_t>(text.size() / 2 + 1, 64));
  for (const char* end = text.begin(); end != text.end();) {
    const char* begin = std::find_if_not(end, text.end(), separates);
    end = std::find_if(begin, text.end(), separates);
    if (begin != end) words.emplace_back(begin, end);
  }
  return words;
}

std::vector<std::string> list_items(std::string_view text) {
  std::vector<std::string> items;
  split_cells(text, ',', items);
  if (std::ranges::any_of(items, &std::string::empty))
    throw Error("the list " + in_quotes(text) + " has an empty item");
  return items;
}

std::string with_replacements(std::string_view text, bool (*unwanted)(char32_t)) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid), '?');
  std::string kept;
  for (auto at = valid.begin(); at != valid.end();) {
    const char32_t code = utf8::unchecked::next(at);
    utf8::unchecked::append(unwanted(code) ? U'?' : code, std::back_inserter(kept));
  }
  return kept;
}

std::string printable(std::string_view text) { return with_replacements(text, steers_terminal); }

std::string printable_lines(std::string_view text) {
  return with_replacements(text, [](char32_t code) { return code != U'\n' && steers_terminal(code); });
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 40;
  return "'" + printable(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

std::string with_formula_guards(std::string_view line) {
  std::string guarded;
  for (std::size_t at = 0; at < line.size(); ++at) {
    guarded += line[at];
    if (opens_formula(line, at)) guarded += '\'';
  }
  return guarded;
}

std::string without_formula_guards(std::string_view line) {
  std::string plain;
  for (std::size_t at = 0; at < line.size(); ++at) {
    plain += line[at];
    if (opens_formula(line, at) && line[at + 1] == '\'') ++at;
  }
  return plain;
}

std::optional<double> parse_figure(std::string_view text, bool decimal_comma) {
  double number = 0;
  if (!read_number(text, number) && !read_number(plain_spelling(text, decimal_comma), number))
    return std::nullopt;
  // A payload, as in nan(1), is dropped, since one of them marks an empty cell.
  return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
}

std::optional<double> parse_ratio(std::string_view text) {
  const auto slash = text.find('/');
  const auto numerator = parse_number(trimmed(text.substr(0, slash)));
  const auto denominator =
      slash == std::string_view::npos ? 1 : parse_number(trimmed(text.substr(slash + 1)));
  if (!numerator || !denominator || *denominator == 0) return std::nullopt;
  const double ratio = *numerator / *denominator;
  return std::isfinite(ratio) ? std::optional(ratio) : std::nullopt;
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
  const std::optional<double> number = parse_figure(text, decimal_comma);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

double to_float32(double figure) {
  return std::abs(figure) <= std::numeric_limits<float>::max() ? static_cast<float>(figure) : figure;
}

std::optional<int> parse_integer(std::string_view text, int base) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number, base);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

void split_cells(std::string_view line, char delimiter, std::vector<std::string>& cells) {
  cells.clear();
  std::string cell;
  bool in_quotes = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '"' && in_quotes && line.substr(at).starts_with("\"\"")) {
      cell += line[++at];
    } else if (letter == '"' && (in_quotes || trimmed(cell).empty())) {
      in_quotes = !in_quotes;
    } else if (letter == delimiter && !in_quotes) {
      cells.emplace_back(trimmed(cell));
      cell.clear();
    } else {
      cell += letter;
    }
  }
  // An unclosed quote stays in its cell, so that a number cut short there is refused.
  cells.push_back((in_quotes ? "\"" : "") + std::string(trimmed(cell)));
}

}  // namespace hbx
