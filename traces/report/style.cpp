#include "traces/report/style.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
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
