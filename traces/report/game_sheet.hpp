// What `hbx games` prints.
#pragma once

#include <string>

#include "model/game.hpp"

namespace hbx {

// Gives a line per game, with what it was checked against.
std::string games_table();
// Describes a game's buttons, arena, tiles, fields, events, test points and boxes.
std::string game_sheet(const Game& game);
// Gives a game's buttons and poses as one line of JSON.
std::string game_json(const Game& game);

}  // namespace hbx
