// The builders of random stages. They know a game only by its arena.
#pragma once

#include <string_view>

#include "model/case.hpp"
#include "model/random.hpp"

namespace hbx {

inline bool on_one_screen(const Arena& arena) { return arena.rows * arena.tile <= 256; }

// Plain tiles: rough ground, open plains, ledges or rubble.
Stage build_landscape(const Arena& arena, Random& random);
// The cells within the arena's margins.
Box playable_cells(const Arena& arena, const Stage& stage);

// Adds tiles of these kinds, each where it makes sense and now and then where it does not.
void add_terrain(const Game& game, std::string_view kinds, Stage& stage, Random& random);

// Rebuilds the stage from height-map tiles: joined slopes, quarter pipes, round rooms, scattered shapes.
void add_curves(const Arena& arena, Stage& stage, Random& random);
// Puts one height-map tile, of any sort, in a cell.
void add_odd_shape(Stage& stage, int column, int row, Random& random);

// The symbols of kinds of tile that may stand together on one stage.
std::string kinds_that_mix(const Arena& arena, Random& random);

}  // namespace hbx
