// The model sorts frames into situations, and names each after the rule that explains it. A source tells
// nothing of its own rules, so it counts as in the situation where it has the same buttons and moves the same
// way as the model.
#include "traces/diff/rule_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "model/playback.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/wording.hpp"

namespace hbx::movement {
namespace {

enum class Axis : u8 { x, y };
constexpr std::array axes{Axis::x, Axis::y};

// Changes within this many px per frame are the same but for float noise.
constexpr double speed_noise = 0.0003;

// No game brakes or falls by more px per frame than this, frame after frame.
constexpr double hardest_rate = 0.75;

// A situation's change of speed is counted in these parts of a px, and two within `like_change` are alike.
constexpr double change_steps = 4096;
constexpr long long like_change = 110;

std::string speed_channel(Axis axis) { return axis == Axis::x ? "vx" : "vy"; }
int sign_of(double figure) { return figure > speed_noise ? 1 : figure < -speed_noise ? -1 : 0; }
double step_of(const Run& run, Axis axis, int frame) {
  return axis == Axis::x ? run.dx(frame) : run.dy(frame);
}
bool in_the_air(const Run& run, int frame) {
  return std::abs(run.y(frame) - run.y(frame - 1)) + std::abs(run.y(frame + 1) - run.y(frame)) > 0.05;
}

// A run's speed on one axis in px per frame, from its own channel or else from its positions.
class Speed {
 public:
  Speed(const Run& run, Axis axis, std::optional<double> channel_scale)
      : run_(run),
        axis_(axis),
        scale_(channel_scale.value_or(1)),
        channel_(channel_scale ? run.frames().channel(speed_channel(axis)) : std::nullopt) {}

  double at(int frame) const {
    if (!channel_) return step_of(run_, axis_, frame);
    return run_.frames().at(static_cast<std::size_t>(std::clamp(frame, 0, run_.last())), *channel_) / scale_;
  }
  double change(int frame) const { return at(frame) - at(frame - 1); }

 private:
  const Run& run_;
  Axis axis_;
  double scale_;
  std::optional<std::size_t> channel_;
};

struct Situation {
  Axis axis;
  int direction;  // This is the sign of the speed before the frame.
  int steering;   // On x it is the direction held, and on y it is 1 if the jump button is.
  bool airborne;
  bool off_ledge;    // On y, this fall did not begin with a jump.
  long long change;  // This is the model's change of speed.

  auto operator<=>(const Situation&) const = default;
};

// How the flight that a frame is part of began.
struct TakeOff {
  bool jumped = false;
  double pace = 0;  // This is the size of the speed across.
};

bool stands(const Run& run, int frame) {
  const Box body = run.setup().game->arena.body.moved(pixel(run.x(frame)), pixel(run.y(frame)));
  const auto floor_at = [&](int x) {
    return run.setup().stage.at(x, body.y + body.height + 1) != Stage::empty;
  };
  return run.dy(frame) == 0 && (floor_at(body.x) || floor_at(body.x + body.width - 1));
}

std::vector<TakeOff> take_offs_in(const Run& run, const Speed& across) {
  std::vector<TakeOff> by_frame(1);
  for (int frame = 1; frame <= run.last(); ++frame) {
    TakeOff take_off =
        stands(run, frame - 1) ? TakeOff{.pace = std::abs(across.at(frame - 1))} : by_frame.back();
    take_off.jumped = take_off.jumped || run.dy(frame) < 0;
    by_frame.push_back(take_off);
  }
  return by_frame;
}

// What the model does in one situation.
struct Census {
  int frames = 0;
  int repeats = 0;  // These frames follow one of the same situation.
  int running = 0;  // These have the run button held.
  double total_change = 0;
  std::vector<double> paces;  // On x these are the speeds, and on y the speeds across at take-off.
  std::array<int, RuleSet::capacity> fired{};

  bool lasting() const { return 2 * repeats >= frames; }
};

// One side's changes of speed in one situation.
class Changes {
 public:
  // A frame is `inner` if its speed is from positions, and those on both sides are of the same situation.
  void add(const Speed& speed, int frame, bool inner) {
    const double change = speed.change(frame);
    if (!std::isfinite(change)) return;
    all_.push_back(change);
    inner_ += inner ? 1 : 0;
    zigzags_ +=
        inner && sign_of(change - speed.change(frame - 1)) * sign_of(speed.change(frame + 1) - change) < 0
            ? 1
            : 0;
  }

  bool empty() const { return all_.empty(); }

