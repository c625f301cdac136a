#include "traces/sources/open.hpp"

#include "model/registry.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/machines/fceux_machine.hpp"
#include "traces/machines/libretro_machine.hpp"
#include "traces/machines/mame_machine.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/sources/emulator_source.hpp"
#include "traces/sources/exec_source.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/sources/recorder.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// Gives what finds the emulator for a name such as rom:FILE. It is empty for any other kind of source.
FindEmulator emulator_finder(const std::string& name) {
  if (name.starts_with("rom:")) return libretro_emulator;
  if (name.starts_with("mame:")) return mame_emulator;
  if (name.starts_with("fceux:")) return fceux_emulator;
  if (name.starts_with("cpu:")) return bare_cpu_emulator;
  return nullptr;
}

std::unique_ptr<Source> open_kind(const std::string& name, const Game& game, const SourceOptions& options) {
  if (name.empty() || name == "model") return std::make_unique<ModelSource>(game);
  const auto colon = name.find(':');
  const std::string kind = colon == std::string::npos ? "" : name.substr(0, colon);
  const std::string argument = name.substr(colon + 1);
  if (kind == "model") return std::make_unique<ModelSource>(game_named(argument));
  if (const FindEmulator find = emulator_finder(name))
    return open_emulator(argument, options, find, kind == "rom" && !options.emulator_only);
  if (kind == "exec") return open_engine(argument, game, options);
  throw Error("unknown source " + in_quotes(name) +
              ": write model:ID, rom:FILE, mame:FILE, fceux:FILE, cpu:FILE or exec:COMMAND");
}

}  // namespace

std::unique_ptr<Source> open_source(const std::string& name, const Game& game, const SourceOptions& options) {
  if (!(options.timeout > 0)) throw Error("--timeout is a number of seconds above 0");
  auto source = open_kind(name, game, options);
  const Game& played = *source->info().game;
  if (played.geometry != game.geometry) {
    throw Error(name + " is " + played.id + ", which cannot play a case of " + game.id);
  }
  return source;
}

RealGame find_real_game(const std::string& name, const Game& game, const SourceOptions& options) {
  const FindEmulator find = emulator_finder(name);
  if (!find) throw Error("a movie or a real level needs the real game: name your ROM, as rom:FILE");
  const Rom rom = identify_rom(file_of_source(name), options.rig);
  if (rom.game != game.id) throw Error(name + " is " + std::string(rom.game) + ", not " + game.id);
  return {rom, find(rom, {.core = options.core, .timeout = options.timeout, .for_movies = true})};
}

std::string file_of_source(const std::string& name) {
  return emulator_finder(name) ? name.substr(name.find(':') + 1) : "";
}

}  // namespace hbx
