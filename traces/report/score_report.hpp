// A score as text and as JSON. docs/moves.md lists the keys.
#pragma once

#include <string>
#include <vector>

#include "traces/diff/score.hpp"
#include "traces/report/baseline.hpp"

namespace hbx::movement {

// It fits one screen, and shows only what differs.
std::string score_text(const Score& score, const Style& style);
Json score_json(const Score& score);
// The error and each move are what `--baseline` holds a score to.
std::vector<Mark> score_marks(const Json& score);

// These give "3.14 px", "height 66 px, yours 73.7" and "rise: vy gains 0.125 a frame, yours 0.3".
std::string error_text(double error);
std::string difference_text(const FigurePair& figure);
std::string change_text(const RuleChange& change);
// The changes that differ, with one line standing for a rule's left and right, or for its like situations.
std::vector<RuleChange> changes_to_show(const Score& score);

}  // namespace hbx::movement
