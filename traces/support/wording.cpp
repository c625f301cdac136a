#include "traces/support/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "traces/support/text.hpp"

namespace hbx {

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
  const bool needs_escapes = printable_lines(word) != word;
  std::string text = "'";
  for (const char letter : word) {
    if (letter == '\'') {
      text += "'\\''";
    } else if (const std::string byte(1, letter); needs_escapes && printable_lines(byte) != byte) {
      // Every POSIX shell has printf, but not all have $'...'.
      text += fmt::format(R"sh('"$(printf '\{:03o}')"')sh", static_cast<unsigned char>(letter));
    } else {
      text += letter;
    }
  }
  return text + "'";
}

}  // namespace hbx
