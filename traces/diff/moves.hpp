// Measures a source's moves by playing scripts and reading x and y alone. docs/moves.md defines each figure.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "traces/diff/track.hpp"

namespace hbx::movement {

enum class Unit : u8 { pixels, speed, frames, yes_or_no };

struct Figure {
  std::string name;
  Unit unit;
  std::optional<double> value;  // There is none if he never does the thing, or not within the arena.
};

struct Move {
  std::string name;
  std::vector<Figure> figures{};
  std::deque<Run> runs{};  // These are all that were played to find the figures.
};

// A run that shows one of the player's traits, and the frame that decides it.
struct Scene {
  std::string move;
  Run run;
  int frame;
};

// The moves and their figures have the same names, in the same order, for every source of one game.
struct Measurements {
  const Track* track;
  SourceInfo source;
  std::vector<Move> moves{};
  std::vector<Scene> scenes{};
};

// Throws Error if the source fails.
Measurements measure(const Track& track, Source& source);

}  // namespace hbx::movement
