// The fixed things in a level of Super Mario Bros. that take hold of the player: vines, springs and
// whirlpools. They act seldom, so they are kept out of the frame's one function.
#pragma once

#include "model/games/smb/state.hpp"

namespace hbx::smb {

// A lower side point is in a vine or a flagpole.
struct Hold {
  Tile symbol;
  int column;  // x / 16
  int screen_left;
  u8 stray_offset;
};
void grab(State& s, Tick& tick, const Hold& hold);

// Runs each spring object, for as long as he is on a spring.
void run_springs(State& s, Tick& tick, bool fresh_jump);

void run_whirlpools(State& s, Tick& tick);

}  // namespace hbx::smb
