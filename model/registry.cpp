#include "model/registry.hpp"

#include <string>
#include <vector>

#include "model/error.hpp"

namespace hbx {

std::span<const Game> all_games() {
  static const std::vector<Game> all = [] {
    std::vector<Game> list;
#define HBX_GAME(name) list.push_back(games::name());
#include "model/games.inc"
#undef HBX_GAME
    return list;
  }();
  return all;
}

const Game& game_named(std::string_view id) {
  for (const Game& game : all_games()) {
    if (game.id == id) return game;
  }
  std::string known;
  for (const Game& game : all_games()) known += (known.empty() ? "" : ", ") + game.id;
  throw Error("unknown game '" + std::string(id) + "'; hbx has " + known);
}

}  // namespace hbx
