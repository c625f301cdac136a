// One frame of the projectile: the buttons steer it, and the query says how far it gets.
#include <algorithm>

#include "model/games/fighters/state.hpp"

namespace hbx::fighters {
namespace {

// 1, -1, or 0 if neither or both of the buttons are held.
int lever(Tick& tick, int more, Rule on_more, int less, Rule on_less) {
  if (tick.pad.any(more) == tick.pad.any(less)) return 0;
  tick.note(tick.pad.any(more) ? on_more : on_less);
  return tick.pad.any(more) ? 1 : -1;
}

void steer(State& s, Tick& tick) {
  const int heading = s.heading + lever(tick, Pad::right, Rule::turn_right, Pad::left, Rule::turn_left);
  const int pitch = s.pitch + lever(tick, Pad::up, Rule::climb, Pad::down, Rule::dive);
  const int speed = s.speed + thrust * lever(tick, Pad::a, Rule::faster, Pad::b, Rule::slower);
  s.heading = static_cast<i16>(wrapped(heading));
  s.pitch = static_cast<i16>(std::clamp(pitch, -quarter_turn, quarter_turn));
  s.speed = static_cast<i16>(std::clamp(speed, 0, top_speed));
  if (s.pitch != pitch) tick.note(Rule::pitch_limit);
}

Segment path_of(const State& s) {
  const Vector move = turned(turned({s.speed, 0, 0}, 0, 2, s.pitch), 0, 1, s.heading);
  constexpr i64 scale = radius * radius;
  return {{s.x, s.y, s.z}, {s.x + move[0] / scale, s.y + move[1] / scale, s.z + move[2] / scale}};
}

i32 figure_of(const std::optional<Hit>& hit) {
  return hit ? static_cast<i32>(hit->at.part * share_steps / hit->at.whole) : -1;
}

void report(State& s, const Slots& slots, Tick& tick) {
  s.hit = static_cast<u16>(slots.answer(tick));
  const Hit block = slots.block.value_or(Hit{});
  s.block = block.surface;
  s.block_box = static_cast<u8>(block.box);
  s.block_at = figure_of(slots.block);
  const Hit object = slots.object.value_or(Hit{});
  s.object = static_cast<u8>(object.object);
  s.object_box = static_cast<u8>(object.box);
  s.object_at = figure_of(slots.object);
}

bool in_airspace(const Stage& stage, const Vector& place) {
  return stage.area().overlaps({static_cast<int>(place[0]), static_cast<int>(place[1]), 1, 1}) &&
         place[2] >= lowest_z && place[2] <= highest_z;
}

struct Physics {
  using State = fighters::State;

  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }

  void step(State& s, Tick& tick) const {
    steer(s, tick);
    const Segment path = path_of(s);
    const Slots slots = sweep({path, s.flags, s.target, s.self, s.side}, tick);
    report(s, slots, tick);
    if (slots.block || !in_airspace(tick.stage, path.to)) {
      tick.note(slots.block ? Rule::rebound_blocked : Rule::rebound_edge);
      s.heading = static_cast<i16>(wrapped(s.heading + full_turn / 2));
      s.pitch = static_cast<i16>(-s.pitch);
      return;
    }
    s.x = static_cast<i32>(path.to[0]);
    s.y = static_cast<i32>(path.to[1]);
    s.z = static_cast<i16>(path.to[2]);
  }

  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::fighters
