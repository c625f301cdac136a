// Counts the real frames that bear out each of a model's rules.
#pragma once

#include <array>
#include <cstdint>

#include "traces/format/reader.hpp"

namespace hbx {

struct Witnesses {
  std::array<std::uint64_t, RuleSet::capacity> frames{};  // by rule id

  // A frame witnesses the rules that the model fires on it, if it has figures and the model has matched up to
  // and on it. Returns false, and counts nothing, for a trace that is no recording.
  bool add(TraceReader& trace);

  std::uint64_t of(const RuleName& rule) const { return frames.at(static_cast<std::size_t>(rule.id)); }
};

}  // namespace hbx
