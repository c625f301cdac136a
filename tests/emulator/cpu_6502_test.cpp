// The 6502 and the NES's boards by themselves.
#include "traces/machines/cpu_6502/cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "model/random.hpp"
#include "tests/support/shell.hpp"
#include "traces/machines/nes_mapper.hpp"
#include "traces/support/trouble.hpp"

namespace hbx::test {
namespace {

class FlatMemory final : public Bus6502 {
 public:
  FlatMemory() {
    for (std::size_t page = 1; page < pages.size(); ++page) pages[page] = &bytes_[page * page_size];
    rom_start = page_size;
  }

  void load(u32 address, std::span<const u8> bytes) {
    cpu.forget_code(std::span(bytes_).subspan(address, bytes.size()));
    for (const u8 byte : bytes) {
      (address < ram_size ? ram[address] : bytes_[address]) = byte;
      ++address;
    }
  }
  u8 read_unmapped(u16 address) noexcept override { return bytes_[address]; }
  bool write_above_ram(u16 address, u8 value) noexcept override {
    if (next_bank == nullptr) {
      bytes_[address] = value;
    } else {
      pages[address / page_size] = next_bank;
    }
    return next_bank != nullptr;
  }
  bool same_bytes(const FlatMemory& other) const { return ram == other.ram && bytes_ == other.bytes_; }

  const u8* next_bank = nullptr;  // If there is one, a write maps it.
  Cpu6502 cpu{*this};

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
  Cpu6502::State& cpu = memory.cpu.state = {.pc = 0x400};
  memory.cpu.run(decimal_tests, 50'000'000);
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
      Cpu6502::State& cpu = memory.cpu.state = {.pc = 0x8000, .a = left, .p = carry};
      memory.cpu.run(0x8002, 1);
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
  Cpu6502::State& cpu = memory.cpu.state = {.pc = 0x9FFE};
  memory.cpu.run(0xA001, 10);
  EXPECT_EQ(cpu.a, 77);
}

TEST(Cpu6502, AnIndirectJumpDoesNotCarryIntoTheNextPage) {
  FlatMemory memory;
  memory.load(0x8000, Bytes{0x6C, 0xFF, 0x02});
  memory.load(0x02FF, Bytes{0x34, 0x99});
  memory.ram[0x200] = 0x82;
  Cpu6502::State& cpu = memory.cpu.state = {.pc = 0x8000};
  memory.cpu.run(0, 1);
  EXPECT_EQ(cpu.pc, 0x8234);
}

TEST(Cpu6502, AnEndlessLoopEndsAndAnUnofficialOpcodeIsTrouble) {
  FlatMemory memory;
  memory.load(0x8000, Bytes{0xE8, 0x4C, 0x00, 0x80, 0x02});
  Cpu6502::State& cpu = memory.cpu.state = {.pc = 0x8000};
  memory.cpu.run(0, 100);
  EXPECT_EQ(cpu.x, 100);
  cpu.pc = 0x8004;
  EXPECT_THROW(memory.cpu.run(0, 100), Trouble);
}

constexpr u16 in_ram = 0x0600;
constexpr u16 in_rom = 0x8600;

// Code in RAM is interpreted, and code in ROM recompiled. Each pointer in the zero page leads somewhere else.
TEST(Cpu6502, RecompiledCodeDoesWhatInterpretedCodeDoes) {
  Random random(6502);
  const auto byte = [&] { return static_cast<u8>(random.next()); };
  FlatMemory interpreted;
  FlatMemory recompiled;
  Bytes contents(0x10000);
  std::ranges::generate(contents, byte);
  for (FlatMemory* memory : {&interpreted, &recompiled}) memory->load(0, contents);
  int official = 0;
  for (int trial = 0; trial < 256 * 40; ++trial) {
    const auto opcode = static_cast<u8>(trial);
    const bool pushes_own_address = opcode == 0x00 || opcode == 0x20;
    const bool is_branch = (opcode & 0x1F) == 0x10;
    // Whatever the length, what follows it ends in JMP $1234. $EA and $E8 are NOP and INX.
    const Bytes code{opcode, is_branch ? u8{1} : u8{0xEA}, random.one_in(2) ? u8{0xEA} : u8{0xE8}, 0x4C, 0x34,
                     0x12};
    const Cpu6502::State start{.a = byte(), .x = byte(), .y = byte(), .s = byte(), .p = byte()};
    const auto run = [&](FlatMemory& memory, u16 origin) -> std::optional<Cpu6502::State> {
      for (const u16 place : {in_ram, in_rom}) memory.load(place, code);
      memory.cpu.state = start;
      memory.cpu.state.pc = origin;
      try {
        memory.cpu.run(0, 1);
      } catch (const Trouble&) {
        return std::nullopt;
      }
      if (pushes_own_address) memory.ram[0x100 + start.s] &= 0x7F;
      if (is_branch) memory.cpu.state.pc &= 0x7FFF;
      return memory.cpu.state;
    };
    const std::optional<Cpu6502::State> expected = run(interpreted, in_ram);
    ASSERT_TRUE(run(recompiled, in_rom) == expected) << "opcode " << int{opcode};
    ASSERT_TRUE(recompiled.same_bytes(interpreted)) << "opcode " << int{opcode};
    if (expected && trial < 256) ++official;
  }
  EXPECT_EQ(official, 151);
}

TEST(Cpu6502, RunsWhatIsInTheRomNow) {
  FlatMemory memory;
  for (const u8 number : Bytes{1, 2, 1}) {
    memory.load(0x8000, Bytes{0xEA, 0xA9, 0, 0x4C, 0x00, 0x80});
    memory.cpu.state = {.pc = 0x8000};
    memory.cpu.run(0, 1);
    memory.load(0x8002, Bytes{number});
    memory.cpu.run(0, 1);
    EXPECT_EQ(memory.cpu.state.a, number);
  }
}

TEST(Cpu6502, GoesOnInTheNewBankWhenCodeSwitchesItsOwn) {
  FlatMemory memory;
  Bytes bank(Bus6502::page_size);
  std::ranges::copy(Bytes{0xA9, 2, 0x4C, 0x00, 0x80}, bank.begin() + 3);
  memory.next_bank = bank.data();
  memory.load(0x8000, Bytes{0x8D, 0x00, 0x80, 0xA9, 1, 0x4C, 0x00, 0x80});
  memory.cpu.state = {.pc = 0x8000};
  memory.cpu.run(0, 1);
  EXPECT_EQ(memory.cpu.state.a, 2);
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
