// Plays blind cases on the model alone, and picks frames from them so that every rule gets about as many,
// however rare it is. A frame costs a tenth of what the scout's does, so this is the quickest way to rare
// rules.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "model/playback.hpp"

namespace hbx {

class RuleSampler {
 public:
  struct Sample {
    std::shared_ptr<const Case> setup;
    std::vector<std::size_t> inputs{};  // the places of the inputs whose frames were picked
    bool has_new_rule = false;          // whether a rule was picked for the first time
  };

  // The picked frames are at least `spacing` apart.
  Sample next(Case setup, std::size_t spacing);

 private:
  std::uint64_t frames_ = 0;
  std::array<std::uint64_t, RuleSet::capacity> picks_{};  // by rule
};

}  // namespace hbx
