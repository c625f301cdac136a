// A segment against objects: the broad phase, the oriented boxes and the flag word's filters.
// Not checked against the game.
#include <algorithm>
#include <span>

#include "model/games/fighters/query.hpp"

namespace hbx::fighters {
namespace {

constexpr i64 local_scale = radius * radius * radius;  // of a vector after three turns

// A box with its faces included, relative to its object's pivot and before the object is turned.
struct Bounds {
  Vector low;
  Vector high;
};

Bounds bounds_of(const Object& line, const Vector& pivot) {
  const Vector low{line.box.x - pivot[0], line.box.y - pivot[1], line.extra[key::z] - pivot[2]};
  return {low,
          {low[0] + line.box.width, low[1] + line.box.height, low[2] + std::max(line.extra[key::tall], 1)}};
}

// Where a segment in the object's frame first lies within all six planes.
std::optional<Share> clip(const Segment& local, const Bounds& bounds) {
  Share enter{0, 1};
  Share leave{1, 1};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const i64 run = local.run(axis);
    const i64 to_low = bounds.low[axis] * local_scale - local.from[axis];
    const i64 to_high = bounds.high[axis] * local_scale - local.from[axis];
    if (run == 0) {
      if (to_low > 0 || to_high < 0) return std::nullopt;
      continue;
    }
    enter = std::max(enter, run > 0 ? Share{to_low, run} : Share{-to_high, -run});
    leave = std::min(leave, run > 0 ? Share{to_high, run} : Share{-to_low, -run});
  }
  return leave < enter ? std::nullopt : std::optional(enter);
}

// An object: its own line of the stage, and the parts that follow it.
class Body {
 public:
  Body(std::span<const Object> lines, int id) : lines_(lines), id_(id) {
    const Bounds own = bounds_of(lines[0], {});
    for (std::size_t axis = 0; axis < 3; ++axis) pivot_[axis] = (own.low[axis] + own.high[axis]) >> 1;
    for (const Object& line : lines) {
      const Bounds bounds = bounds_of(line, pivot_);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        hull_.low[axis] = std::min(hull_.low[axis], bounds.low[axis]);
        hull_.high[axis] = std::max(hull_.high[axis], bounds.high[axis]);
      }
    }
  }

  int id() const { return id_; }
  int get(key::Key name) const { return lines_[0].extra[name]; }
  bool special() const { return get(key::structure) != 0 && (get(key::flags) & special_bits) != 0; }

  // The broad phase: the segment's bounds against a cube that holds the object however it is turned.
  bool near(const Segment& path) const {
    i64 reach = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) reach += std::max(-hull_.low[axis], hull_.high[axis]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [low, high] = std::minmax(path.from[axis], path.to[axis]);
      if (high < pivot_[axis] - reach || low > pivot_[axis] + reach) return false;
    }
    return true;
  }

  // The narrow phase: the hull of all its boxes, and then each of them.
  std::optional<Hit> nearest_box(const Query& query, Tick& tick) const {
    const Segment local{to_local(query.path.from), to_local(query.path.to)};
    if (!clip(local, hull_)) {
      tick.note(Rule::hull_miss);
      return std::nullopt;
    }
    std::optional<Hit> nearest;
    bool met = false;
    for (std::size_t n = 0; n < lines_.size(); ++n) {
      const auto at = clip(local, bounds_of(lines_[n], pivot_));
      met = met || at.has_value();
      if (!at || (nearest && !(*at < nearest->at))) continue;
      if ((lines_[n].extra[key::marks] & exclusion_mark) != 0) {
        const bool wanted = (query.flags & flag::marked_boxes) != 0;
        tick.note(wanted ? Rule::mark_override : Rule::mark_skip);
        if (!wanted) continue;
      }
      nearest = Hit{*at, special() ? Surface::structure : Surface::object, id_, id_ + static_cast<int>(n)};
    }
    if (!met) tick.note(Rule::between_boxes);
    return nearest;
  }

  bool upright() const {
    return wrapped(get(key::heading)) + wrapped(get(key::pitch)) + wrapped(get(key::roll)) == 0;
  }

 private:
  Vector to_local(const Vector& world) const {
    const Vector offset{world[0] - pivot_[0], world[1] - pivot_[1], world[2] - pivot_[2]};
    const Vector ahead = turned(offset, 0, 1, -get(key::heading));
    return turned(turned(ahead, 0, 2, -get(key::pitch)), 1, 2, -get(key::roll));
  }

  std::span<const Object> lines_;
  int id_;
  Vector pivot_{};
  Bounds hull_{};
};

// Whether the flag word asks for this object at all.
bool picked(const Query& query, const Body& body, Tick& tick) {
  if ((query.flags & flag::single_target) != 0) {
    tick.note(body.id() == query.target ? Rule::pick_target : Rule::skip_not_target);
    return body.id() == query.target;
  }
  if ((query.flags & flag::all_objects) != 0) {
    tick.note(Rule::pick_all);
    return true;
  }
  if ((query.flags & flag::structures) != 0 && body.get(key::structure) != 0) {
    tick.note(body.special() ? Rule::pick_structure : Rule::skip_plain_structure);
    return body.special();
  }
  tick.note(Rule::skip_unpicked);
  return false;
}

bool passes_filters(const Query& query, const Body& body, Tick& tick) {
  if ((query.flags & flag::skip_self) != 0 && body.id() == query.self) {
    tick.note(Rule::skip_self);
    return false;
  }
  if ((query.flags & flag::class_filter) != 0 && body.get(key::object_class) == filtered_class) {
    tick.note(Rule::skip_class);
    return false;
  }
  if ((query.flags & flag::same_side) == 0) return true;
  const bool same = ((body.get(key::flags) ^ query.side) & side_bit) == 0;
  const bool ignored = (query.flags & flag::ignore_side) != 0;
  tick.note(same ? Rule::side_same : ignored ? Rule::side_ignored : Rule::skip_other_side);
  return same || ignored;
}

// The filters come last, so that a filter's rule fires only for an object that is in the way.
void test_body(const Query& query, const Body& body, Slots& slots, Tick& tick) {
  if (!body.near(query.path)) return tick.note(Rule::broad_reject);
  const auto hit = body.nearest_box(query, tick);
  if (!hit || !picked(query, body, tick) || !passes_filters(query, body, tick)) return;
  tick.note(hit->at.part == 0 ? Rule::box_inside : body.upright() ? Rule::box_enter : Rule::box_turned);
  if (hit->box != hit->object) tick.note(Rule::box_part);
  slots.record(*hit, tick);
}

}  // namespace

void sweep_objects(const Query& query, Slots& slots, Tick& tick) {
  const std::span<const Object> lines = tick.stage.objects;
  for (std::size_t first = 0; first < lines.size();) {
    std::size_t count = 1;
    while (first + count < lines.size() && lines[first + count].extra[key::part] != 0) ++count;
    test_body(query, Body(lines.subspan(first, count), static_cast<int>(first) + 1), slots, tick);
    first += count;
  }
}

}  // namespace hbx::fighters
