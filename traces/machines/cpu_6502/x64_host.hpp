// The host that turns blocks of 6502 instructions into x86-64 code.
#pragma once

#include <deque>
#include <span>

#include "traces/machines/cpu_6502/instructions.hpp"
#include "traces/machines/cpu_6502/x64_word.hpp"

namespace hbx::cpu_6502 {

class X64Host {
 public:
  using Word = X64Word;
  using Code = const void*;

  enum class Exit : u32 { run_ended, no_code, unofficial_opcode };

  // The owner of a context keeps its pages and entries up to date.
  class Owner {
   public:
    virtual void follow_bank_switch() noexcept = 0;

   protected:
    ~Owner() = default;
  };

  // The code reads and writes this, besides work RAM.
  struct Context {
    Run run;
    Bus6502* bus;
    Owner* owner;
    std::array<const u8*, Bus6502::page_count> pages;
    // For each page, these give the code that begins at each of its bytes. Every jump goes through them.
    std::array<Code*, Bus6502::page_count> entries;
  };

  X64Host();

  Exit enter(Context& context, Code code) const { return enter_(&context, context.bus->ram.data(), code); }
  // This is the entry of a byte at which no block begins.
  Code no_code() const { return no_code_.getAddress(); }
  bool is_full() const;
  // A block is straight code, which a taken branch leaves.
  Code compile(std::span<const Instruction> block);

  Word read(const Word& address);
  void write(const Word& address, const Word& value);
  void jump(const Word& target);
  void branch(const Word& word, u32 bits, bool if_any, u32 target);

 private:
  Assembler code_;

 public:
  Registers<Word> registers;

 private:
  struct TakenBranch {
    const Instruction* instruction;
    u32 target;
    Xbyak::Label label{};
  };

  void emit_entry_and_exits();
  void emit_call_to_bus(Xbyak::Label& label, u32 (*function)(Context&, u32, u32));
  void call_bus(const Xbyak::Label& label, const Word& address, const Word& value, const Word& answer);
  Xbyak::Address ram_at(const Word& address);
  void go_on_at(const Word& target);

  Exit (*enter_)(Context*, u8* ram, Code) = nullptr;
  Xbyak::Label run_ended_;
  Xbyak::Label no_code_;
  Xbyak::Label unofficial_opcode_;
  Xbyak::Label read_bus_;
  Xbyak::Label write_bus_;
  const Instruction* current_ = nullptr;
  std::deque<TakenBranch> taken_branches_;
};

}  // namespace hbx::cpu_6502
