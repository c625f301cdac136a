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

// A pixel is walled if it is solid on every collision layer.
inline bool walled(const Game& game, const Stage& stage, Pixel at) {
  return game.solid_at(stage, at.x, at.y) && (stage.layers() == 1 || game.solid_at(stage, at.x, at.y, 1));
}

// A way may go on from a pixel to those that share a side with it, or also to those that share a corner.
enum class Steps : u8 { straight, diagonal };

// Whether both pixels are open and in the stage, and no way of open pixels within the stage joins them. If
// `short_way` is given, a way counts only if it is at most that many px long, or nearly straight.
bool sealed_apart(const Game& game, const Stage& stage, Pixel from, Pixel to, Steps steps,
                  std::optional<int> short_way = {});

}  // namespace hbx
