// This process's own memory, in which a libretro core keeps what it has no call to show.
#pragma once

#include <span>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

// Gives every private range that can be read and written. Neighbouring ranges are joined.
std::vector<std::span<u8>> writable_memory();

}  // namespace hbx
