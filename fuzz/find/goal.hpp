// The goal of a route: comparisons on a game's fields, all of which must hold on one frame.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "traces/format/trace.hpp"

namespace hbx {

// One comparison, such as x>=2700.
struct Condition {
  enum class Relation : u8 { at_most, at_least, equal, unequal, less, greater };

  const Field* field;
  Relation relation;
  double figure;

  bool holds(double value) const;
};

// The figures from `low` to `high`, both included.
struct Interval {
  double low;
  double high;

  double distance_to(double value) const { return std::max({low - value, value - high, 0.0}); }
};

class Goal {
 public:
  // Reads a list such as "x>=2700,y<100". Throws Error if it is malformed or can never hold.
  Goal(const Game& game, std::string_view text);

  const std::vector<Condition>& conditions() const { return conditions_; }
  // The smallest interval that holds every figure which the goal allows for the field.
  Interval interval_of(const Field& field) const;
  // The same for all spellings of one goal.
  std::string text() const;

  bool holds(const AnyState& state) const;
  // A field that the row does not give is taken from `otherwise`.
  bool holds(const Frames& frames, std::size_t row, const AnyState& otherwise) const;

 private:
  std::vector<Condition> conditions_;
};

}  // namespace hbx
