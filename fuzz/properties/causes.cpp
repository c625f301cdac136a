#include "fuzz/properties/causes.hpp"

#include <algorithm>

#include "fuzz/generate/generator.hpp"

namespace hbx {
namespace {

std::string without_side(const std::string& rule) {
  return rule.ends_with("-left") || rule.ends_with("-right") ? rule.substr(0, rule.rfind('-')) : rule;
}

}  // namespace

Causes::Causes(const Game& game) : game_(game) {
  const Generator generator(game, {});
  std::array<std::uint64_t, RuleSet::capacity> counts{};
  Random random(0);
  for (int sample = 0; sample < 1000; ++sample) {
    const Case setup = generator.invent(random, 300);
    Playback player(setup);
    for (const Pad pad : setup.inputs)
      player.step(pad).for_each([&](int id) { ++counts.at(static_cast<std::size_t>(id)); });
  }
  for (const RuleName& rule : game.rules)
    frequencies_[without_side(rule.name)] += counts.at(static_cast<std::size_t>(rule.id));
}

std::string Causes::name(const Sighting& sighting) const {
  std::vector<std::string> rules = game_.names_of(sighting.rules);
  if (rules.empty()) return sighting.kind + ".no-rule";
  std::ranges::transform(rules, rules.begin(), without_side);
  return sighting.kind + '.' +
         std::ranges::min(rules, {}, [&](const std::string& rule) { return frequencies_.at(rule); });
}

}  // namespace hbx