  // A position that moves by whole steps makes its changes of speed zigzag about the true one.
  bool grainy() const { return zigzags_ * 20 > inner_; }

  double mean() const {
    return std::accumulate(all_.begin(), all_.end(), 0.0) / static_cast<double>(all_.size());
  }

  // A side that has met its speed limit sooner shows no change, so with `moving` set, zeros count for less.
  double commonest(bool moving) const {
    std::vector<double> sorted = all_;
    std::ranges::sort(sorted);
    double best = 0;
    std::ptrdiff_t best_votes = 0;
    for (auto low = sorted.begin(); low != sorted.end();) {
      const auto high = std::upper_bound(low, sorted.end(), *low + 2 * speed_noise);
      const double middle = low[(high - low) / 2];
      const std::ptrdiff_t votes = (high - low) * (moving && sign_of(middle) == 0 ? 1 : 4);
      if (votes > best_votes) std::tie(best, best_votes) = std::pair(middle, votes);
      low = high;
    }
    return best;
  }

 private:
  std::vector<double> all_;
  int inner_ = 0;
  int zigzags_ = 0;
};

struct Samples {
  Changes model;
  Changes expected;
  Changes actual;
  int frames = 0;
};

class Analysis {
 public:
  Analysis(const Track& track, const Game& modelled, const std::vector<RunPair>& pairs) : game_(modelled) {
    ModelSource model(modelled);
    std::vector<Run> runs;
    runs.reserve(pairs.size());
    for (const RunPair& pair : pairs) runs.emplace_back(model, pair.expected->setup());
    // Varied play tells a rule that causes a change from one that only comes with it in the suite.
    constexpr int varied_courses = 300;
    Random random(2);
    for (int n = 0; n < varied_courses; ++n) runs.emplace_back(model, track.random_course(random).setup());
    find_scale(runs);
    for (std::size_t n = 0; n < runs.size(); ++n) {
      const std::vector<TakeOff> take_offs = take_offs_in(runs[n], Speed(runs[n], Axis::x, scale_));
      for (const Axis axis : axes) {
        const Situations situations = situations_in(runs[n], axis, take_offs);
        count(runs[n], axis, situations, take_offs);
        if (n < pairs.size()) sample(runs[n], pairs[n], axis, situations);
      }
    }
  }

  std::vector<RuleChange> changes() const {
    std::vector<RuleChange> all;
    for (const auto& [situation, samples] : samples_) {
      if (const auto change = change_in(situation, samples)) all.push_back(*change);
    }
    std::ranges::stable_sort(all, std::greater(), [](const RuleChange& change) {
      return std::pair(std::abs(change.actual - change.expected) * change.frames, change.frames);
    });
    return all;
  }

 private:
  using Situations = std::vector<std::optional<Situation>>;  // by frame

  // A game's speed channels may be in px per second.
  void find_scale(const std::vector<Run>& runs) {
    double speeds = 0;
    double steps = 0;
    for (const Run& run : runs) {
      const Speed speed(run, Axis::x, 1);
      for (int frame = 1; frame <= run.last(); ++frame) {
        if (run.dx(frame) == 0) continue;
        speeds += std::abs(speed.at(frame));
        steps += std::abs(run.dx(frame));
      }
    }
    constexpr double frames_per_second = 60;
    scale_ = speeds > steps * frames_per_second / 2 ? frames_per_second : 1;
  }

  // A frame on which he stands, lands or is stopped dead shows no rate.
  Situations situations_in(const Run& run, Axis axis, const std::vector<TakeOff>& take_offs) const {
    constexpr double standstill = 1.0 / 16;

    const Speed speed(run, axis, scale_);
    Situations situations(static_cast<std::size_t>(run.last()) + 2);
    for (int frame = Track::settling_frames + 1; frame < run.last(); ++frame) {
      const auto row = static_cast<std::size_t>(frame);
      const double now = speed.at(frame);
      const double before = speed.at(frame - 1);
      const bool stopped = now * before >= 0 && std::abs(before) - std::abs(now) > hardest_rate;
      const bool airborne = in_the_air(run, frame);
      if (stopped || (axis == Axis::y ? !airborne || now == 0 : std::abs(now) < standstill)) continue;
      const Pad pad = run.setup().inputs[row - 1];
      const int way = int{pad.any(Pad::right)} - int{pad.any(Pad::left)};
      situations[row] = {.axis = axis,
                         .direction = sign_of(before),
                         .steering = axis == Axis::x ? way : int{pad.any(game_.moveset.jump.bits)},
                         .airborne = airborne,
                         .off_ledge = axis == Axis::y && now > 0 && !take_offs[row].jumped,
                         .change = std::llround((now - before) * change_steps)};
    }
    return situations;
  }

