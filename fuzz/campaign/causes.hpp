// Names the cause of a finding after the rule that tells most about it.
#pragma once

#include <string>
#include <vector>

#include "model/game.hpp"

namespace hbx {

// These are rules' names without -left or -right, since mirrored rules are one cause. They are in order.
using RuleNames = std::vector<std::string>;

std::string folded_name(const std::string& rule);
RuleNames folded_names(const Game& game, const RuleSet& fired);
// Gives the one rule of this name, or both of a mirrored pair.
RuleSet rules_named(const Game& game, const std::string& folded);

// Gives the suspect that fires least often in a fixed sample of ordinary play, or "no-rule" if there is none.
std::string telling_rule(const RuleNames& suspects, const std::vector<const Game*>& games);

}  // namespace hbx
