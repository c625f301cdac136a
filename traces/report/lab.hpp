// The pages of `hbx measure` and `hbx score`. Each is one file, drawn in SVG, and whole without its script.
#pragma once

#include <span>
#include <string>

#include "traces/diff/score.hpp"

namespace hbx::movement {

// The movement lab shows each scene for every column at one scale, held on the frame that decides it.
std::string lab_page(std::span<const Measurements> columns);
// This lays the two sides' paths over each other, for each move.
std::string score_page(const Score& score);

}  // namespace hbx::movement
