#ifdef __x86_64__

#include "traces/machines/cpu_6502/x64_host.hpp"

#include <cstddef>

namespace hbx::cpu_6502 {
namespace {

using namespace Xbyak::util;  // This has the registers' names.
using Context = X64Host::Context;

constexpr std::size_t buffer_size = std::size_t{16} << 20;
constexpr int page_bits = std::countr_zero(Bus6502::page_size);
constexpr auto near = Xbyak::CodeGenerator::T_NEAR;

// While the code runs, rbx points at work RAM, rbp at the context, and r8 to r14 are the 6502's registers. At
// a jump, eax is its target and edx its own address.
Xbyak::Address run_word(std::size_t offset) { return dword[rbp + offsetof(Context, run) + offset]; }
Xbyak::Address saved_register(int index) {
  return run_word(offsetof(Run, registers) + sizeof(u32) * static_cast<std::size_t>(index));
}
constexpr int register_count = sizeof(Registers<u32>) / sizeof(u32);
Xbyak::Reg32 home_of(int index) { return Xbyak::Reg32(r8d.getIdx() + index); }

}  // namespace

X64Host::X64Host()
    : code_(buffer_size),
      registers{{code_, home_of(0), 0xFF}, {code_, home_of(1), 0xFF}, {code_, home_of(2), 0xFF},
                {code_, home_of(3), 0xFF}, {code_, home_of(4), 1},    {code_, home_of(5), 0x1FF},
                {code_, home_of(6), 0xFF}} {
  emit_entry_and_exits();
  emit_call_to_bus(read_bus_, [](Context& context, u32 address, u32 /*value*/) -> u32 {
    return context.bus->read(address);
  });
  emit_call_to_bus(write_bus_, [](Context& context, u32 address, u32 value) -> u32 {
    if (!context.bus->write_above_ram(static_cast<u16>(address), static_cast<u8>(value))) return 0;
    context.owner->follow_bank_switch();
    return 1;
  });
}

void X64Host::emit_entry_and_exits() {
  const std::array kept{rbx, rbp, r12, r13, r14, r15};
  enter_ = code_.getCurr<decltype(enter_)>();
  for (const Xbyak::Reg64& saved : kept) code_.push(saved);
  code_.mov(rbp, rdi);
  code_.mov(rbx, rsi);
  for (int index = 0; index < register_count; ++index) code_.mov(home_of(index), saved_register(index));
  code_.jmp(rdx);

  for (const auto& [label, exit] : {std::pair{&run_ended_, Exit::run_ended},
                                    {&no_code_, Exit::no_code},
                                    {&unofficial_opcode_, Exit::unofficial_opcode}}) {
    code_.L(*label);
    code_.mov(run_word(offsetof(Run, pc)), eax);
    code_.mov(run_word(offsetof(Run, latest_jump)), edx);
    for (int index = 0; index < register_count; ++index) code_.mov(saved_register(index), home_of(index));
    for (auto saved = kept.rbegin(); saved != kept.rend(); ++saved) code_.pop(*saved);
    code_.mov(eax, static_cast<u32>(exit));
    code_.ret();
  }
}

// The caller pushes the address and then the value, and finds the answer in the value's place. With the
// registers that a C++ function may change, that leaves the stack aligned for one.
void X64Host::emit_call_to_bus(Xbyak::Label& label, u32 (*function)(Context&, u32, u32)) {
  const std::array kept{rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11, rbx};
  const Xbyak::RegExp value = rsp + (kept.size() + 1) * sizeof(void*);
  code_.L(label);
  for (const Xbyak::Reg64& saved : kept) code_.push(saved);
  code_.mov(rdi, rbp);
  code_.mov(esi, ptr[value + sizeof(void*)]);
  code_.mov(edx, ptr[value]);
  code_.mov(rax, reinterpret_cast<std::uintptr_t>(function));
  code_.call(rax);
  code_.mov(ptr[value], eax);
  for (auto saved = kept.rbegin(); saved != kept.rend(); ++saved) code_.pop(*saved);
  code_.ret();
}

void X64Host::call_bus(const Xbyak::Label& label, const Word& address, const Word& value,
                       const Word& answer) {
  for (const Word* word : {&address, &value})
    word->is_constant() ? code_.push(word->most()) : code_.push(word->place().cvt64());
  code_.call(label);
  code_.mov(answer.place(), ptr[rsp]);
  code_.add(rsp, 2 * sizeof(void*));
}

bool X64Host::is_full() const {
  constexpr std::size_t room_for_any_block = 0x10000;
  return code_.getSize() + room_for_any_block > buffer_size;
}

X64Host::Code X64Host::compile(std::span<const Instruction> block) {
  const Code start = code_.getCurr();
  bool falls_through = true;
  for (const Instruction& instruction : block) {
    current_ = &instruction;
    falls_through = !instruction.always_jumps();
    if (Instructions(*this).execute(instruction)) continue;
    code_.mov(eax, instruction.address);
    code_.jmp(unofficial_opcode_, near);
  }
  if (falls_through) {
    code_.mov(eax, current_->next);
    go_on_at(current_->next);
  }
  for (TakenBranch& taken : taken_branches_) {
    code_.L(taken.label);
    current_ = taken.instruction;
    jump(taken.target);
  }
  taken_branches_.clear();
  return start;
}

Xbyak::Address X64Host::ram_at(const Word& address) {
  return address.is_constant() ? byte[rbx + address.most()] : byte[rbx + address.place().cvt64()];
}

X64Word X64Host::read(const Word& address) {
  Word value(code_, 0xFF);
  if (address.most() < Bus6502::ram_size) {
    code_.movzx(value.place(), ram_at(address));
    return value;
  }
  const Word whole(code_, 0xFFFF);
  address.copy_to(code_, whole.place());
  const Xbyak::Reg64 page = value.place().cvt64();
  Xbyak::Label not_mapped;
  Xbyak::Label not_ram;
  Xbyak::Label done;
  code_.mov(value.place(), whole.place());
  code_.shr(page, page_bits);
  code_.mov(page, ptr[rbp + page * sizeof(void*) + offsetof(Context, pages)]);
  code_.test(page, page);
  code_.jz(not_mapped);
  code_.and_(whole.place(), Bus6502::page_size - 1);
  code_.movzx(value.place(), byte[page + whole.place().cvt64()]);
  code_.jmp(done);
  code_.L(not_ram);
  call_bus(read_bus_, whole, 0, value);
  code_.jmp(done);
  code_.L(not_mapped);
  code_.cmp(whole.place(), Bus6502::ram_size);
  code_.jae(not_ram);
  code_.movzx(value.place(), ram_at(whole));
  code_.L(done);
  return value;
}

// A write that switches banks ends its block, since the rest of that may be gone.
void X64Host::write(const Word& address, const Word& value) {
  const auto store = [&] {
    value.is_constant() ? code_.mov(ram_at(address), value.most())
                        : code_.mov(ram_at(address), value.place().cvt8());
  };
  if (address.most() < Bus6502::ram_size) return store();
  Xbyak::Label in_ram;
  Xbyak::Label done;
  if (!address.is_constant()) {
    code_.cmp(address.place(), Bus6502::ram_size);
    code_.jb(in_ram);
  }
  const Word switched(code_, 1);
  call_bus(write_bus_, address, value, switched);
  code_.test(switched.place(), switched.place());
  code_.jz(done);
  code_.mov(eax, current_->next);
  go_on_at(current_->next);
  code_.L(in_ram);
  if (!address.is_constant()) store();
  code_.L(done);
}

void X64Host::jump(const Word& target) {
  target.copy_to(code_, eax);
  code_.mov(edx, current_->address);
  code_.dec(run_word(offsetof(Run, jumps_left)));
  code_.jz(run_ended_, near);
  code_.cmp(edx, run_word(offsetof(Run, final_jump)));
  code_.je(run_ended_, near);
  go_on_at(target);
}

// The target is also in eax.
void X64Host::go_on_at(const Word& target) {
  const Xbyak::RegExp entries = rbp + offsetof(Context, entries);
  if (target.is_constant()) {
    code_.mov(rcx, ptr[entries + target.most() / Bus6502::page_size * sizeof(Code*)]);
    code_.jmp(ptr[rcx + target.most() % Bus6502::page_size * sizeof(Code)]);
    return;
  }
  code_.mov(ecx, eax);
  code_.shr(ecx, page_bits);
  code_.mov(rcx, ptr[entries + rcx * sizeof(Code*)]);
  code_.mov(esi, eax);
  code_.and_(esi, Bus6502::page_size - 1);
  code_.jmp(ptr[rcx + rsi * sizeof(Code)]);
}

void X64Host::branch(const Word& word, u32 bits, bool if_any, u32 target) {
  const Xbyak::Label& taken = taken_branches_.emplace_back(TakenBranch{current_, target}).label;
  code_.test(word.place(), bits);
  if_any ? code_.jnz(taken, near) : code_.jz(taken, near);
}

}  // namespace hbx::cpu_6502

#endif
