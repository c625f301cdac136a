// The levels of Super Mario Bros. and The Lost Levels, and the way into each for random play.
#pragma once

#include "traces/rigs/probe.hpp"

namespace hbx::smb {

// Goes from power-on to control of the player in World 1-1.
void start_game(Machine& machine);

const RealPlay& original_play();
const RealPlay& lost_levels_play();

}  // namespace hbx::smb
