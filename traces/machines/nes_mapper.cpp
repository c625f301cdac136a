#include "traces/machines/nes_mapper.hpp"

#include <fmt/format.h>

#include <bit>

#include "traces/support/trouble.hpp"

namespace hbx {

NesMapper::NesMapper(u32 number, u32 bank_count)
    : chip_(static_cast<Chip>(number)),
      bank_count_(bank_count),
      control_(chip_ == Chip::mmc1 ? mmc1_fixes_last_bank : 0) {
  const bool known =
      chip_ == Chip::nrom || chip_ == Chip::mmc1 || chip_ == Chip::uxrom || chip_ == Chip::mmc3;
  if (!known || !std::has_single_bit(bank_count)) {
    throw Trouble(
        fmt::format("the bare 6502 has no board with mapper {} and {} KiB", number, bank_count * 8));
  }
}

void NesMapper::write(u16 address, u8 value) {
  switch (chip_) {
    case Chip::nrom: break;
    case Chip::mmc1: write_mmc1(address, value); break;
    case Chip::uxrom: choices_[0] = value; break;
    case Chip::mmc3: write_mmc3(address, value); break;
  }
}

// A register is loaded by five writes, the lowest bit first. A write with bit 7 set starts afresh.
void NesMapper::write_mmc1(u16 address, u8 value) {
  if ((value & 0x80) != 0) {
    control_ |= mmc1_fixes_last_bank;
    shifter_ = mmc1_empty_shifter;
    return;
  }
  shifter_ = shifter_ >> 1 | (value & 1U) << 5;
  if ((shifter_ & 1) == 0) return;
  if (address < 0xA000) control_ = shifter_ >> 1;
  if (address >= 0xE000) choices_[0] = shifter_ >> 1 & 0x0F;
  shifter_ = mmc1_empty_shifter;
}

// An even address below $A000 names a register, and an odd one loads it. Registers 6 and 7 choose program.
void NesMapper::write_mmc3(u16 address, u8 value) {
  if (address >= 0xA000) return;
  if (address % 2 == 0) {
    control_ = value;
  } else if ((control_ & 7) >= 6) {
    choices_.at(control_ & 1) = value;
  }
}

std::array<u32, 4> NesMapper::chosen_banks() const {
  constexpr u32 last = ~0U;
  const u32 pair = 2 * choices_[0];
  if (chip_ == Chip::mmc3) {
    const bool swapped = (control_ & 0x40) != 0;
    return {swapped ? last - 1 : choices_[0], choices_[1], swapped ? choices_[0] : last - 1, last};
  }
  if (chip_ != Chip::mmc1 || (control_ & mmc1_fixes_last_bank) == mmc1_fixes_last_bank) {
    return {pair, pair + 1, last - 1, last};
  }
  const bool fixes_first_bank = (control_ & 0x08) != 0;
  if (fixes_first_bank) return {0, 1, pair, pair + 1};
  const u32 four = pair & ~3U;
  return {four, four + 1, four + 2, four + 3};
}

std::array<u32, 4> NesMapper::banks() const {
  std::array<u32, 4> banks = chosen_banks();
  for (u32& bank : banks) bank &= bank_count_ - 1;
  return banks;
}

}  // namespace hbx
