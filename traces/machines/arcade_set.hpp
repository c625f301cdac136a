// An arcade game's ROM is a zip file with a part for each chip.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

struct ArcadeSet {
  std::string_view name;  // MAME's
  std::vector<u32>
      parts;        // their CRC-32s, in the order of their addresses: their names vary with MAME's version
  u32 ram_address;  // a multiple of 256, as the size is
  u32 ram_size;
};

bool is_zip(std::span<const u8> file);

// The set's parts joined, or nothing if the zip lacks one. Throws Error, naming `path`, if it is damaged.
std::optional<std::vector<u8>> joined_parts(std::span<const u8> zip, const ArcadeSet& set,
                                            const std::string& path);

}  // namespace hbx
