#pragma once

#include <optional>
#include <vector>

#include "model/playback.hpp"

struct Route {
  hbx::Playback end;
  std::vector<hbx::Pad> inputs;
};

// Inputs that take the player right as far as `goal_x`, if a beam search finds any.
std::optional<Route> find_route(const hbx::Case& start, double goal_x);
