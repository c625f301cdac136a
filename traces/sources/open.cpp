#include "traces/sources/open.hpp"

#include "model/registry.hpp"
#include "traces/machines/libretro_machine.hpp"
#include "traces/machines/mame_machine.hpp"
#include "traces/sources/emulator_source.hpp"
#include "traces/sources/exec_source.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::unique_ptr<Source> open_kind(const std::string& name, const Game& game, const SourceOptions& options) {
  if (name.empty() || name == "model") return std::make_unique<ModelSource>(game);
  const auto colon = name.find(':');
  const std::string kind = colon == std::string::npos ? "" : name.substr(0, colon);
  const std::string argument = name.substr(colon + 1);
  if (kind == "model") return std::make_unique<ModelSource>(game_named(argument));
  if (kind == "rom") return open_emulator(argument, options, libretro_emulator);
  if (kind == "mame") return open_emulator(argument, options, mame_emulator);
  if (kind == "exec") return open_engine(argument, game, options);
  throw Error("unknown source " + in_quotes(name) + ": write model:ID, rom:FILE, mame:FILE or exec:COMMAND");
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

std::string file_of_source(const std::string& name) {
  return name.starts_with("rom:") || name.starts_with("mame:") ? name.substr(name.find(':') + 1) : "";
}

}  // namespace hbx
