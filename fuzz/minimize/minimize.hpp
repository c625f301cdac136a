// Shrinks a case while it still fails. Reduction is a predicate and a total order; the passes only propose.
#pragma once

#include <compare>
#include <functional>
#include <optional>

#include "model/case.hpp"

namespace hbx {

// If the case fails in the way that matters, a predicate gives the frame on which it does. Later inputs are
// then dropped.
using Predicate = std::function<std::optional<std::size_t>(const Case&)>;
// When this says so, the minimiser returns the best case that it has.
using ShouldStop = std::function<bool()>;

// Of two cases, the one that is smaller in the first member that differs is the simpler.
struct Size {
  std::size_t events = 0;
  std::size_t settings = 0;  // of the start, beyond the position
  std::size_t frames = 0;
  std::size_t buttons = 0;
  std::size_t layers = 0;
  std::size_t special_tiles = 0;
  std::size_t tiles = 0;
  std::size_t objects = 0;  // and zones
  std::size_t cells = 0;
  std::size_t fractions = 0;  // among the start's figures
  std::size_t player = 0;

  bool injected() const { return settings > 0; }
  auto operator<=>(const Size&) const = default;
};

Size size_of(const Case& setup);

// `setup` must fail. The result is one from which no single frame, button, tile, object, edge row or column
// can be taken, unless it is left with more than 256 frames or tiles. A case that begins on a floor, fits the
// arena and stays within it goes on doing so. The result depends only on the case and the predicate.
Case minimize(Case setup, const Predicate& fails, const ShouldStop& should_stop = {});
// This takes out frames and buttons alone. The stage and the start stay as they are.
Case minimize_script(Case setup, const Predicate& fails, const ShouldStop& should_stop = {});

}  // namespace hbx
