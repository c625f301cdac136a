// What each of the 6502's instructions does. It is written over a host's type of word, so that the same lines
// serve the interpreter, whose words are numbers, and the recompiler, whose words emit code.
#pragma once

#include <string_view>
#include <utility>

#include "traces/machines/cpu_6502/bus.hpp"

namespace hbx::cpu_6502 {

namespace flag {
constexpr u32 carry = 0x01;
constexpr u32 zero = 0x02;
constexpr u32 no_irq = 0x04;
constexpr u32 decimal = 0x08;
constexpr u32 software = 0x10;  // exists only on the stack, where it tells BRK and PHP from an interrupt
constexpr u32 always = 0x20;
constexpr u32 overflow = 0x40;
constexpr u32 negative = 0x80;
}  // namespace flag

// Z and N are worked out from the last result when they are needed. Its bit 8 sets N as bit 7 does, so that
// BIT and PLP can set both flags at once.
template <class Word>
struct Registers {
  Word a;
  Word x;
  Word y;
  Word s;
  Word carry;
  Word result;
  Word other_flags;
};

// A run is the CPU between two instructions, and when it is to stop.
struct Run {
  Registers<u32> registers{};
  u32 pc = 0;
  u32 jumps_left = 0;
  u32 final_jump = 0;   // Taking the jump at this address ends the run.
  u32 latest_jump = 0;  // Once the run has ended, this is the address of the jump that ended it.
};

struct Instruction {
  static constexpr u32 longest = 3;

  Instruction(Bus6502& bus, u32 at) : address(at), opcode(bus.read(at)), next((at + length()) & 0xFFFF) {
    for (u32 n = length() - 1; n > 0; --n) operand = operand << 8 | bus.read((at + n) & 0xFFFF);
  }

  // An opcode's low five bits give its addressing mode, but for BRK, JSR, RTI and RTS.
  u32 length() const {
    constexpr std::string_view lengths = "22222222121233332212222213133333";
    constexpr u32 jsr = 0x20;
    if (is_call_or_return()) return opcode == jsr ? 3 : 1;
    return static_cast<u32>(lengths[opcode % lengths.size()] - '0');
  }
  bool is_call_or_return() const { return (opcode & 0x9F) == 0; }
  bool always_jumps() const { return is_call_or_return() || opcode == 0x4C || opcode == 0x6C; }
  u32 branch_target() const { return (next + static_cast<u32>(static_cast<i8>(operand))) & 0xFFFF; }

  u32 address;
  u32 opcode;
  u32 next;
  u32 operand = 0;
};

// A host has `registers`, and can `read`, `write`, `jump`, and `branch` on whether a word has any of some
// bits. An instruction does nothing after a write above work RAM, so a host may stop there.
template <class Host>
class Instructions {
 public:
  using Word = typename Host::Word;

  explicit Instructions(Host& host) : host_(host) {}