  void count(const Run& run, Axis axis, const Situations& situations, const std::vector<TakeOff>& take_offs) {
    const Speed speed(run, axis, scale_);
    for (int frame = 1; frame < run.last(); ++frame) {
      const auto row = static_cast<std::size_t>(frame);
      const RuleSet& fired = run.frames().fired[row];
      if (axis == Axis::x) fired.for_each([&](int rule) { ++fired_[static_cast<std::size_t>(rule)]; });
      const std::optional<Situation>& situation = situations[row];
      if (!situation) continue;
      Census& census = censuses_[*situation];
      ++census.frames;
      census.repeats += situation == situations[row - 1] ? 1 : 0;
      census.running += run.setup().inputs[row - 1].any(game_.moveset.run.bits) ? 1 : 0;
      census.total_change += speed.change(frame);
      census.paces.push_back(axis == Axis::x ? std::abs(speed.at(frame - 1)) : take_offs[row].pace);
      fired.for_each([&](int rule) { ++census.fired[static_cast<std::size_t>(rule)]; });
    }
  }

  void sample(const Run& model, const RunPair& pair, Axis axis, const Situations& situations) {
    const std::string channel = speed_channel(axis);
    const bool given = pair.expected->frames().channel(channel) && pair.actual->frames().channel(channel);
    const std::optional<double> scale = given ? std::optional(scale_) : std::nullopt;
    const Speed model_speed(model, axis, scale);
    const Speed expected_speed(*pair.expected, axis, scale);
    const Speed actual_speed(*pair.actual, axis, scale);
    for (int frame = 1; frame < model.last(); ++frame) {
      const auto row = static_cast<std::size_t>(frame);
      const std::optional<Situation>& situation = situations[row];
      if (!situation) continue;
      // A side that is still on its way to a speed which the model keeps is not there yet.
      const auto catching_up = [&](const Speed& speed) {
        return std::abs(situation->change) < like_change &&
               sign_of(speed.change(frame)) == situation->direction &&
               std::abs(speed.at(frame - 1)) < std::abs(model_speed.at(frame - 1)) - speed_noise;
      };
      const auto moves_alike = [&](const Run& run, const Speed& speed) {
        return frame < run.last() && !catching_up(speed) &&
               in_the_air(run, frame) == in_the_air(model, frame) &&
               sign_of(speed.at(frame - 1)) == sign_of(model_speed.at(frame - 1)) &&
               sign_of(speed.at(frame)) == sign_of(model_speed.at(frame));
      };
      if (!moves_alike(*pair.expected, expected_speed) || !moves_alike(*pair.actual, actual_speed)) continue;
      const bool inner = !given && situations[row - 1] == situation && situations[row + 1] == situation;
      Samples& samples = samples_[*situation];
      ++samples.frames;
      samples.model.add(model_speed, frame, inner);
      samples.expected.add(expected_speed, frame, inner);
      samples.actual.add(actual_speed, frame, inner);
    }
  }

  // A lasting change is explained by a rule that nearly always comes with it, and seldom with an unlike one.
  // A single change may be shared among several rules, each of which often makes it.
  const RuleName* rule_for(const Situation& situation, const Census& census) const {
    std::array<int, RuleSet::capacity> with_like_change{};
    for (const auto& [other, counts] : censuses_) {
      if (other.axis != situation.axis ||
          std::abs(std::abs(other.change) - std::abs(situation.change)) > like_change)
        continue;
      std::ranges::transform(with_like_change, counts.fired, with_like_change.begin(), std::plus());
    }
    const double least_recall = census.lasting() ? 0.9 : 0.3;
    const double least_precision = census.lasting() ? 0.15 : 0.25;
    const double weight_of_precision = census.lasting() ? 0.01 : 1;
    const RuleName* best = nullptr;
    double best_fit = 0;
    for (const RuleName& rule : game_.rules) {
      const auto id = static_cast<std::size_t>(rule.id);
      const double recall = census.fired[id] / static_cast<double>(census.frames);
      const double precision = with_like_change[id] / std::max<double>(fired_[id], 1);
      const double fit = recall + weight_of_precision * precision;
      if (recall < least_recall || precision < least_precision || fit <= best_fit) continue;
      best = &rule;
      best_fit = fit;
    }
    return best;
  }

