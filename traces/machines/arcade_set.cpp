#include "traces/machines/arcade_set.hpp"

#include <algorithm>

namespace hbx {

std::optional<std::string> joined_parts(const Zip& zip, const ArcadeSet& set) {
  const std::vector<Zip::Entry> entries = zip.entries();
  std::string joined;
  for (const u32 crc : set.parts) {
    const auto part = std::ranges::find(entries, crc, &Zip::Entry::crc);
    if (part == entries.end()) return std::nullopt;
    joined += zip.read(*part);
  }
  return joined;
}

}  // namespace hbx
