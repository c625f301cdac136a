#include "traces/machines/bare_cpu.hpp"

#include "traces/machines/bare_mega_drive.hpp"
#include "traces/machines/bare_nes.hpp"
#include "traces/machines/short_cuts.hpp"

namespace hbx {
namespace {

// These give the instructions that take the place of a call, or none if the bytes are no call.
std::vector<u8> no_ops_for_6502(std::span<const u8> code) {
  constexpr u8 jsr = 0x20;
  // BIT is as long as a call, and sets only flags, which a call does not keep either.
  constexpr u8 bit = 0x2C;
  return code[0] == jsr ? std::vector{bit} : std::vector<u8>{};
}

std::vector<u8> no_ops_for_68000(std::span<const u8> code) {
  switch (code[0] << 8 | code[1]) {
    case 0x6100:  // BSR.W
    case 0x4EB8:  // JSR to a short address
    case 0x4EBA:  // JSR relative to the PC
      return {0x4E, 0x71, 0x4E, 0x71};
    case 0x4EB9:  // JSR to a long address
      return {0x4E, 0x71, 0x4E, 0x71, 0x4E, 0x71};
    case 0x6000:  // BRA.W and JMP through a table, as a routine's last call, become RTS.
    case 0x4EFB: return {0x4E, 0x75};
    default: return {};
  }
}

// In another revision or a hack, the code may be elsewhere. Then nothing is left out.
std::vector<RomPatch> code_left_out(const Rom& rom, std::vector<u8> (*no_ops_for)(std::span<const u8>)) {
  constexpr std::size_t longest_call = 6;
  const BareCpuHints& hints = *rom.board->bare_cpu;
  std::vector<RomPatch> patches = patches_for(rom, hints.short_cuts);
  if (patches.size() != hints.short_cuts.size()) return {};
  for (const std::size_t offset : hints.needless_calls) {
    if (offset + longest_call > rom.body().size()) return {};
    const std::string_view code = rom.body().substr(offset, longest_call);
    std::vector<u8> call(code.begin(), code.end());
    const std::vector<u8> no_ops = no_ops_for(call);
    if (no_ops.empty()) return {};
    call.resize(no_ops.size());
    patches.push_back({offset, no_ops, call});
  }
  return patches;
}

}  // namespace

std::optional<Emulator> bare_cpu(const Rom& rom) {
  const Board& board = *rom.board;
  if (!board.bare_cpu) return std::nullopt;
  if (board.console == Console::nes) {
    return Emulator{.name = "a bare 6502",
                    .frame_cost = 55,
                    .start = [rom] { return start_bare_nes(rom); },
                    .needs_worker = false,
                    .is_whole_console = false,
                    .player_only = code_left_out(rom, no_ops_for_6502)};
  }
  if (board.console == Console::mega_drive) {
    return Emulator{.name = "a bare 68000",
                    .frame_cost = 250,
                    .start = [rom] { return start_bare_mega_drive(rom); },
                    .is_whole_console = false,
                    .player_only = code_left_out(rom, no_ops_for_68000)};
  }
  return std::nullopt;
}

Emulator bare_cpu_emulator(const Rom& rom, const EmulatorOptions& options) {
  if (options.for_movies)
    throw Error("a bare CPU has no timing, so it cannot record real play: use rom:FILE");
  if (std::optional<Emulator> found = bare_cpu(rom)) return std::move(*found);
  throw Error(std::string(rom.game) + " does not run on a bare CPU: use rom:FILE");
}

}  // namespace hbx
