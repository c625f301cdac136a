// A word of recompiled code is a constant, or a value in one of the host's registers. Working with it emits
// the x86-64 instructions that do the same, so that it can stand in for a number.
#pragma once

#include <xbyak/xbyak.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>
#include <vector>

#include "model/fixed.hpp"

namespace hbx::cpu_6502 {

// The assembler also lends out the registers that hold values for part of one 6502 instruction.
class Assembler : public Xbyak::CodeGenerator {
 public:
  using CodeGenerator::CodeGenerator;

  Xbyak::Reg32 borrow() {
    if (spare_.empty()) throw std::logic_error("a 6502 instruction needs too many of the host's registers");
    const Xbyak::Reg32 lent = spare_.back();
    spare_.pop_back();
    return lent;
  }
  void give_back(const Xbyak::Reg32& lent) { spare_.push_back(lent); }

 private:
  std::vector<Xbyak::Reg32> spare_{r15d, edi, esi, edx, ecx, eax};
};

class X64Word {
 public:
  X64Word(u32 constant) : most_(constant) {}
  // This word is always in the register, and never above `most`.
  X64Word(Assembler& code, const Xbyak::Reg32& home, u32 most) : code_(&code), register_(home), most_(most) {}
  // This one is in a borrowed register, whose value is yet to be set.
  X64Word(Assembler& code, u32 most) : code_(&code), register_(code.borrow()), most_(most), borrowed_(true) {}

  X64Word(const X64Word& other) : most_(other.most_) {
    if (!other.is_constant()) copy_in(*other.code_, other);
  }
  X64Word(X64Word&& other) noexcept
      : code_(other.code_),
        register_(other.register_),
        most_(other.most_),
        borrowed_(std::exchange(other.borrowed_, false)) {}
  ~X64Word() {
    if (borrowed_) code_->give_back(register_);
  }

  // Only a word in a register can be set.
  X64Word& operator=(const X64Word& other) {
    if (this != &other) other.copy_to(*code_, register_);
    if (borrowed_) most_ = other.most_;
    return *this;
  }

  bool is_constant() const { return code_ == nullptr; }
  u32 most() const { return most_; }  // For a constant, this is its value.
  const Xbyak::Reg32& place() const { return register_; }
  void copy_to(Assembler& code, const Xbyak::Reg32& target) const {
    is_constant() ? code.mov(target, most_) : code.mov(target, register_);
  }

  friend X64Word operator+(X64Word left, const X64Word& right) {
    const u32 sum = left.most_ + right.most_;
    return combine(std::move(left), right, sum, sum,
                   [](Assembler& code, auto to, auto by) { code.add(to, by); });
  }
  friend X64Word operator&(X64Word left, const X64Word& right) {
    const u32 bits = left.possible_bits() & right.possible_bits();
    if (right.is_constant() && bits == left.possible_bits()) return left;
    if (bits == 0) return 0;
    return combine(std::move(left), right, bits, bits,
                   [](Assembler& code, auto to, auto by) { code.and_(to, by); });
  }
  friend X64Word operator|(X64Word left, const X64Word& right) {
    const u32 bits = left.possible_bits() | right.possible_bits();
    return combine(std::move(left), right, bits, bits,
                   [](Assembler& code, auto to, auto by) { code.or_(to, by); });
  }
  friend X64Word operator^(X64Word left, const X64Word& right) {
    const u32 folded = left.most_ ^ right.most_;
    const u32 bits = left.possible_bits() | right.possible_bits();
    return combine(std::move(left), right, folded, bits,
                   [](Assembler& code, auto to, auto by) { code.xor_(to, by); });
  }
  friend X64Word operator<<(X64Word word, int count) {
    if (!word.is_constant()) word.code_->shl(word.register_, count);
    word.most_ <<= count;
    return word;
  }
  friend X64Word operator>>(X64Word word, int count) {
    if (!word.is_constant()) word.code_->shr(word.register_, count);
    word.most_ >>= count;
    return word;
  }

 private:
  u32 possible_bits() const { return is_constant() ? most_ : std::bit_ceil(most_ + 1) - 1; }

  void copy_in(Assembler& code, const X64Word& value) {
    const Xbyak::Reg32 lent = code.borrow();
    value.copy_to(code, lent);
    code_ = &code;
    register_ = lent;
    borrowed_ = true;
  }

  // `folded` is the result if both are constants.
  template <class Emit>
  static X64Word combine(X64Word left, const X64Word& right, u32 folded, u32 most, Emit emit) {
    if (left.is_constant() && right.is_constant()) return folded;
    if (left.is_constant()) left.copy_in(*right.code_, left);
    right.is_constant() ? emit(*left.code_, left.register_, right.most_)
                        : emit(*left.code_, left.register_, right.register_);
    left.most_ = most;
    return left;
  }

  Assembler* code_ = nullptr;
  Xbyak::Reg32 register_;
  u32 most_;  // Knowing this saves most masks, and most tests of an address.
  bool borrowed_ = false;
};

}  // namespace hbx::cpu_6502
