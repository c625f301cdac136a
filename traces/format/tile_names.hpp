// How a trace spells tiles. A tile is one character, and a numbered shape is two different ones. In a stage
// that has such shapes every tile takes two characters, so the others are doubled.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "model/stage.hpp"

namespace hbx {

inline bool has_numbered_shapes(const Stage& stage) {
  return std::ranges::any_of(stage.shapes(),
                             [](const Shape& shape) { return shape.symbol >= Stage::first_numbered_shape; });
}

inline void append_name(std::string& text, Tile tile, bool wide) {
  if (tile < Stage::first_numbered_shape) {
    text.append(wide ? 2 : 1, static_cast<char>(tile));
    return;
  }
  const std::string_view symbols = Stage::shape_symbols();
  const std::size_t number = tile - Stage::first_numbered_shape;
  const std::size_t first = number / (symbols.size() - 1);
  const std::size_t second = number % (symbols.size() - 1);
  text += symbols[first];
  text += symbols[second < first ? second : second + 1];
}

inline std::string name_of(Tile tile, bool wide = false) {
  std::string name;
  append_name(name, tile, wide);
  return name;
}

// `name` is one or two characters. The result is 0 if they can name no tile.
inline Tile tile_named(std::string_view name) {
  if (name.front() == name.back())
    return static_cast<Tile>(std::max<int>(static_cast<signed char>(name[0]), 0));
  const std::string_view symbols = Stage::shape_symbols();
  const std::size_t first = symbols.find(name[0]);
  const std::size_t second = symbols.find(name[1]);
  if (first == std::string_view::npos || second == std::string_view::npos) return 0;
  return static_cast<Tile>(Stage::first_numbered_shape + first * (symbols.size() - 1) +
                           (second < first ? second : second - 1));
}

}  // namespace hbx
