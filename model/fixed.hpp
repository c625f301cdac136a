// Fixed-point numbers as the games keep them: a whole part and a fraction that are often changed apart.
#pragma once

#include <cstdint>

namespace hbx {

using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;

// `raw` counts steps of 1 / 2^FractionBits. Every operation wraps at the width of Raw, as a register does.
template <int FractionBits, class Raw = i32>
struct Fixed {
  static constexpr int one = 1 << FractionBits;

  Raw raw = 0;

  constexpr int whole() const { return raw >> FractionBits; }  // rounded down
  constexpr int fraction() const { return raw & (one - 1); }

  constexpr void set(int steps) { raw = static_cast<Raw>(steps); }
  constexpr void set_whole(int value) { set((value << FractionBits) | fraction()); }
  constexpr void set_fraction(int value) { set((raw & ~(one - 1)) | (value & (one - 1))); }
  constexpr void add(int steps) { set(static_cast<int>(static_cast<u32>(raw) + static_cast<u32>(steps))); }
  constexpr void add_whole(int value) { add(value << FractionBits); }
};

}  // namespace hbx
