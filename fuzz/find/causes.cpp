#include "fuzz/find/causes.hpp"

namespace hbx {

Causes::Causes(const Game& game) : game_(game) { rarity_.sample(game, 1000); }

std::string Causes::name(const Sighting& sighting) const {
  const std::vector<std::string> rules = folded_names(game_, sighting.rules);
  return sighting.kind + '.' + (rules.empty() ? "no-rule" : rarity_.rarest(rules));
}

}  // namespace hbx
