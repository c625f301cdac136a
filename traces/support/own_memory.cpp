#include "traces/support/own_memory.hpp"

#include <fstream>
#include <sstream>
#include <string>

namespace hbx {

std::vector<std::span<u8>> writable_memory() {
  constexpr std::uintptr_t largest = std::uintptr_t{192} << 20;  // larger ones are a sanitizer's reservations
  std::vector<std::span<u8>> ranges;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    char dash = 0;
    std::string access;
    std::istringstream(line) >> std::hex >> begin >> dash >> end >> access;
    if (access != "rw-p" || end - begin > largest) continue;
    auto* first = reinterpret_cast<u8*>(begin);  // NOLINT(performance-no-int-to-ptr)
    if (!ranges.empty() && ranges.back().data() + ranges.back().size() == first) {
      ranges.back() = {ranges.back().data(), ranges.back().size() + (end - begin)};
    } else {
      ranges.emplace_back(first, end - begin);
    }
  }
  return ranges;
}

}  // namespace hbx
