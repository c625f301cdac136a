// The NES's 6502: the official opcodes, with no decimal mode, no dummy accesses and no count of cycles.
// tests/emulator/cpu_6502_test.cpp holds it to Klaus Dormann's functional test.
#pragma once

#include <array>

#include "model/fixed.hpp"

namespace hbx {

// The address space. Work RAM and mapped pages are read directly, and the board is asked for the rest.
class Bus6502 {
 public:
  static constexpr u32 ram_size = 0x800;
  static constexpr u32 page_size = 0x2000;

  virtual ~Bus6502() = default;
  virtual u8 read_unmapped(u16 address) = 0;
  // Takes every write above work RAM. It may map other pages.
  virtual void write_above_ram(u16 address, u8 value) = 0;

  std::array<u8, ram_size> ram{};
  std::array<const u8*, 0x10000 / page_size> pages{};  // null where nothing is mapped
};

// A copy is a snapshot.
struct Cpu6502 {
  static constexpr u16 nmi_vector = 0xFFFA;
  static constexpr u16 reset_vector = 0xFFFC;
  static constexpr u16 break_vector = 0xFFFE;

  u16 pc = 0;
  u8 a = 0;
  u8 x = 0;
  u8 y = 0;
  u8 s = 0;
  u8 p = 0;

  // Enters the handler that the vector names.
  void interrupt(Bus6502& bus, u16 vector);

  struct Stop {
    bool out_of_jumps;
    u32 last_jump;  // the address of the jump or branch that ended the run, if it was one
  };
  // Runs until the jump or branch at the address `last_jump` is taken, or `most_jumps` of any kind have been.
  // Throws Trouble at an unofficial opcode.
  Stop run(Bus6502& bus, u32 last_jump, int most_jumps);

  bool operator==(const Cpu6502&) const = default;
};

}  // namespace hbx