  // Returns false, and does nothing, if the opcode is unofficial.
  bool execute(const Instruction& instruction) {
    const u32 operand = instruction.operand;
    const u32 target = instruction.branch_target();
    switch (instruction.opcode) {
      // LDA
      case 0xA9: a_ = tested(operand); break;
      case 0xA5: a_ = tested(read(zero_page(operand))); break;
      case 0xB5: a_ = tested(read(zero_page(x_ + operand))); break;
      case 0xAD: a_ = tested(read(operand)); break;
      case 0xBD: a_ = tested(read(wrapped(x_ + operand))); break;
      case 0xB9: a_ = tested(read(wrapped(y_ + operand))); break;
      case 0xA1: a_ = tested(read(indexed_indirect(operand))); break;
      case 0xB1: a_ = tested(read(indirect_indexed(operand))); break;
      // LDX
      case 0xA2: x_ = tested(operand); break;
      case 0xA6: x_ = tested(read(zero_page(operand))); break;
      case 0xB6: x_ = tested(read(zero_page(y_ + operand))); break;
      case 0xAE: x_ = tested(read(operand)); break;
      case 0xBE: x_ = tested(read(wrapped(y_ + operand))); break;
      // LDY
      case 0xA0: y_ = tested(operand); break;
      case 0xA4: y_ = tested(read(zero_page(operand))); break;
      case 0xB4: y_ = tested(read(zero_page(x_ + operand))); break;
      case 0xAC: y_ = tested(read(operand)); break;
      case 0xBC: y_ = tested(read(wrapped(x_ + operand))); break;
      // STA
      case 0x85: write(zero_page(operand), a_); break;
      case 0x95: write(zero_page(x_ + operand), a_); break;
      case 0x8D: write(operand, a_); break;
      case 0x9D: write(wrapped(x_ + operand), a_); break;
      case 0x99: write(wrapped(y_ + operand), a_); break;
      case 0x81: write(indexed_indirect(operand), a_); break;
      case 0x91: write(indirect_indexed(operand), a_); break;
      // STX and STY
      case 0x86: write(zero_page(operand), x_); break;
      case 0x96: write(zero_page(y_ + operand), x_); break;
      case 0x8E: write(operand, x_); break;
      case 0x84: write(zero_page(operand), y_); break;
      case 0x94: write(zero_page(x_ + operand), y_); break;
      case 0x8C: write(operand, y_); break;
      // TAX, TAY, TXA, TYA, TSX and TXS
      case 0xAA: x_ = tested(a_); break;
      case 0xA8: y_ = tested(a_); break;
      case 0x8A: a_ = tested(x_); break;
      case 0x98: a_ = tested(y_); break;
      case 0xBA: x_ = tested(s_); break;
      case 0x9A: s_ = x_; break;
      // PHA, PLA, PHP and PLP
      case 0x48: push(a_); break;
      case 0x68: a_ = tested(pull()); break;
      case 0x08: push(status() | flag::software); break;
      case 0x28: set_status(pull()); break;
      // ORA
      case 0x09: a_ = tested(a_ | operand); break;
      case 0x05: a_ = tested(a_ | read(zero_page(operand))); break;
      case 0x15: a_ = tested(a_ | read(zero_page(x_ + operand))); break;
      case 0x0D: a_ = tested(a_ | read(operand)); break;
      case 0x1D: a_ = tested(a_ | read(wrapped(x_ + operand))); break;
      case 0x19: a_ = tested(a_ | read(wrapped(y_ + operand))); break;
      case 0x01: a_ = tested(a_ | read(indexed_indirect(operand))); break;
      case 0x11: a_ = tested(a_ | read(indirect_indexed(operand))); break;
      // AND
      case 0x29: a_ = tested(a_ & operand); break;
      case 0x25: a_ = tested(a_ & read(zero_page(operand))); break;
      case 0x35: a_ = tested(a_ & read(zero_page(x_ + operand))); break;
      case 0x2D: a_ = tested(a_ & read(operand)); break;
      case 0x3D: a_ = tested(a_ & read(wrapped(x_ + operand))); break;
      case 0x39: a_ = tested(a_ & read(wrapped(y_ + operand))); break;
      case 0x21: a_ = tested(a_ & read(indexed_indirect(operand))); break;
      case 0x31: a_ = tested(a_ & read(indirect_indexed(operand))); break;
      // EOR
      case 0x49: a_ = tested(a_ ^ operand); break;
      case 0x45: a_ = tested(a_ ^ read(zero_page(operand))); break;
      case 0x55: a_ = tested(a_ ^ read(zero_page(x_ + operand))); break;
      case 0x4D: a_ = tested(a_ ^ read(operand)); break;
      case 0x5D: a_ = tested(a_ ^ read(wrapped(x_ + operand))); break;
      case 0x59: a_ = tested(a_ ^ read(wrapped(y_ + operand))); break;
      case 0x41: a_ = tested(a_ ^ read(indexed_indirect(operand))); break;
      case 0x51: a_ = tested(a_ ^ read(indirect_indexed(operand))); break;
      // BIT
      case 0x24: test_bits(read(zero_page(operand))); break;
      case 0x2C: test_bits(read(operand)); break;
      // ADC
      case 0x69: add(operand); break;
      case 0x65: add(read(zero_page(operand))); break;
      case 0x75: add(read(zero_page(x_ + operand))); break;
      case 0x6D: add(read(operand)); break;
      case 0x7D: add(read(wrapped(x_ + operand))); break;
      case 0x79: add(read(wrapped(y_ + operand))); break;
      case 0x61: add(read(indexed_indirect(operand))); break;
      case 0x71: add(read(indirect_indexed(operand))); break;
      // SBC
      case 0xE9: subtract(operand); break;
      case 0xE5: subtract(read(zero_page(operand))); break;
      case 0xF5: subtract(read(zero_page(x_ + operand))); break;
      case 0xED: subtract(read(operand)); break;
      case 0xFD: subtract(read(wrapped(x_ + operand))); break;
      case 0xF9: subtract(read(wrapped(y_ + operand))); break;
      case 0xE1: subtract(read(indexed_indirect(operand))); break;
      case 0xF1: subtract(read(indirect_indexed(operand))); break;
      // CMP
      case 0xC9: compare(a_, operand); break;
      case 0xC5: compare(a_, read(zero_page(operand))); break;
      case 0xD5: compare(a_, read(zero_page(x_ + operand))); break;
      case 0xCD: compare(a_, read(operand)); break;
      case 0xDD: compare(a_, read(wrapped(x_ + operand))); break;
      case 0xD9: compare(a_, read(wrapped(y_ + operand))); break;
      case 0xC1: compare(a_, read(indexed_indirect(operand))); break;
      case 0xD1: compare(a_, read(indirect_indexed(operand))); break;
      // CPX and CPY
      case 0xE0: compare(x_, operand); break;
      case 0xE4: compare(x_, read(zero_page(operand))); break;
      case 0xEC: compare(x_, read(operand)); break;
      case 0xC0: compare(y_, operand); break;
      case 0xC4: compare(y_, read(zero_page(operand))); break;
      case 0xCC: compare(y_, read(operand)); break;
      // ASL
      case 0x0A: a_ = shift_left(a_); break;
      case 0x06: modify<&Instructions::shift_left>(zero_page(operand)); break;
      case 0x16: modify<&Instructions::shift_left>(zero_page(x_ + operand)); break;
      case 0x0E: modify<&Instructions::shift_left>(operand); break;
      case 0x1E: modify<&Instructions::shift_left>(wrapped(x_ + operand)); break;
      // ROL
      case 0x2A: a_ = rotate_left(a_); break;
      case 0x26: modify<&Instructions::rotate_left>(zero_page(operand)); break;
      case 0x36: modify<&Instructions::rotate_left>(zero_page(x_ + operand)); break;
      case 0x2E: modify<&Instructions::rotate_left>(operand); break;
      case 0x3E: modify<&Instructions::rotate_left>(wrapped(x_ + operand)); break;
      // LSR
      case 0x4A: a_ = shift_right(a_); break;
      case 0x46: modify<&Instructions::shift_right>(zero_page(operand)); break;
      case 0x56: modify<&Instructions::shift_right>(zero_page(x_ + operand)); break;
      case 0x4E: modify<&Instructions::shift_right>(operand); break;
      case 0x5E: modify<&Instructions::shift_right>(wrapped(x_ + operand)); break;
      // ROR
      case 0x6A: a_ = rotate_right(a_); break;
      case 0x66: modify<&Instructions::rotate_right>(zero_page(operand)); break;
      case 0x76: modify<&Instructions::rotate_right>(zero_page(x_ + operand)); break;
      case 0x6E: modify<&Instructions::rotate_right>(operand); break;
      case 0x7E: modify<&Instructions::rotate_right>(wrapped(x_ + operand)); break;
      // INX, INY and INC
      case 0xE8: x_ = increment(x_); break;
      case 0xC8: y_ = increment(y_); break;
      case 0xE6: modify<&Instructions::increment>(zero_page(operand)); break;
      case 0xF6: modify<&Instructions::increment>(zero_page(x_ + operand)); break;
      case 0xEE: modify<&Instructions::increment>(operand); break;
      case 0xFE: modify<&Instructions::increment>(wrapped(x_ + operand)); break;
      // DEX, DEY and DEC
      case 0xCA: x_ = decrement(x_); break;
      case 0x88: y_ = decrement(y_); break;
      case 0xC6: modify<&Instructions::decrement>(zero_page(operand)); break;
      case 0xD6: modify<&Instructions::decrement>(zero_page(x_ + operand)); break;
      case 0xCE: modify<&Instructions::decrement>(operand); break;
      case 0xDE: modify<&Instructions::decrement>(wrapped(x_ + operand)); break;
      // CLC, SEC, CLV, CLI, SEI, CLD, SED and NOP
      case 0x18: carry_ = 0; break;
      case 0x38: carry_ = 1; break;
      case 0xB8: other_flags_ = other_flags_ & ~flag::overflow; break;
      case 0x58: other_flags_ = other_flags_ & ~flag::no_irq; break;
      case 0x78: other_flags_ = other_flags_ | flag::no_irq; break;
      case 0xD8: other_flags_ = other_flags_ & ~flag::decimal; break;
      case 0xF8: other_flags_ = other_flags_ | flag::decimal; break;
      case 0xEA: break;
      // BPL, BMI, BVC, BVS, BCC, BCS, BNE and BEQ
      case 0x10: host_.branch(result_, negative_bits, false, target); break;
      case 0x30: host_.branch(result_, negative_bits, true, target); break;
      case 0x50: host_.branch(other_flags_, flag::overflow, false, target); break;
      case 0x70: host_.branch(other_flags_, flag::overflow, true, target); break;
      case 0x90: host_.branch(carry_, 1, false, target); break;
      case 0xB0: host_.branch(carry_, 1, true, target); break;
      case 0xD0: host_.branch(result_, 0xFF, true, target); break;
      case 0xF0: host_.branch(result_, 0xFF, false, target); break;
      // JMP, JSR, RTS, RTI and BRK
      case 0x4C: host_.jump(operand); break;
      case 0x6C: host_.jump(pointer_at(operand)); break;
      case 0x20: call(operand, instruction.next - 1); break;
      case 0x60: host_.jump(wrapped(pull_address() + 1)); break;
      case 0x40: return_from_interrupt(); break;
      case 0x00: interrupt(break_vector, instruction.next + 1, flag::software); break;
      default: return false;
    }
    return true;
  }

