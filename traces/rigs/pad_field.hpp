// This makes a state field that holds a Pad, for a game that keeps the buttons in an order of its own.
#pragma once

#include <array>

#include "traces/rigs/ram_map.hpp"

namespace hbx::ram {

// `order` names the byte's bits, the highest first.
inline RamField buttons(std::string name, u32 address, const std::array<Pad::Button, 8>& order) {
  const auto read = [=](Memory& memory) {
    const u8 byte = memory.read(address);
    std::int64_t pad = 0;
    for (std::size_t n = 0; n < order.size(); ++n) pad |= (byte & 0x80 >> n) != 0 ? order[n] : 0;
    return pad;
  };
  const auto write = [=](Machine& machine, std::int64_t pad) {
    int byte = 0;
    for (const Pad::Button button : order) byte = byte << 1 | ((pad & button) != 0 ? 1 : 0);
    machine.write(address, static_cast<u8>(byte));
  };
  return {std::move(name), read, write};
}

}  // namespace hbx::ram
