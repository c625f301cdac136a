// Makes the most of a novel frame. Other buttons, tiles and objects are tried on that frame alone, which
// costs far less than a case, and only what turns out new there becomes one.
#pragma once

#include <span>
#include <vector>

#include "fuzz/generate/generator.hpp"
#include "fuzz/search/novelty.hpp"

namespace hbx {

// Gives the cases worth exploring next, from one case and its scores.
std::vector<Case> follow_up(const Case& setup, std::span<const u32> scores, const Generator& generator,
                            Novelty& novelty, Random& random);

}  // namespace hbx
