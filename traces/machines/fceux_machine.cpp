#include "traces/machines/fceux_machine.hpp"

#include <fmt/format.h>

#include "traces/machines/scripted_machine.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

constexpr ProgramKind fceux{.title = "FCEUX", .variable = "HBX_FCEUX", .version_option = "--version"};
constexpr int fceux_frame_cost = 25000;

constexpr std::string_view fceux_script =
#include "fceux_link.lua.inc"
    ;

Launch fceux_launch(const FoundProgram& program, const ScratchFolder& folder) {
  // The default, OpenGL, cannot start with no display.
  write_file(folder / "fceux.cfg", "SDL.VideoDriver = 1\n");
  // This path stays with the folder when that is removed, so FCEUX cannot make it again.
  const char* home = "/proc/self/cwd";
  return {.program = program.path,
          .arguments = {"--no-config", "1", "--sound", "0", "--loadlua", "link.lua", "game.nes"},
          .environment = {{"HOME", home},
                          {"FCEUX_CONFIG_DIR", home},
                          {"XDG_CONFIG_HOME", home},
                          {"XDG_CACHE_HOME", home},
                          {"XDG_RUNTIME_DIR", home},
                          {"TMPDIR", home},
                          {"QT_QPA_PLATFORM", "offscreen"},
                          {"QT_QPA_PLATFORMTHEME", ""},
                          {"SDL_AUDIODRIVER", "dummy"}},
          .script = fmt::format(
              "local setup = {{ size_bytes = {}, buttons = {{ up = {}, down = {}, left = {}, right = {}, "
              "A = {}, B = {}, start = {}, select = {} }} }} {}",
              sizeof(std::size_t), int{Pad::up}, int{Pad::down}, int{Pad::left}, int{Pad::right}, int{Pad::a},
              int{Pad::b}, int{Pad::start}, int{Pad::select}, fceux_script)};
}

class FceuxMachine final : public ScriptedMachine {
 public:
  using ScriptedMachine::ScriptedMachine;

  void play(const Controls& controls) override {
    if (controls.power || controls.reset)
      process().queue('c', controls.power ? 1 : 0, controls.reset ? 1 : 0);
    run_frame(controls.pads[0], controls.pads[1]);
  }
};

}  // namespace

Emulator fceux_emulator(const Rom& rom, const EmulatorOptions& options) {
  if (rom.board->console != Console::nes)
    throw Error(fmt::format("FCEUX is an NES emulator, and cannot play {}: use rom:FILE", rom.game));
  const FoundProgram program = find_program(fceux, Seconds(options.timeout));
  return {.name = "FCEUX " + program.version, .frame_cost = fceux_frame_cost, .start = [=] {
            const ScratchFolder folder;
            const RomImage image(rom);
            image.write(folder / "game.nes");
            return std::make_unique<FceuxMachine>(fceux_launch(program, folder), folder, nes_ram,
                                                  image.body().size());
          }};
}

}  // namespace hbx
