// The 6502 and the NES's boards by themselves.
#include "traces/machines/cpu_6502.hpp"

#include <algorithm>
#include <cstdlib>

#include "tests/support/shell.hpp"
#include "traces/machines/nes_mapper.hpp"
#include "traces/support/trouble.hpp"

namespace hbx::test {
namespace {

class FlatMemory final : public Bus6502 {
 public:
  FlatMemory() {
    for (std::size_t page = 1; page < pages.size(); ++page) pages[page] = &bytes_[page * page_size];
  }

  void load(u32 address, std::span<const u8> bytes) {
    for (const u8 byte : bytes) {
      (address < ram_size ? ram[address] : bytes_[address]) = byte;
      ++address;
    }
  }
  u8 read_unmapped(u16 address) override { return bytes_[address]; }
  void write_above_ram(u16 address, u8 value) override { bytes_[address] = value; }

 private:
  std::vector<u8> bytes_ = std::vector<u8>(0x10000);
};

using Bytes = std::vector<u8>;

// The suite is bin_files/6502_functional_test.bin of Klaus Dormann's 6502_65C02_functional_tests. A failed
// test jumps to itself.
TEST(Cpu6502, PassesTheFunctionalTestSuite) {
  const char* path = std::getenv("HBX_6502_SUITE");
  if (path == nullptr) GTEST_SKIP() << "$HBX_6502_SUITE does not name the suite";
  constexpr u16 decimal_tests = 0x336D;
  constexpr u16 test_number = 0x200;
  const std::string image = file_text(path);
  ASSERT_EQ(image.size(), 0x10000U);
  FlatMemory memory;
  memory.load(0, Bytes(image.begin(), image.end()));
  // The NES has no decimal mode, whose tests come after all others. So the run ends where they begin.
  memory.load(decimal_tests, Bytes{0x4C, decimal_tests & 0xFF, decimal_tests >> 8});
  Cpu6502 cpu{.pc = 0x400};
  cpu.run(memory, decimal_tests, 50'000'000);
  EXPECT_EQ(cpu.pc, decimal_tests);
  EXPECT_EQ(memory.ram[test_number], 0x2A);
}

TEST(Cpu6502, AddsAndSubtractsEveryPairOfBytes) {
  constexpr u8 tested_flags = 0xC3;  // N, V, Z and C
  FlatMemory memory;
  for (const int sign : {1, -1}) {
    for (int inputs = 0; inputs < 0x20000; ++inputs) {
      const auto left = static_cast<u8>(inputs);
      const auto right = static_cast<u8>(inputs >> 8);
      const auto carry = static_cast<u8>(inputs >> 16);
      const std::array<u8, 5> code{sign > 0 ? u8{0x69} : u8{0xE9}, right, 0x4C, 0x00, 0x80};
      memory.load(0x8000, code);
      Cpu6502 cpu{.pc = 0x8000, .a = left, .p = carry};
      cpu.run(memory, 0x8002, 1);
      const int extra = sign > 0 ? carry : carry - 1;
      const int sum = left + sign * right + extra;
      const int signed_sum = static_cast<i8>(left) + sign * static_cast<i8>(right) + extra;
      const int flags = (sum & 0x80) | (signed_sum < -128 || signed_sum > 127 ? 0x40 : 0) |
                        (sum % 256 == 0 ? 2 : 0) | ((sign > 0 ? sum > 255 : sum >= 0) ? 1 : 0);
      if (cpu.a != static_cast<u8>(sum) || (cpu.p & tested_flags) != flags) FAIL() << sign << ' ' << inputs;
    }
  }
}

TEST(Cpu6502, FetchesAnInstructionThatSpansTwoBanks) {
  FlatMemory memory;
  const Bytes other_bank{0x03, 0x4C, 0x01, 0xA0};
  memory.load(0x9FFE, Bytes{0xAD, 0x21, 0x00});  // LDA $0321, whose last byte is in the other bank
  Bytes bank(Bus6502::page_size);
  std::ranges::copy(other_bank, bank.begin());
  memory.pages[0xA000 / Bus6502::page_size] = bank.data();
  memory.ram[0x321] = 77;
  Cpu6502 cpu{.pc = 0x9FFE};
  cpu.run(memory, 0xA001, 10);
  EXPECT_EQ(cpu.a, 77);
}

TEST(Cpu6502, AnIndirectJumpDoesNotCarryIntoTheNextPage) {
  FlatMemory memory;
  memory.load(0x8000, Bytes{0x6C, 0xFF, 0x02});
  memory.load(0x02FF, Bytes{0x34, 0x99});
  memory.ram[0x200] = 0x82;
  Cpu6502 cpu{.pc = 0x8000};
  cpu.run(memory, 0, 1);
  EXPECT_EQ(cpu.pc, 0x8234);
}

TEST(Cpu6502, AnEndlessLoopEndsAndAnUnofficialOpcodeIsTrouble) {
  FlatMemory memory;
  memory.load(0x8000, Bytes{0xE8, 0x4C, 0x00, 0x80, 0x02});
  Cpu6502 cpu{.pc = 0x8000};
  cpu.run(memory, 0, 100);
  EXPECT_EQ(cpu.x, 100);
  cpu.pc = 0x8004;
  EXPECT_THROW(cpu.run(memory, 0, 100), Trouble);
}

using Banks = std::array<u32, 4>;

TEST(NesMapper, NromMirrorsAndUxromSwitchesTheLowerHalf) {
  EXPECT_EQ(NesMapper(0, 2).banks(), (Banks{0, 1, 0, 1}));
  EXPECT_EQ(NesMapper(0, 4).banks(), (Banks{0, 1, 2, 3}));
  NesMapper uxrom(2, 16);
  uxrom.write(0xC005, 5);
  EXPECT_EQ(uxrom.banks(), (Banks{10, 11, 14, 15}));
  EXPECT_THROW(NesMapper(5, 16), Trouble);
  EXPECT_THROW(NesMapper(2, 0), Trouble);
}

TEST(NesMapper, Mmc1HasThreeLayouts) {
  NesMapper mmc1(1, 16);
  const auto load = [&](u16 address, int value) {
    for (int bit = 0; bit < 5; ++bit) mmc1.write(address, static_cast<u8>(value >> bit & 1));
  };
  mmc1.write(0xE000, 1);
  mmc1.write(0xE000, 0x80);
  load(0xE000, 3);
  EXPECT_EQ(mmc1.banks(), (Banks{6, 7, 14, 15}));
  load(0x8000, 0x08);
  EXPECT_EQ(mmc1.banks(), (Banks{0, 1, 6, 7}));
  load(0x8000, 0x00);
  EXPECT_EQ(mmc1.banks(), (Banks{4, 5, 6, 7}));
}

TEST(NesMapper, Mmc3SwitchesTwoBanksAndCanSwapOne) {
  NesMapper mmc3(4, 32);
  for (const u8 index : {u8{6}, u8{7}, u8{2}}) {
    mmc3.write(0x8000, index);
    mmc3.write(0x8001, index + 10);
  }
  EXPECT_EQ(mmc3.banks(), (Banks{16, 17, 30, 31}));
  mmc3.write(0x8000, 0x40);
  EXPECT_EQ(mmc3.banks(), (Banks{30, 17, 16, 31}));
}

}  // namespace
}  // namespace hbx::test
