// An arcade game's ROM is a zip file with a part for each chip.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/fixed.hpp"
#include "traces/format/zip.hpp"

namespace hbx {

struct ArcadeSet {
  std::string_view name;  // This is what MAME calls it.
  // The parts are listed by CRC-32, in the order of their addresses, since their names vary between versions.
  std::vector<u32> parts;
  // Both of these are multiples of 256.
  u32 ram_address;
  u32 ram_size;
};

// Returns the set's parts joined, or nothing if the zip lacks one. Throws Error if the zip is damaged.
std::optional<std::string> joined_parts(const Zip& zip, const ArcadeSet& set);

}  // namespace hbx
