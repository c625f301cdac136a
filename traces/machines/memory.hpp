// A console's RAM, to be read and never written. It is all that a probe sees of a running game.
#pragma once

#include <span>

#include "model/fixed.hpp"

namespace hbx {

// Addresses are those of the console's main CPU. Both members throw Error where there is no RAM.
class Memory {
 public:
  virtual ~Memory() = default;

  virtual u8 read(u32 address) = 0;
  virtual void copy(u32 address, std::span<u8> into) {
    for (u8& byte : into) byte = read(address++);
  }
};

}  // namespace hbx
