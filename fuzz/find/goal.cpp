#include "fuzz/find/goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/error.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

using Relation = Condition::Relation;

// These are in the order of Relation, in which no sign comes after one that it begins with.
constexpr std::array<std::string_view, 6> relation_signs{"<=", ">=", "==", "!=", "<", ">"};

Condition parse_condition(const Game& game, std::string_view text) {
  const std::size_t sign_begins = std::min(text.find_first_of("<>=!"), text.size());
  const std::size_t sign_ends = std::min(text.find_first_not_of("<>=!", sign_begins), text.size());
  const std::string_view sign = text.substr(sign_begins, sign_ends - sign_begins);
  const auto* const known = std::ranges::find(relation_signs, sign == "=" ? "==" : sign);
  const std::optional<double> figure = parse_number(trimmed(text.substr(sign_ends)));
  if (known == relation_signs.end() || !figure) {
    throw Error(fmt::format(
        "{} in the goal is no comparison: write a field, one of < <= == != >= >, and a number, and put the "
        "whole goal in quotes, as in 'x>=2700,y<100'",
        in_quotes(trimmed(text))));
  }
  const std::string name = lower_case(trimmed(text.substr(0, sign_begins)));
  const Field* field = game.field(name);
  if (field == nullptr) {
    throw Error(fmt::format("the goal names {}, which is no field of {}; it has {}", in_quotes(name), game.id,
                            joined(channels_of(game, Detail::whole_state))));
  }
  return {field, static_cast<Relation>(known - relation_signs.begin()),
          field->storage == Field::Storage::f32 ? to_float32(*figure) : *figure};
}

}  // namespace

bool Condition::holds(double value) const {
  switch (relation) {
    case Relation::at_most: return value <= figure;
    case Relation::at_least: return value >= figure;
    case Relation::equal: return value == figure;
    case Relation::unequal: return value < figure || value > figure;
    case Relation::less: return value < figure;
    case Relation::greater: return value > figure;
  }
  return false;
}

Goal::Goal(const Game& game, std::string_view text) {
  for (const std::string_view part : words_of(text, ",")) {
    if (!trimmed(part).empty()) conditions_.push_back(parse_condition(game, part));
  }
  if (conditions_.empty()) throw Error("the goal is empty: write comparisons, such as 'x>=2700,y<100'");
  std::ranges::sort(conditions_, {}, [](const Condition& condition) {
    return std::tuple(condition.field, condition.relation, condition.figure);
  });
  for (const Condition& condition : conditions_) {
    const auto [low, high] = interval_of(*condition.field);
    if (low > high)
      throw Error(fmt::format("no value of {} meets the goal {}", condition.field->name, in_quotes(text)));
  }
}

Interval Goal::interval_of(const Field& field) const {
  const bool counts_steps = field.storage != Field::Storage::derived && !field.floating();
  Interval allowed{-HUGE_VAL, HUGE_VAL};
  for (const Condition& condition : conditions_) {
    if (condition.field != &field) continue;
    const double figure = condition.figure;
    const bool included = condition.holds(figure);
    if (!condition.holds(-HUGE_VAL))
      allowed.low = std::max(allowed.low, included ? figure : std::nextafter(figure, HUGE_VAL));
    if (!condition.holds(HUGE_VAL))
      allowed.high = std::min(allowed.high, included ? figure : std::nextafter(figure, -HUGE_VAL));
  }
  if (!counts_steps) return allowed;
  return {std::ceil(allowed.low / field.step) * field.step,
          std::floor(allowed.high / field.step) * field.step};
}

std::string Goal::text() const {
  std::vector<std::string> parts;
  parts.reserve(conditions_.size());
  for (const auto& [field, relation, figure] : conditions_) {
    parts.push_back(
        fmt::format("{}{}{}", field->name, relation_signs.at(static_cast<std::size_t>(relation)), figure));
  }
  return joined(parts, ",");
}

bool Goal::holds(const AnyState& state) const {
  return std::ranges::all_of(
      conditions_, [&](const Condition& condition) { return condition.holds(condition.field->get(state)); });
}

bool Goal::holds(const Frames& frames, std::size_t row, const AnyState& otherwise) const {
  return std::ranges::all_of(conditions_, [&](const Condition& condition) {
    const double given = frames.figure(row, condition.field->name);
    return condition.holds(is_recorded(given) ? given : condition.field->get(otherwise));
  });
}

}  // namespace hbx
