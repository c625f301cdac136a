// Which game a movie is of, and what a movie should say of its game.
#pragma once

#include "model/game.hpp"
#include "traces/movies/formats.hpp"

namespace hbx {

// By the ROM's digest, or else by its name and console. Null if neither is known.
const Game* game_of(const Movie& movie);

// Reads the movie, and fills in its game if that is known.
Movie read_known_movie(const std::string& path);

MovieLabel label_of(const Movie& movie);

}  // namespace hbx
