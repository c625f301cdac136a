// Shrinks a case while it still fails. Reduction is a predicate and a total order; the passes only propose.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "model/case.hpp"

namespace hbx {

// If the case fails in the way that matters: the frame on which it does. Later inputs are then dropped.
using Failure = std::function<std::optional<std::size_t>(const Case&)>;

// Smaller is simpler: state settings beyond the position, frames, buttons, special tiles, tiles, size, and so
// on.
using Size = std::array<std::size_t, 9>;
Size size_of(const Case& setup);

// `setup` must fail. The result is one from which no single frame, button, tile, object, edge row or column
// can be taken. A case that begins on a floor, fits the arena and stays within it goes on doing so. The
// result depends only on the case and the predicate.
Case minimize(Case setup, const Failure& fails);

}  // namespace hbx
