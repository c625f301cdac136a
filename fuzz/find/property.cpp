#include "fuzz/find/property.hpp"

#include <algorithm>
#include <array>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr int escape_frames = 240;
constexpr int tap_frames = 12;

// An escape is a way of trying to get out: a direction is held, and a button is pressed and let go in turn.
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

constexpr std::array<std::string_view, 3> property_names{"clip", "stuck", "route"};

// Poses and changes of tiles are taken from the model. For `stuck`, the case must end with an escape.
bool frames_show(const Property& property, const Case& setup, const Frames& frames) {
  Playback model(setup);
  Sweep sweep(*setup.game, property.short_way);
  for (std::size_t row = 0; row <= setup.inputs.size(); ++row) {
    if (row > 0) model.step(setup, row);
    const double x = frames.figure(row, "x");
    const double y = frames.figure(row, "y");
    if (!setup.game->inside(model.stage(), x, y)) return false;
    if (property.kind != Property::route) sweep.follow(model.stage(), model.pose(), x, y);
    const bool complete =
        property.kind == Property::route || (property.kind == Property::clip && sweep.clipped());
    if (complete && (!property.goal || property.goal->holds(frames, row, model.state()))) return true;
  }
  return property.kind == Property::stuck && sweep.buried_frames() >= stuck_frames + escape_frames;
}

}  // namespace

Notes Property::notes() const {
  Notes notes{{"property", name_of(kind)}};
  if (short_way) notes.emplace_back("short-way", std::to_string(*short_way));
  if (goal) notes.emplace_back("goal", goal->text());
  return notes;
}

Property::Kind property_named(std::string_view name) {
  const auto* const known = std::ranges::find(property_names, name);
  if (known == property_names.end())
    throw Error("unknown property " + in_quotes(name) + ": write clip, stuck or route");
  return static_cast<Property::Kind>(known - property_names.begin());
}

std::string name_of(Property::Kind kind) { return std::string(property_names.at(kind)); }

std::optional<Property> property_of(const Trace& trace) {
  constexpr int longest = 1 << 20;
  if (trace.note("property").empty()) return std::nullopt;
  Property property{property_named(trace.note("property"))};
  if (const std::string_view short_way = trace.note("short-way"); !short_way.empty()) {
    property.short_way = parse_integer(short_way).value_or(-1);
    if (property.short_way < 0 || property.short_way > longest)
      throw Error("the note `short-way` must be a number of pixels, not " + in_quotes(short_way));
  }
  if (property.kind == Property::route || !trace.note("goal").empty())
    property.goal.emplace(*trace.setup.game, trace.note("goal"));
  return property;
}

WatchedRun::WatchedRun(const Case& from, const Property& property)
    : property_(&property), player_(from), sweep_(*from.game, property.short_way), over_(!player_.inside()) {
  sweep_.follow(player_.stage(), player_.pose(), player_.x(), player_.y());
}

RuleSet WatchedRun::step(Pad pad) {
  const RuleSet fired = player_.step(pad);
  ++frame_;
  over_ = over_ || !player_.end().empty() || !player_.inside();
  if (!over_ && property_->kind != Property::route)
    sweep_.follow(player_.stage(), player_.pose(), player_.x(), player_.y(), fired);
  return fired;
}

std::optional<Violation> WatchedRun::violation() const {
  if (over_ || (property_->goal && !property_->goal->holds(player_.state()))) return std::nullopt;
  if (property_->kind == Property::route)
    return Violation{name_of(Property::route), {}, frame_, sweep_.centre()};
  if (property_->kind == Property::clip) {
    if (!sweep_.clipped()) return std::nullopt;
    return Violation{barrier_name(sweep_.way_out()) + "-clip", sweep_.rules(), frame_, sweep_.centre()};
  }
  if (sweep_.buried_frames() == 0 || sweep_.buried_frames() % stuck_frames != 0 || !held())
    return std::nullopt;
  return Violation{"stuck-in-" + barrier_name(sweep_.way_in()), sweep_.rules(), frame_, sweep_.centre()};
}

bool WatchedRun::held() const {
  return std::ranges::all_of(escapes_of(player_.game()), [&](const Escape& escape) {
    WatchedRun trial = *this;
    for (int frame = 0; frame < escape_frames; ++frame) {
      trial.step(escape.at(frame));
      if (trial.over_ || trial.sweep_.buried_frames() == 0) return false;
    }
    return true;
  });
}

std::optional<Violation> first_violation(const Property& property, const Case& setup,
                                         const Restrictions& restrictions) {
  WatchedRun run(setup, property);
  for (auto pad = setup.inputs.begin(); pad != setup.inputs.end() && !run.over(); ++pad) {
    run.step(*pad);
    if (!restrictions.clear(run.player().x(), run.player().y(), run.frame())) break;
    if (std::optional<Violation> seen = run.violation()) return seen;
  }
  return std::nullopt;
}

bool shows(const Property& property, const Case& setup, Source& source) {
  const auto shown_in = [&](const Case& trial) {
    const Frames frames =
        source.play(trial, property.goal ? source.detail_for(*setup.game) : Detail::columns);
    if (!frames.channel("x") || !frames.channel("y"))
      throw Error(source.info().name + " does not give x and y, so its path cannot be followed");
    return frames_show(property, trial, frames);
  };
  if (property.kind != Property::stuck) return shown_in(setup);
  return std::ranges::all_of(escapes_of(*setup.game), [&](const Escape& escape) {
    Case trial = setup;
    for (int frame = 0; frame < escape_frames; ++frame) trial.inputs.push_back(escape.at(frame));
    return shown_in(trial);
  });
}

}  // namespace hbx
