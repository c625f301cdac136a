// The built-in games.
#pragma once

#include <span>
#include <string_view>

#include "model/game.hpp"

namespace hbx {

namespace games {
#define HBX_GAME(name) Game name();
#include "model/games.inc"
#undef HBX_GAME
}  // namespace games

std::span<const Game> all_games();

// Throws Error, naming the known games, if there is none with this id.
const Game& game_named(std::string_view id);

}  // namespace hbx
