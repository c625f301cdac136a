// A short case from rest for each of a model's rules, to be recorded on the real game.
#pragma once

#include <map>
#include <string>

#include "fuzz/generate/generator.hpp"

namespace hbx {

// By the rule's name. A rule that the search does not reach is left out.
std::map<std::string, Case> find_witnesses(const Generator& generator, std::uint64_t seed);

}  // namespace hbx
