// A pad's buttons in the order in which each console's games hold them.
#pragma once

#include <array>

#include "model/fixed.hpp"
#include "model/pad.hpp"

namespace hbx {

// `order` names the byte's bits, the highest first.
constexpr u8 pad_byte_of(Pad pad, const std::array<Pad::Button, 8>& order) {
  int byte = 0;
  for (const Pad::Button button : order) byte = byte << 1 | (pad.any(button) ? 1 : 0);
  return static_cast<u8>(byte);
}

constexpr u8 nes_pad_byte(Pad pad) {
  return pad_byte_of(pad,
                     {Pad::a, Pad::b, Pad::select, Pad::start, Pad::up, Pad::down, Pad::left, Pad::right});
}

constexpr u8 mega_drive_pad_byte(Pad pad) {
  return pad_byte_of(pad, {Pad::start, Pad::a, Pad::c, Pad::b, Pad::right, Pad::left, Pad::down, Pad::up});
}

}  // namespace hbx