  void interrupt(u32 vector, u32 return_address, u32 pushed_flags) {
    push_address(return_address);
    push(status() | pushed_flags);
    other_flags_ = other_flags_ | flag::no_irq;
    host_.jump(pointer_at(vector));
  }

  Word status() const {
    Word flags = (((result_ & 0xFF) + 0xFF) >> 7 & flag::zero) ^ flag::zero;
    flags = std::move(flags) | ((result_ >> 1 | result_) & flag::negative);
    return std::move(flags) | other_flags_ | carry_ | flag::always;
  }

  void set_status(const Word& flags) {
    other_flags_ = flags & (flag::no_irq | flag::decimal | flag::overflow);
    carry_ = flags & flag::carry;
    result_ = (flags & flag::negative) << 1 | ((flags & flag::zero) ^ flag::zero);
  }

 private:
  static constexpr u32 break_vector = 0xFFFE;
  static constexpr u32 negative_bits = 0x180;
  static constexpr u32 stack_page = 0x100;

  Word read(const Word& address) { return host_.read(address); }
  void write(const Word& address, const Word& value) { host_.write(address, value); }

  template <Word (Instructions::*Operation)(Word)>
  void modify(const Word& address) {
    write(address, (this->*Operation)(read(address)));
  }

  // These are the addressing modes. A pointer's second byte is always in the same 256 bytes as its first.
  static Word zero_page(Word address) { return std::move(address) & 0xFF; }
  static Word wrapped(Word address) { return std::move(address) & 0xFFFF; }
  Word pointer_at(const Word& address) {
    Word high = read((address & 0xFF00) | zero_page(address + 1));
    return std::move(high) << 8 | read(address);
  }
  Word indexed_indirect(u32 operand) { return pointer_at(zero_page(x_ + operand)); }
  Word indirect_indexed(u32 operand) { return wrapped(pointer_at(operand) + y_); }

