// A witness is a short case from rest that fires one of a model's rules, to be recorded on the real game.
#pragma once

#include <map>
#include <string>

#include "fuzz/generate/generator.hpp"

namespace hbx {

// Gives the witnesses by their rules' names. A rule that the search does not reach is left out.
std::map<std::string, Case> find_witnesses(const Generator& generator, std::uint64_t seed);

}  // namespace hbx
