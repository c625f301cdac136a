// Estimates the frames from a state to the goal. The estimate orders the search; it is not a bound.
#pragma once

#include <vector>

#include "fuzz/find/route/distance_field.hpp"

namespace hbx {

class Estimator {
 public:
  Estimator(const Case& start, const Goal& goal, const Restrictions& restrictions);

  const Mobility& mobility() const { return mobility_; }

  // The player is at (x, y), and the last frame has moved him `dx` to the right.
  float frames_left(const AnyState& state, double x, double y, double dx, float speed_weight = 1) const;

 private:
  // What the goal asks of a field other than x and y.
  struct Demand {
    const Field* field;
    Interval wanted;
    double rate;
  };

  float travel_frames(float distance, float speed) const;

  Mobility mobility_;
  DistanceField distances_;
  std::vector<Demand> demands_;
};

}  // namespace hbx
