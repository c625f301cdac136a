#include "fuzz/campaign/causes.hpp"

#include <algorithm>
#include <map>

#include "fuzz/generate/generator.hpp"
#include "model/playback.hpp"

namespace hbx {
namespace {

using RuleCounts = std::map<std::string, std::uint64_t>;

RuleCounts& ordinary_play(const Game& game) {
  constexpr int cases = 400;
  constexpr std::size_t frames = 300;
  static std::map<std::string, RuleCounts> by_game;
  const auto [known, is_new] = by_game.try_emplace(game.id);
  if (!is_new) return known->second;
  const Generator generator(game, {});
  std::array<std::uint64_t, RuleSet::capacity> counts{};
  Random random(0);
  for (int n = 0; n < cases; ++n) {
    const Case setup = generator.invent(random, frames);
    Playback player(setup);
    for (const Pad pad : setup.inputs) {
      player.step(pad).for_each([&](int id) { ++counts.at(static_cast<std::size_t>(id)); });
    }
  }
  for (const RuleName& rule : game.rules)
    known->second[folded_name(rule.name)] += counts.at(static_cast<std::size_t>(rule.id));
  return known->second;
}

}  // namespace

std::string folded_name(const std::string& rule) {
  return rule.ends_with("-left") || rule.ends_with("-right") ? rule.substr(0, rule.rfind('-')) : rule;
}

RuleNames folded_names(const Game& game, const RuleSet& fired) {
  RuleNames names = game.names_of(fired);
  std::ranges::transform(names, names.begin(), folded_name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

RuleSet rules_named(const Game& game, const std::string& folded) {
  RuleSet rules;
  for (const RuleName& rule : game.rules) {
    if (rule.name.starts_with(folded) && folded_name(rule.name) == folded) rules.add(rule.id);
  }
  return rules;
}

std::string telling_rule(const RuleNames& suspects, const std::vector<const Game*>& games) {
  if (suspects.empty()) return "no-rule";
  return std::ranges::min(suspects, {}, [&](const std::string& rule) {
    std::uint64_t frames = 0;
    for (const Game* game : games) frames += ordinary_play(*game)[rule];
    return frames;
  });
}

}  // namespace hbx
