// The collision tests of OpenSNES, a library for SNES homebrew (github.com/k0b3n4irb/opensnes at ae31ee4).
// Coordinates are 16 bits wide and wrap.
#pragma once

#include <optional>

#include "model/fixed.hpp"
#include "model/stage.hpp"

namespace hbx::opensnes {

// The pixels from `begin` up to, but without, `end`, along one axis.
struct Span {
  i16 begin;
  i16 end;

  constexpr Span(int from, int size) : begin(static_cast<i16>(from)), end(static_cast<i16>(from + size)) {}
  constexpr bool holds(int at) const { return begin <= at && at < end; }
  constexpr bool overlaps(const Span& other) const { return begin < other.end && other.begin < end; }
  // The shorter move that takes this span out of the other. A tie goes toward lower figures.
  constexpr int way_out(const Span& other) const {
    const auto onward = static_cast<i16>(other.end - begin);
    const auto back = static_cast<i16>(end - other.begin);
    return onward < back ? onward : static_cast<i16>(-back);
  }
};

constexpr Span across(const Box& box) { return {box.x, box.width}; }
constexpr Span down(const Box& box) { return {box.y, box.height}; }

// collideRect. Edges that only meet do not collide; a box of no size does, strictly inside the other.
constexpr bool boxes_collide(const Box& a, const Box& b) {
  return across(a).overlaps(across(b)) && down(a).overlaps(down(b));
}

// collidePoint.
constexpr bool point_in_box(int x, int y, const Box& box) {
  return across(box).holds(x) && down(box).holds(y);
}

struct Push {
  int dx = 0;
  int dy = 0;

  constexpr bool operator==(const Push&) const = default;
};

// collideRectEx. Adding either part to a's position takes it out of b.
constexpr std::optional<Push> push_out(const Box& a, const Box& b) {
  if (!boxes_collide(a, b)) return std::nullopt;
  return Push{across(a).way_out(across(b)), down(a).way_out(down(b))};
}

// collideTile, or with a tile size collideTileEx, where a size other than 16 or 32 means 8. (x, y) is
// measured from the map's top left corner. It is solid left of, above and right of the map. Below it the
// library reads past its array; here it is empty.
inline Tile tile_at(const Stage& map, int x, int y, int tile_size = 8) {
  const int shift = tile_size == 32 ? 5 : tile_size == 16 ? 4 : 3;
  if (x < 0 || y < 0 || x >> shift >= map.columns()) return Stage::solid;
  return map.cell(x >> shift, y >> shift);
}

// collideRectTile, whose tiles are always 8 px. Only the corners count, so a box of 10 px or more can
// straddle a tile.
inline bool corners_meet_tiles(const Stage& map, const Box& box) {
  const auto meets = [&](int dx, int dy) {
    return tile_at(map, static_cast<i16>(box.x + dx), static_cast<i16>(box.y + dy)) != Stage::empty;
  };
  return meets(0, 0) || meets(box.width - 1, 0) || meets(0, box.height - 1) ||
         meets(box.width - 1, box.height - 1);
}

}  // namespace hbx::opensnes
