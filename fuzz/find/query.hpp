// All that `hbx fuzz --find` is asked: what to look for, from where, and within which restrictions.
#pragma once

#include <optional>
#include <string>

#include "fuzz/find/property.hpp"
#include "fuzz/find/restrictions.hpp"
#include "fuzz/find/start_point.hpp"

namespace hbx {

struct Query {
  // In a real level, nearly every wall can be gone round somewhere. Only a way this short, in px, undoes a
  // clip.
  static constexpr int short_way = 128;

  Property property;
  Restrictions restrictions{};
  std::optional<StartPoint> start{};  // Without one, the search generates its stages.

  // Starts from a frame of a trace. Set the goal and the restrictions first. Throws Error if they rule it
  // out.
  void start_from(StartPoint point);

  // Gives a text that differs between any two queries whose findings must be kept apart.
  std::string name() const;
  // These record the query in a finding.
  Notes notes() const;
};

}  // namespace hbx
