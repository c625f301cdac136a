// How fast a player can move and change, as measured in random play. The search knows no more of a game.
#pragma once

#include <vector>

#include "model/case.hpp"

namespace hbx {

struct Mobility {
  // These are the top speeds that he keeps up for several frames, in px per frame.
  double across = 0;
  double up = 0;
  double down = 0;
  // This is his usual gain of speed across, in px per frame squared.
  double acceleration = 0;
  // For each of the game's fields, this is its greatest change in one frame.
  std::vector<double> rates{};
};

// Plays a fixed sample of scripts from the case's start. Every figure of the result is above 0.
Mobility measure_mobility(const Case& start);

}  // namespace hbx
