// These functions tell which game a movie is of, and what a movie should say of its game.
#pragma once

#include "model/game.hpp"
#include "traces/machines/rom.hpp"
#include "traces/movies/formats.hpp"

namespace hbx {

// The game is told by the ROM's digest, or else by its name and console. It is null if neither is known.
const Game* game_of(const Movie& movie);

// Reads the movie, and fills in its game if that is known.
Movie read_known_movie(const std::string& path, const std::string& root = "");

MovieLabel label_of(const Movie& movie);

// Throws Error if the movie is surely of another ROM. A hack passes for any revision of its game.
void require_same_rom(const Movie& movie, const Rom& rom);

}  // namespace hbx
