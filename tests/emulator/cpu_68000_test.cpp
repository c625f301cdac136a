// What hbx adds to Unicorn's 68000.
#include "traces/machines/cpu_68000.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "traces/support/trouble.hpp"

namespace hbx::test {
namespace {

class Unicorn68000 : public testing::Test {
 protected:
  static constexpr u32 start = 0x200;
  static constexpr u16 loop_to_itself = 0x60FE;

  void put(u32 address, const std::vector<u16>& words) {
    for (const u16 word : words) {
      rom[address++] = static_cast<u8>(word >> 8);
      rom[address++] = static_cast<u8>(word);
    }
  }

  // The CPU stops after the program.
  void load(std::vector<u16> program) {
    const auto end = static_cast<u32>(start + 2 * program.size());
    program.push_back(loop_to_itself);
    put(0, {0x00FF, 0xFE00, 0, start});
    put(start, program);
    cpu.emplace(Cpu68000::Bus{rom, ram, [](u32, u32) { return 0U; }, [](u32, u32) {}});
    cpu->stop_at(end, [] { return true; });
  }

  std::vector<u8> rom = std::vector<u8>(Cpu68000::page_size);
  std::vector<u8> ram = std::vector<u8>(0x10000);
  std::optional<Cpu68000> cpu;
};

TEST_F(Unicorn68000, AnArithmeticShiftInMemoryKeepsTheSign) {
  ram[0xD010] = 0xF8;
  ram[0xD012] = 0x08;
  load({0x41F8, 0xD000, 0xE0E8, 0x10, 0xE0E8, 0x10, 0xE0E8, 0x12});  // LEA, then ASR.W d16(A0) three times
  cpu->run();
  EXPECT_EQ(ram[0xD010], 0xFE);
  EXPECT_EQ(ram[0xD012], 0x04);
}

TEST_F(Unicorn68000, TheTopByteOfAnAddressIsIgnoredAndRomCannotBeWritten) {
  put(0x300, {0x5A00, 0x6B00});
  load({0x4239, 0x0000, 0x0302,                    // CLR.B $302
        0x13F9, 0x1200, 0x0300, 0x34FF, 0x0007});  // MOVE.B $12000300,$34FF0007
  cpu->run();
  EXPECT_EQ(ram[7], 0x5A);
  EXPECT_EQ(rom[0x302], 0x6B);
}

TEST_F(Unicorn68000, AnInterruptReturnsAndPatchedCodeIsRun) {
  constexpr u32 level_6_vector = 0x78;
  constexpr u32 handler = 0x300;
  put(level_6_vector, {0, handler});
  put(handler, {0x5238, 0x8000, 0x4E73});  // ADDQ.B #1,$8000.W and RTE
  load({0x46FC, 0x2300});                  // MOVE #$2300,SR
  const auto frame = [&] {
    cpu->interrupt(6);
    cpu->run();
    return ram[0x8000];
  };
  EXPECT_EQ(frame(), 0) << "interrupts are masked after a reset";
  EXPECT_EQ(frame(), 1);
  EXPECT_EQ(frame(), 2);
  put(handler, {0x5638});  // ADDQ.B #3
  cpu->forget_code(handler, 2);
  EXPECT_EQ(frame(), 5);
}

TEST_F(Unicorn68000, AnIllegalInstructionIsTrouble) {
  load({0x4AFC});
  EXPECT_THROW(cpu->run(), Trouble);
}

}  // namespace
}  // namespace hbx::test