  void push(const Word& value) {
    write(s_ + stack_page, value);
    s_ = zero_page(s_ + 0xFF);
  }
  Word pull() {
    s_ = zero_page(s_ + 1);
    return read(s_ + stack_page);
  }
  void push_address(u32 address) {
    push(address >> 8 & 0xFF);
    push(address & 0xFF);
  }
  Word pull_address() {
    const Word low = pull();
    return pull() << 8 | low;
  }
  void call(u32 target, u32 pushed_address) {
    push_address(pushed_address);
    host_.jump(target);
  }
  void return_from_interrupt() {
    set_status(pull());
    host_.jump(pull_address());
  }

  Word tested(Word value) {
    Word byte = std::move(value) & 0xFF;
    result_ = byte;
    return byte;
  }
  Word with_carry(Word nine_bits) {
    carry_ = nine_bits >> 8;
    return tested(std::move(nine_bits));
  }
  void set_overflow(Word in_bit_6) {
    other_flags_ = (std::move(in_bit_6) & flag::overflow) | (other_flags_ & ~flag::overflow);
  }

  void test_bits(const Word& value) {
    result_ = (value & flag::negative) << 1 | (a_ & value);
    set_overflow(value);
  }
  void add(const Word& value) {
    Word sum = a_ + value + carry_;
    set_overflow(((sum ^ a_) & (sum ^ value)) >> 1);
    a_ = with_carry(std::move(sum));
  }
  void subtract(Word value) { add(std::move(value) ^ 0xFF); }
  void compare(const Word& left, Word right) { with_carry((std::move(right) ^ 0xFF) + 1 + left); }

  Word shift_left(Word value) { return with_carry(std::move(value) << 1); }
  Word rotate_left(Word value) { return with_carry(std::move(value) << 1 | carry_); }
  Word shift_right(Word value) {
    carry_ = value & 1;
    return tested(std::move(value) >> 1);
  }
  Word rotate_right(Word value) { return shift_right(std::move(value) | carry_ << 8); }
  Word increment(Word value) { return tested(std::move(value) + 1); }
  Word decrement(Word value) { return tested(std::move(value) + 0xFF); }

  Host& host_;
  Word& a_ = host_.registers.a;
  Word& x_ = host_.registers.x;
  Word& y_ = host_.registers.y;
  Word& s_ = host_.registers.s;
  Word& carry_ = host_.registers.carry;
  Word& result_ = host_.registers.result;
  Word& other_flags_ = host_.registers.other_flags;
};

}  // namespace hbx::cpu_6502
