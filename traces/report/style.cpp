#include "traces/report/style.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace hbx {

Style Style::of(std::FILE* stream) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return {isatty(fileno(stream)) != 0 && (refusal == nullptr || *refusal == 0) &&
          (terminal == nullptr || std::string_view(terminal) != "dumb")};
}

std::string Style::painted(std::string_view code, std::string_view text) const {
  return colour ? fmt::format("\x1B[{}m{}\x1B[0m", code, text) : std::string(text);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : separator).append(item);
  return text;
}

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t place = text.size(); place > 3; place -= 3) text.insert(place - 3, 1, ',');
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+./:,@=").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
  return text + "'";
}

std::string folded(std::string_view label, const std::vector<std::string>& words) {
  constexpr std::size_t width = 100;
  std::string text;
  std::string line(label);
  for (const std::string& word : words) {
    if (line.size() > label.size() && line.size() + word.size() >= width) {
      text += line + '\n';
      line.assign(label.size(), ' ');
    }
    line += ' ' + word;
  }
  return text + line + '\n';
}

std::string tabulated(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                      std::string_view indent) {
  std::vector<std::size_t> widths(alignment.size());
  for (const auto& row : rows) {
    for (std::size_t n = 0; n < row.size(); ++n) widths.at(n) = std::max(widths.at(n), row[n].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line(indent);
    for (std::size_t n = 0; n < row.size(); ++n) {
      const std::string padding(widths[n] - row[n].size(), ' ');
      line += (alignment[n] == '>' ? padding + row[n] : row[n] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace hbx
