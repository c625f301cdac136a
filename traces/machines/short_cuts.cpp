#include "traces/machines/short_cuts.hpp"

namespace hbx {

std::vector<RomPatch> patches_for(const Rom& rom, std::span<const ShortCut> short_cuts) {
  const auto bytes_of = [](u16 word) {
    return std::vector{static_cast<u8>(word >> 8), static_cast<u8>(word)};
  };
  const std::string_view body = rom.body();
  std::vector<RomPatch> patches;
  for (const auto& [offset, usual, instead] : short_cuts) {
    if (offset + sizeof usual > body.size()) return {};
    const std::string_view found = body.substr(offset, sizeof usual);
    patches.push_back({offset, bytes_of(instead), {found.begin(), found.end()}});
    if (patches.back().original != bytes_of(usual)) return {};
  }
  return patches;
}

}  // namespace hbx
