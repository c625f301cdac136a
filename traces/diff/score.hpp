// How far a source that is only roughly right is from its reference, and in what.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "traces/diff/moves.hpp"
#include "traces/diff/rule_changes.hpp"

namespace hbx::movement {

struct FigurePair {
  std::string name;
  Unit unit;
  std::optional<double> expected;
  std::optional<double> actual;

  // This is 0 for the same figure, and 1 at most, as for a thing that only one side does.
  double gap() const;
};

struct MoveScore {
  std::string name;
  std::vector<FigurePair> figures;
  double error;  // This is the mean distance between the paths over the move's cases, in px.
  Run expected;  // These two are of the case on which that distance is greatest.
  Run actual;

  double gap() const;
};

struct Score {
  const Track* track;
  std::string reference;  // These are the sources' names.
  std::string subject;
  double error = 0;  // This is the mean of the moves' errors.
  std::size_t cases = 0;
  std::vector<MoveScore> moves{};  // The worst comes first. Those with no figures are of free play.
  std::vector<RuleChange> rules{};
};

// The suite is every case that measuring the reference plays, some fixed free play, and `terrain`. So it does
// not depend on the subject, and a subject with no error has the same moves. Throws Error if a source fails.
Score score(const Track& track, Source& reference, Source& subject, const std::vector<Case>& terrain);

}  // namespace hbx::movement
