// From a movie to an input script, with an account of everything that the script does not hold.
#pragma once

#include <string>
#include <vector>

#include "traces/format/trace.hpp"
#include "traces/movies/movie.hpp"

namespace hbx {

struct ScriptOptions {
  // These are records, counted from 1. If they are empty, they stand for the first and the last.
  std::string from{};
  std::string to{};
  bool drop_lag = false;
  std::vector<std::string> buttons{};  // "K=J" renames a button, and "Start=" leaves one out with no remark.
  std::string root{};                  // A CelesteTAS script may read files from below this folder.

  bool given() const { return !from.empty() || !to.empty() || drop_lag || !buttons.empty(); }
};

struct Script {
  std::vector<Pad> inputs{};
  std::vector<std::string> remarks{};
  Notes notes{};  // These header lines say where it came from, and repeat the remarks.
};

// Keeps the buttons of `game`; if that is null, every button that has a letter. Throws Error at bad options.
Script script_of(const Movie& movie, const ScriptOptions& options, const Game* game);

// Returns the case of `stage`, with the script for its inputs.
Trace with_script(const Trace& stage, const Script& script);
// Puts the player at rest on a level floor, for a script that has a game and no stage.
Case plain_case(const Game& game);

// Writes a table of `frame` and `input` alone. It is packed with zstd if the name ends in .zst.
void write_script(const std::string& path, const Script& script);

}  // namespace hbx
