// What a platform game's buttons do. `hbx measure` and `hbx score` write their scripts from this.
#pragma once

#include <string_view>
#include <vector>

#include "model/pad.hpp"

namespace hbx {

// Left and Right are taken to walk.
struct Moveset {
  struct Use {
    Pad buttons;  // Any one of them does it.
    std::string_view does;
  };

  struct Hold {
    Pad buttons;
    int frames = 1;
  };

  // A move that the game has beyond running and jumping. It goes to the right, on flat ground, and every
  // button is let go when its script ends.
  struct Move {
    std::string_view name;
    std::vector<Hold> script;
    bool from_a_run = false;       // The script begins at top speed, not at rest.
    bool leaves_ground = false;    // Its height and air time are measured too.
    std::string_view player = {};  // The player who has the move, if not all of them do.
  };

  Pad jump{};  // This is one button, or none in a game that is no platform game.
  Pad run{};   // This is held with a direction, in a game that has a second gait.
  std::vector<Use> others{};
  std::vector<Move> moves{};
};

}  // namespace hbx
