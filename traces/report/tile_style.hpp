// A tile's style says how it is drawn. It follows from what the game declares of the tile, so a new kind
// needs nothing here.
#pragma once

#include <string>

#include "model/game.hpp"

namespace hbx {

struct TileStyle {
  static constexpr int size = 16;  // Outlines are drawn in a square of this size, whatever the tile's size.

  std::string name;
  std::string_view colour;  // "#rrggbb"
  std::string outline{};    // an SVG path; empty for the whole square
  bool faint = false;       // The player can pass through it.
  bool lettered = false;    // Its symbol is drawn on it, since its outline is like another's.
};

// `symbol` must not be Stage::empty.
TileStyle style_of(const Game& game, const Stage& stage, Tile symbol);

// The second layer is drawn over the first in one colour, where the two differ.
TileStyle second_layer_style_of(const Game& game, const Stage& stage, Tile symbol);

}  // namespace hbx