  // A model names its branches, so what always happens, such as gravity, may have no rule.
  static std::string plain_name(const Situation& situation) {
    if (situation.axis == Axis::y) return situation.direction < 0 ? "rise" : "fall";
    if (situation.change == 0) return situation.steering == 0 ? "coast" : "keep-speed";
    return situation.change * situation.direction > 0 ? "speed-up" : "slow-down";
  }

  std::string circumstances(const Situation& situation, const Census& census) const {
    std::vector<std::string> parts;
    if (situation.axis == Axis::y) {
      if (situation.off_ledge) parts.emplace_back("off a ledge");
      parts.emplace_back(situation.steering != 0 ? "jump held" : "jump let go");
    } else {
      parts.emplace_back(situation.airborne ? "in the air" : "on the ground");
      parts.emplace_back(situation.steering == 0                      ? "no direction held"
                         : situation.steering == -situation.direction ? "pulling back"
                                                                      : "pushing on");
      if (situation.direction < 0) parts.emplace_back("going left");
      if (census.running * 10 > census.frames * 9) parts.emplace_back("run held");
      if (game_.moveset.run != Pad{} && census.running * 10 < census.frames) parts.emplace_back("run let go");
    }
    const bool has_sibling = std::ranges::any_of(censuses_, [&](const auto& entry) {
      Situation other = entry.first;
      return std::exchange(other.change, situation.change) != situation.change && other == situation &&
             entry.second.lasting() == census.lasting();
    });
    if (has_sibling && !situation.off_ledge) {
      // The rarest speeds at each end are left out, as those just after a collision mislead.
      std::vector<double> paces = census.paces;
      std::ranges::sort(paces);
      const std::size_t outliers = paces.size() / 25;
      const std::string low = fmt::format("{:.3g}", paces[outliers] * scale_);
      const std::string high = fmt::format("{:.3g}", paces[paces.size() - 1 - outliers] * scale_);
      parts.push_back(fmt::format("{} {}", situation.axis == Axis::y ? "take-off |vx|" : "|vx|",
                                  low == high ? low : low + " to " + high));
    }
    return joined(parts);
  }

  std::optional<RuleChange> change_in(const Situation& situation, const Samples& samples) const {
    const Census& census = censuses_.at(situation);
    const RuleName* rule = rule_for(situation, census);
    const int fewest_frames = census.lasting() ? 8 : 2;
    if (samples.frames < fewest_frames || samples.actual.empty() || samples.expected.empty())
      return std::nullopt;
    // A single change matters if it is a leap in speed. What a collision takes off a speed is no rate.
    const bool slows = situation.axis == Axis::x && situation.change * situation.direction < 0;
    const bool leaps = std::abs(census.total_change / census.frames) > hardest_rate && !slows;
    if (!census.lasting() && (rule == nullptr || !leaps)) return std::nullopt;
    // The model's own positions show how far the mean of a grainy side is from the true change.
    const double bias = samples.model.mean() - census.total_change / census.frames;
    const auto usual = [&](const Changes& changes) {
      return changes.grainy() ? changes.mean() - bias : changes.commonest(situation.change != 0);
    };
    const auto rounded = [&](double change) {
      return sign_of(change) == 0 ? 0 : std::round(change * scale_ * 1e6) / 1e6;
    };
    const double expected = usual(samples.expected);
    const double actual = usual(samples.actual);
    // A mean is only close, so a small difference in it is no reason to change anything.
    const double doubt = speed_noise / 2 + (samples.actual.grainy() ? std::abs(expected) / 25 : 0);
    return RuleChange{.rule = rule != nullptr ? rule->name : plain_name(situation),
                      .channel = speed_channel(situation.axis),
                      .when = circumstances(situation, census),
                      .lasting = census.lasting(),
                      .expected = rounded(expected),
                      .actual = rounded(std::abs(actual - expected) < doubt ? expected : actual),
                      .frames = samples.frames};
  }

  const Game& game_;
  double scale_ = 1;  // A speed of 1 px per frame is this much in the game's speed channels.
  std::array<int, RuleSet::capacity> fired_{};
  std::map<Situation, Census> censuses_;
  std::map<Situation, Samples> samples_;
};

}  // namespace

std::vector<RuleChange> rule_changes(const Track& track, const Game& modelled,
                                     const std::vector<RunPair>& pairs) {
  return Analysis(track, modelled, pairs).changes();
}

}  // namespace hbx::movement
