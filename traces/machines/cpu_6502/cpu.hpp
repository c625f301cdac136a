// The NES's 6502: the official opcodes, with no decimal mode, no dummy accesses and no count of cycles.
// tests/emulator/cpu_6502_test.cpp holds it to Klaus Dormann's functional test.
#pragma once

#include <memory>
#include <span>

#include "traces/machines/cpu_6502/bus.hpp"
#include "traces/machines/cpu_6502/recompiler.hpp"

namespace hbx {

// Code in ROM is recompiled where the host allows it, and all other code is interpreted.
class Cpu6502 {
 public:
  static constexpr u16 nmi_vector = 0xFFFA;
  static constexpr u16 reset_vector = 0xFFFC;

  // A copy is a snapshot.
  struct State {
    u16 pc = 0;
    u8 a = 0;
    u8 x = 0;
    u8 y = 0;
    u8 s = 0;
    u8 p = 0;

    bool operator==(const State&) const = default;
  };

  struct Stop {
    bool out_of_jumps;
    u32 last_jump;  // the address of the jump, branch, call or return that ended the run
  };

  explicit Cpu6502(Bus6502& bus) : bus_(bus), recompiler_(cpu_6502::make_recompiler(bus)) {}

  // Enters the handler that the vector names.
  void interrupt(u16 vector);
  // Runs until the jump or branch at the address `last_jump` is taken, or `most_jumps` of any kind have been.
  // Throws Trouble at an unofficial opcode.
  Stop run(u32 last_jump, u32 most_jumps);
  // Must be called when these bytes of ROM have changed.
  void forget_code(std::span<const u8> bytes);

  State state;

 private:
  Bus6502& bus_;
  std::unique_ptr<cpu_6502::Recompiler> recompiler_;
};

}  // namespace hbx
