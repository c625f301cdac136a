#include "search.hpp"

#include <map>
#include <tuple>

namespace {

constexpr int most_frames = 300;

}  // namespace

std::optional<Route> find_route(const hbx::Case& start, double goal_x) {
  // The beam keeps the route that has got furthest for each height, vertical speed and pad.
  using Beam = std::map<std::tuple<int, int, int>, Route>;
  Beam beam{{{}, {hbx::Playback(start), {}}}};
  for (int frame = 0; frame < most_frames; ++frame) {
    Beam next;
    for (const auto& [ignored, from] : beam) {
      for (const hbx::Pad pad : {hbx::Pad::of("RB"), hbx::Pad::of("RBA")}) {
        Route route = from;  // a snapshot
        route.end.step(pad);
        route.inputs.push_back(pad);
        if (!route.end.inside() || !route.end.end().empty()) continue;
        if (route.end.x() >= goal_x) return route;
        const std::tuple key{hbx::pixel(route.end.y()), hbx::pixel(route.end.get("vy")), int{pad.bits}};
        Route& best = next.try_emplace(key, route).first->second;
        if (route.end.x() > best.end.x()) best = route;
      }
    }
    beam = std::move(next);
  }
  return std::nullopt;
}
