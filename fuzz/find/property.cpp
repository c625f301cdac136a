#include "fuzz/find/property.hpp"

#include <algorithm>
#include <array>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr int escape_frames = 240;
constexpr int tap_frames = 12;

// A way of trying to get out: a direction is held, and a button is pressed and let go in turn.
struct Escape {
  Pad held;
  Pad tapped;

  Pad at(int frame) const { return frame / tap_frames % 2 == 0 ? held : Pad(held.bits | tapped.bits); }
};

std::vector<Escape> escapes_of(const Game& game) {
  constexpr int directions = Pad::up | Pad::down | Pad::left | Pad::right;
  std::vector<Escape> escapes;
  for (int held = 0; held <= directions; ++held) {
    if (Pad(held).opposing() || !game.buttons.all(held)) continue;
    escapes.push_back({held, 0});
    for (int button = directions + 1; button <= game.buttons.bits; button <<= 1) {
      if (game.buttons.any(button)) escapes.push_back({held, button});
    }
  }
  return escapes;
}

std::string barrier_name(Barrier barrier) {
  return std::array{"wall", "floor", "ceiling", "corner", "block"}.at(static_cast<std::size_t>(barrier));
}

// The sweep of the source's path, up to its first clip if `to_clip`. Nothing if the run is over before.
std::optional<Sweep> sweep_on(Source& source, const Case& setup, bool to_clip) {
  const Frames frames = source.play(setup);
  if (!frames.channel("x") || !frames.channel("y"))
    throw Error(source.info().name + " does not give x and y, so its path cannot be followed");
  Playback model(setup);
  Sweep sweep(*setup.game);
  for (std::size_t row = 0; row <= setup.inputs.size() && !(to_clip && sweep.clipped()); ++row) {
    if (row > 0) model.step(setup.inputs[row - 1]);
    const double x = frames.figure(row, "x");
    const double y = frames.figure(row, "y");
    if (!setup.game->inside(model.stage(), x, y)) return std::nullopt;
    sweep.follow(model.stage(), model.pose(), x, y);
  }
  return sweep;
}

}  // namespace

Property property_named(std::string_view name) {
  if (name == "clip") return Property::clip;
  if (name == "stuck") return Property::stuck;
  throw Error("unknown property " + in_quotes(name) + ": write clip or stuck");
}

std::string name_of(Property property) { return property == Property::clip ? "clip" : "stuck"; }

std::optional<Property> property_of(const Trace& trace) {
  const std::string_view name = trace.note("property");
  return name.empty() ? std::nullopt : std::optional(property_named(name));
}

Watched::Watched(const Case& from) : player_(from), sweep_(*from.game), over_(!player_.inside()) {
  sweep_.follow(player_.stage(), player_.pose(), player_.x(), player_.y());
}

RuleSet Watched::step(Pad pad) {
  const RuleSet fired = player_.step(pad);
  ++frame_;
  over_ = over_ || !player_.end().empty() || !player_.inside();
  if (!over_) sweep_.follow(player_.stage(), player_.pose(), player_.x(), player_.y(), fired);
  return fired;
}

std::optional<Sighting> Watched::sighting(Property property) const {
  if (over_) return std::nullopt;
  if (property == Property::clip) {
    if (!sweep_.clipped()) return std::nullopt;
    return Sighting{barrier_name(sweep_.way_out()) + "-clip", sweep_.rules(), frame_};
  }
  if (sweep_.buried_frames() == 0 || sweep_.buried_frames() % stuck_frames != 0 || !held())
    return std::nullopt;
  return Sighting{"stuck-in-" + barrier_name(sweep_.way_in()), sweep_.rules(), frame_};
}

bool Watched::held() const {
  return std::ranges::all_of(escapes_of(player_.game()), [&](const Escape& escape) {
    Watched trial = *this;
    for (int frame = 0; frame < escape_frames; ++frame) {
      trial.step(escape.at(frame));
      if (trial.over_ || trial.sweep_.buried_frames() == 0) return false;
    }
    return true;
  });
}

std::optional<Sighting> sight(Property property, const Case& setup) {
  Watched run(setup);
  for (auto pad = setup.inputs.begin(); pad != setup.inputs.end() && !run.over(); ++pad) {
    run.step(*pad);
    if (std::optional<Sighting> seen = run.sighting(property)) return seen;
  }
  return std::nullopt;
}

bool shows(Property property, const Case& setup, Source& source) {
  if (property == Property::clip) {
    const std::optional<Sweep> sweep = sweep_on(source, setup, true);
    return sweep && sweep->clipped();
  }
  return std::ranges::all_of(escapes_of(*setup.game), [&](const Escape& escape) {
    Case trial = setup;
    for (int frame = 0; frame < escape_frames; ++frame) trial.inputs.push_back(escape.at(frame));
    const std::optional<Sweep> sweep = sweep_on(source, trial, false);
    return sweep && sweep->buried_frames() >= stuck_frames + escape_frames;
  });
}

}  // namespace hbx
