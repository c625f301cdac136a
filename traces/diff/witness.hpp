// Counts the real frames that bear out each of a model's rules.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "traces/diff/comparison.hpp"
#include "traces/format/reader.hpp"

namespace hbx {

struct Witnesses {
  std::array<std::uint64_t, RuleSet::capacity> frames{};  // by rule id

  // A frame witnesses the rules that the model fires on it, if it gives the position and the model has
  // matched up to and on it. Returns the comparison with the model, or nothing for a trace that is no
  // recording. A trace that leaves any doubt witnesses nothing.
  std::optional<Comparison> add(TraceReader& trace);

  std::uint64_t of(const RuleName& rule) const { return frames.at(static_cast<std::size_t>(rule.id)); }
};

}  // namespace hbx
