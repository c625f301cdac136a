// Lists, counts and file names as messages show them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hbx {

std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");
std::string with_commas(std::uint64_t number);                    // 1,234,567
std::string counted(std::uint64_t count, std::string_view noun);  // "1 frame", "1,200 frames"
// Quotes a word if a shell would need that. The result is safe to print, whatever bytes the word has.
std::string shell_word(std::string_view word);

}  // namespace hbx
