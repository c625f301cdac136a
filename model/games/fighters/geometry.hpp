// Exact geometry for the swept query. The arithmetic is hbx's own, and is not checked against the game.
#pragma once

#include <array>
#include <cstdint>

namespace hbx::fighters {

using i64 = std::int64_t;
using Vector = std::array<i64, 3>;  // x and y on the map, and z upward

// A place along a segment, as a fraction of its length. `whole` is positive.
struct Share {
  i64 part = 0;
  i64 whole = 1;

  constexpr bool operator<(const Share& other) const {
    return static_cast<__int128>(part) * other.whole < static_cast<__int128>(other.part) * whole;
  }
};

struct Segment {
  Vector from;
  Vector to;

  constexpr i64 run(std::size_t axis) const { return to[axis] - from[axis]; }
};

// An angle is one of the 36 whole points on a circle of radius 65, so a turn keeps lengths exactly.
constexpr i64 radius = 65;
constexpr int quarter_turn = 9;
constexpr int full_turn = 4 * quarter_turn;

constexpr int wrapped(int angle) { return (angle % full_turn + full_turn) % full_turn; }

// Times `radius`.
constexpr i64 sine(int angle) {
  constexpr std::array<i64, quarter_turn + 1> rising{0, 16, 25, 33, 39, 52, 56, 60, 63, 65};
  const int step = wrapped(angle) % (2 * quarter_turn);
  const i64 size = rising[static_cast<std::size_t>(step <= quarter_turn ? step : 2 * quarter_turn - step)];
  return wrapped(angle) == step ? size : -size;
}
constexpr i64 cosine(int angle) { return sine(angle + quarter_turn); }

// Turns the axis `first` toward the axis `second`, and multiplies the whole vector by `radius`.
constexpr Vector turned(const Vector& vector, std::size_t first, std::size_t second, int angle) {
  Vector result{vector[0] * radius, vector[1] * radius, vector[2] * radius};
  result[first] = vector[first] * cosine(angle) - vector[second] * sine(angle);
  result[second] = vector[first] * sine(angle) + vector[second] * cosine(angle);
  return result;
}

}  // namespace hbx::fighters
