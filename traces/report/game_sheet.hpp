// What `hbx games` prints.
#pragma once

#include <string>

#include "model/game.hpp"

namespace hbx {

// A line per game, with what it was checked against.
std::string games_table();
// A game's buttons, arena, tiles, fields, test points and boxes.
std::string game_sheet(const Game& game);

}  // namespace hbx
