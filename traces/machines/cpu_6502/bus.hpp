// The 6502's address space. Work RAM and mapped pages are read directly, and the board is asked for the rest.
#pragma once

#include <array>

#include "model/fixed.hpp"

namespace hbx {

class Bus6502 {
 public:
  static constexpr u32 ram_size = 0x800;
  static constexpr u32 page_size = 0x2000;
  static constexpr u32 page_count = 0x10000 / page_size;

  virtual ~Bus6502() = default;
  virtual u8 read_unmapped(u16 address) noexcept = 0;
  // Takes every write above work RAM, and says whether it has mapped other pages.
  virtual bool write_above_ram(u16 address, u8 value) noexcept = 0;

  u8 read(u32 address) {
    if (address < ram_size) return ram[address];
    const u8* page = pages[address / page_size];
    return page != nullptr ? page[address % page_size] : read_unmapped(static_cast<u16>(address));
  }

  std::array<u8, ram_size> ram{};
  std::array<const u8*, page_count> pages{};  // null where nothing is mapped
  u32 rom_start = 0x8000;                     // Every page from here on is mapped to ROM.
};

}  // namespace hbx
