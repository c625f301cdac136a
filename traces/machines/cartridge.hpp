// A cartridge's ROM, taken out of the forms in which people keep it: zipped, behind an iNES or copier header,
// interleaved as .smd, or followed by a title.
#pragma once

#include <functional>

#include "traces/machines/rom.hpp"

namespace hbx {

// Fills in all but the game and its board. `is_known` is given the SHA-1 of a body. It chooses among the
// members of a zip, and tells a title from the end of the ROM. Throws Error if the file holds no one ROM.
Rom read_cartridge(const std::string& path, const std::function<bool(const std::string&)>& is_known);

}  // namespace hbx
