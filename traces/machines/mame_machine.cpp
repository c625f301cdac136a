#include "traces/machines/mame_machine.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "traces/machines/arcade_set.hpp"
#include "traces/machines/scripted_machine.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr ProgramKind mame{.title = "MAME", .variable = "HBX_MAME", .version_option = "-version"};
constexpr std::size_t nes_bank_size = 16 << 10;

constexpr std::string_view mame_script =
#include "mame_link.lua.inc"
    ;

// With these, MAME uses no picture, sound, input device or file of the user's.
constexpr std::string_view headless =
    "-noreadconfig -noplugins -skip_gameinfo -nothrottle -video none -sound none -numprocessors 1 "
    "-keyboardprovider none -mouseprovider none -lightgunprovider none -joystickprovider none "
    "-uifontprovider none -joystick_contradictory -autoboot_script link.lua";

// A system is one of MAME's machines.
struct System {
  std::string name;
  int frame_cost;  // SourceInfo explains it.
  std::vector<RamRange> ram;
  std::string_view rom_regions;  // This is a Lua list.
  std::vector<std::pair<int, std::string_view>> buttons;
};

System system_for(const Rom& rom) {
  switch (rom.board->console) {
    case Console::nes:
      return {.name = "nes",
              .frame_cost = 60000,
              .ram = {nes_ram.begin(), nes_ram.end()},
              .rom_regions = "':nes_slot:cart:prg_rom', ':nes_slot:cart:chr_rom'",
              .buttons = {{Pad::a, "P1_BUTTON2"},
                          {Pad::b, "P1_BUTTON1"},
                          {Pad::start, "P1_START"},
                          {Pad::select, "P1_SELECT"}}};
    case Console::mega_drive:
      return {.name = "genesis",
              .frame_cost = 120000,
              .ram = {{0xFF0000, 0x10000}},
              .rom_regions = "':mdslot:cart:rom'",
              .buttons = {{Pad::a, "P1_BUTTON1"},
                          {Pad::b, "P1_BUTTON2"},
                          {Pad::c, "P1_BUTTON3"},
                          {Pad::start, "P1_START"}}};
    case Console::arcade:
      return {.name = std::string(rom.board->arcade->name),
              .frame_cost = 35000,
              .ram = {{rom.board->arcade->ram_address, rom.board->arcade->ram_size}},
              .rom_regions = "':maincpu'",
              .buttons = {{Pad::a, "P1_BUTTON1"},
                          {Pad::b, "P1_BUTTON2"},
                          {Pad::start, "START1"},
                          {Pad::select, "COIN1"}}};
    case Console::snes:
    case Console::game_boy: break;
  }
  throw Error(fmt::format("MAME cannot start {} without its console's boot ROM: use rom:FILE", rom.game));
}

// Returns the members of the script's table `setup`.
std::string script_setup(const System& system, const Rom& rom) {
  std::string buttons =
      fmt::format("P1_JOYSTICK_UP = {}, P1_JOYSTICK_DOWN = {}, P1_JOYSTICK_LEFT = {}, P1_JOYSTICK_RIGHT = {}",
                  int{Pad::up}, int{Pad::down}, int{Pad::left}, int{Pad::right});
  for (const auto& [button, token] : system.buttons) buttons += fmt::format(", {} = {}", token, button);
  return fmt::format("buttons = {{ {} }}, rom_regions = {{ {} }}, frame_done = {}", buttons,
                     system.rom_regions,
                     rom.board->console == Console::mega_drive ? rom.board->frame_done_address : 0);
}

Launch mame_launch(const FoundProgram& program, const System& system, const Rom& rom,
                   const std::string& file) {
  Launch launch{.program = program.path,
                .arguments = {system.name, "-rompath", "."},
                .script = fmt::format("local setup = {{ {} }} {}", script_setup(system, rom), mame_script)};
  if (rom.board->console != Console::arcade) launch.arguments.insert(launch.arguments.end(), {"-cart", file});
  for (const std::string_view word : words_of(headless, " ")) launch.arguments.emplace_back(word);
  return launch;
}

// MAME holds an NES program of one bank twice over, and so both copies are patched.
class LoneBankMachine final : public ScriptedMachine {
 public:
  using ScriptedMachine::ScriptedMachine;

  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    if (offset < nes_bank_size) ScriptedMachine::patch_rom(offset, bytes);
    ScriptedMachine::patch_rom(offset + nes_bank_size, bytes);
  }
};

std::unique_ptr<Machine> start_mame(const FoundProgram& program, const System& system, const Rom& rom) {
  constexpr std::size_t ines_bank_count = 4;
  const ScratchFolder folder;
  const RomImage image(rom);
  const std::string file = system.name + std::string(image.extension());
  image.write(folder / file);
  const Launch launch = mame_launch(program, system, rom, file);
  if (rom.board->console == Console::nes && image.file()[ines_bank_count] == 1)
    return std::make_unique<LoneBankMachine>(launch, folder, system.ram, image.body().size() + nes_bank_size);
  return std::make_unique<ScriptedMachine>(launch, folder, system.ram, image.body().size());
}

}  // namespace

Emulator mame_emulator(const Rom& rom, const EmulatorOptions& options) {
  const System system = system_for(rom);
  const FoundProgram program = find_program(mame, Seconds(options.timeout));
  return {.name = "MAME " + program.version, .frame_cost = system.frame_cost, .start = [=] {
            return start_mame(program, system, rom);
          }};
}

}  // namespace hbx
