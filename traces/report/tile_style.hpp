// How a tile is drawn. It follows from what the game declares of the tile, so a new kind needs nothing here.
#pragma once

#include <string>

#include "model/game.hpp"

namespace hbx {

struct TileStyle {
  static constexpr int size = 16;  // an outline is in a square of this edge, whatever the tile's

  std::string name;
  std::string_view colour;  // "#rrggbb"
  std::string outline{};    // an SVG path; empty for the whole square
  bool faint = false;       // he can pass through it
  bool lettered = false;    // its outline does not tell it from others, so it bears its symbol
};

// `symbol` is not Stage::empty.
TileStyle style_of(const Game& game, const Stage& stage, Tile symbol);

// The second layer is drawn over the first in one colour, where the two differ.
TileStyle second_layer_style_of(const Game& game, const Stage& stage, Tile symbol);

}  // namespace hbx
