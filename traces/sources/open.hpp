// Sources by name, as the command line gives them.
#pragma once

#include <memory>
#include <string>

#include "traces/sources/source.hpp"

namespace hbx {

struct SourceOptions {
  std::string core{};          // a libretro core's name or path, in place of the fastest installed
  std::string rig{};           // a game's id, to play a ROM whose hash is unknown
  double timeout = 10;         // seconds that an emulator or engine may stay silent
  bool emulator_only = false;  // whether a search must do without the bare CPU
};

// `name` is KIND:ARGUMENT; an empty one is the game's own model. Throws Error.
std::unique_ptr<Source> open_source(const std::string& name, const Game& game,
                                    const SourceOptions& options = {});

// Finds the ROM and the emulator that a name such as rom:FILE stands for, set up so that movies sync. Throws
// Error if it names another kind of source, or another game.
struct RealGame find_real_game(const std::string& name, const Game& game, const SourceOptions& options);

// Gives the file that a source reads, if any, so that no output is written over it.
std::string file_of_source(const std::string& name);

}  // namespace hbx
