#include "fuzz/search/rarity.hpp"

#include <algorithm>

#include "fuzz/generate/generator.hpp"
#include "model/playback.hpp"

namespace hbx {

std::string folded_name(const std::string& rule) {
  return rule.ends_with("-left") || rule.ends_with("-right") ? rule.substr(0, rule.rfind('-')) : rule;
}

std::vector<std::string> folded_names(const Game& game, const RuleSet& fired) {
  std::vector<std::string> names = game.names_of(fired);
  std::ranges::transform(names, names.begin(), folded_name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

void Rarity::sample(const Game& game, int cases) {
  const Generator generator(game, {});
  std::array<std::uint64_t, RuleSet::capacity> counts{};
  Random random(0);
  for (int n = 0; n < cases; ++n) {
    const Case setup = generator.invent(random, 300);
    Playback player(setup);
    for (const Pad pad : setup.inputs) {
      player.step(pad).for_each([&](int id) { ++counts.at(static_cast<std::size_t>(id)); });
    }
  }
  for (const RuleName& rule : game.rules)
    counts_[folded_name(rule.name)] += counts.at(static_cast<std::size_t>(rule.id));
}

std::string Rarity::rarest(const std::vector<std::string>& rules) const {
  return std::ranges::min(rules, {}, [&](const std::string& rule) { return counts_.at(rule); });
}

}  // namespace hbx
