// Open spaces: the parts into which solid tiles and a stage's edges divide it.
#pragma once

#include <optional>

#include "model/game.hpp"

namespace hbx {

struct Pixel {
  int x = 0;
  int y = 0;

  bool operator==(const Pixel&) const = default;
};

// How a way may go on from a pixel: to those that share a side with it, or also to those that share a corner.
enum class Steps : u8 { straight, diagonal };

// Whether both pixels are open and in the stage, and no way of open pixels within the stage joins them. If
// there is a `detour`, a way counts only if it keeps to the tiles within that many px of the box that the two
// pixels span.
bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps,
                  std::optional<int> detour = {});

}  // namespace hbx
