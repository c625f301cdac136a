#include "traces/machines/cpu_6502/recompiler.hpp"

#ifdef __x86_64__

#include <fmt/format.h>

#include <optional>
#include <ranges>
#include <string>
#include <unordered_map>

#include "traces/machines/cpu_6502/x64_host.hpp"
#include "traces/support/trouble.hpp"

namespace hbx::cpu_6502 {
namespace {

constexpr u32 page_size = Bus6502::page_size;
constexpr u32 longest_block = 64;  // in bytes

class X64Recompiler final : public Recompiler, private X64Host::Owner {
 public:
  explicit X64Recompiler(Bus6502& bus) : bus_(bus) { start_afresh(); }

  bool advance(Run& run) override {
    context_.run = run;
    follow_bank_switch();
    X64Host::Exit exit = X64Host::Exit::no_code;
    while (exit == X64Host::Exit::no_code && is_recompiled(context_.run.pc))
      exit = host_->enter(context_, code_at(context_.run.pc));
    run = context_.run;
    return exit == X64Host::Exit::run_ended;
  }

  void forget(std::span<const u8> bytes) override {
    for (Bank& bank : banks_ | std::views::drop(bus_.rom_start / page_size) | std::views::join) {
      const std::ptrdiff_t offset = bytes.data() - bank.bytes;
      const auto clamped = [&](std::ptrdiff_t index) {
        return bank.entries.begin() + std::clamp<std::ptrdiff_t>(index, 0, page_size);
      };
      std::fill(clamped(offset - longest_block), clamped(offset + std::ssize(bytes)), host_->no_code());
    }
  }

 private:
  using Code = X64Host::Code;

  struct Bank {
    const u8* bytes;
    std::vector<Code> entries;
  };

  // Code in RAM may change at any time, and an instruction at the end of a page may go on in any bank.
  bool is_recompiled(u32 address) const {
    return address >= bus_.rom_start && address % page_size + Instruction::longest <= page_size;
  }

  void start_afresh() {
    host_.emplace();
    blocks_.clear();
    banks_ = {};
    for (u32 page = 0; page < Bus6502::page_count; ++page) map(page);
  }

  void follow_bank_switch() noexcept override {
    for (u32 page = 0; page < Bus6502::page_count; ++page) {
      if (context_.pages[page] != bus_.pages[page]) map(page);
    }
  }

  void map(u32 page) {
    context_.pages[page] = bus_.pages[page];
    std::vector<Bank>& banks = banks_[page];
    auto bank = std::ranges::find(banks, bus_.pages[page], &Bank::bytes);
    if (bank == banks.end())
      bank = banks.insert(bank, {bus_.pages[page], std::vector(page_size, host_->no_code())});
    context_.entries[page] = bank->entries.data();
  }

  Code code_at(u32 address) {
    if (host_->is_full()) start_afresh();
    Code& entry = context_.entries[address / page_size][address % page_size];
    if (entry == host_->no_code()) entry = block_at(address);
    return entry;
  }

  // A block is known by its address and its bytes, so that a patch which comes and goes is compiled only
  // once.
  Code block_at(u32 address) {
    block_.clear();
    u32 end = address;
    do {
      end += block_.emplace_back(bus_, end).length();
    } while (!block_.back().always_jumps() && end % page_size != 0 && is_recompiled(end) &&
             end + Instruction::longest <= address + longest_block);
    const u8* first = bus_.pages[address / page_size] + address % page_size;
    std::string key(first, first + (end - address));
    key.append({static_cast<char>(address), static_cast<char>(address >> 8)});
    Code& code = blocks_[key];
    if (code == nullptr) code = host_->compile(block_);
    return code;
  }

  Bus6502& bus_;
  std::optional<X64Host> host_;
  X64Host::Context context_{.run = {}, .bus = &bus_, .owner = this, .pages = {}, .entries = {}};
  std::array<std::vector<Bank>, Bus6502::page_count> banks_;  // that have been mapped to each page
  std::unordered_map<std::string, Code> blocks_;
  std::vector<Instruction> block_;
};

}  // namespace

std::unique_ptr<Recompiler> make_recompiler(Bus6502& bus) try {
  return std::make_unique<X64Recompiler>(bus);
} catch (const Xbyak::Error& error) {
  throw Trouble(fmt::format("the bare 6502 cannot make code to run: {}", error.what()));
}

}  // namespace hbx::cpu_6502

#else

std::unique_ptr<hbx::cpu_6502::Recompiler> hbx::cpu_6502::make_recompiler(Bus6502& /*bus*/) {
  return nullptr;
}

#endif
