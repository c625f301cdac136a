#include "traces/machines/cpu_6502/cpu.hpp"

#include <fmt/format.h>

#include "traces/machines/cpu_6502/instructions.hpp"
#include "traces/support/trouble.hpp"

namespace hbx {
namespace {

using cpu_6502::Instruction;
using cpu_6502::Instructions;

// The interpreter is the host that carries an instruction out at once.
class Interpreter : public cpu_6502::Run {
 public:
  using Word = u32;

  Interpreter(const Cpu6502::State& state, Bus6502& bus)
      : Run{.registers = {state.a, state.x, state.y, state.s, 0, 0, 0}, .pc = state.pc}, bus_(bus) {
    Instructions(*this).set_status(state.p);
  }

  Cpu6502::State state() {
    const auto byte = [](u32 value) { return static_cast<u8>(value); };
    return {static_cast<u16>(pc), byte(registers.a), byte(registers.x),
            byte(registers.y),    byte(registers.s), byte(Instructions(*this).status())};
  }

  // Runs one instruction, and says whether the run has ended.
  [[gnu::flatten]] bool step() {
    const Instruction instruction(bus_, pc);
    pc = instruction.next;
    jumped_ = false;
    if (!Instructions(*this).execute(instruction)) refuse(instruction);
    latest_jump = instruction.address;
    return jumped_ && (--jumps_left == 0 || latest_jump == final_jump);
  }

  u32 read(u32 address) { return bus_.read(address); }
  void write(u32 address, u32 value) {
    if (address < Bus6502::ram_size) {
      bus_.ram[address] = static_cast<u8>(value);
    } else {
      bus_.write_above_ram(static_cast<u16>(address), static_cast<u8>(value));
    }
  }
  void jump(u32 target) {
    pc = target;
    jumped_ = true;
  }
  void branch(u32 word, u32 bits, bool if_any, u32 target) {
    if (((word & bits) != 0) == if_any) jump(target);
  }

 private:
  [[noreturn, gnu::noinline]] static void refuse(const Instruction& instruction) {
    throw Trouble(fmt::format("the bare 6502 has no opcode ${:02X}, at ${:04X}", instruction.opcode,
                              instruction.address));
  }

  Bus6502& bus_;
  bool jumped_ = false;
};

}  // namespace

void Cpu6502::interrupt(u16 vector) {
  Interpreter cpu(state, bus_);
  Instructions(cpu).interrupt(vector, state.pc, 0);
  state = cpu.state();
}

Cpu6502::Stop Cpu6502::run(u32 last_jump, u32 most_jumps) {
  Interpreter cpu(state, bus_);
  cpu.final_jump = last_jump;
  cpu.jumps_left = most_jumps;
  for (bool ended = false; !ended;) ended = (recompiler_ && recompiler_->advance(cpu)) || cpu.step();
  state = cpu.state();
  return {cpu.jumps_left == 0, cpu.latest_jump};
}

void Cpu6502::forget_code(std::span<const u8> bytes) {
  if (recompiler_) recompiler_->forget(bytes);
}

}  // namespace hbx
