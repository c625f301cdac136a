#include "fuzz/find/route/mobility.hpp"

#include <algorithm>
#include <cmath>

#include "fuzz/generate/scripts.hpp"
#include "model/playback.hpp"

namespace hbx {
namespace {

constexpr int sample_runs = 200;
constexpr std::size_t run_frames = 160;
// A speed is an average over this many frames, so that a single push does not count as one.
constexpr std::size_t window = 8;

// The values at this share of the way up the sorted list, or `otherwise` if there are none.
double quantile(std::vector<double> values, double share, double otherwise) {
  if (values.empty()) return otherwise;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

class MobilitySample {
 public:
  explicit MobilitySample(const Game& game) : game_(game), rates_(game.fields.size()) {}

  // Returns whether the run may go on.
  bool play(Playback& player, const std::vector<Pad>& script) {
    std::vector<double> xs{player.x()};
    std::vector<double> ys{player.y()};
    for (const Pad pad : script) {
      const AnyState before = player.state();
      player.step(game_.opposing || !pad.opposing() ? pad : Pad{});
      if (!player.end().empty() || !player.inside()) return false;
      for (std::size_t n = 0; n < rates_.size(); ++n)
        rates_[n] = std::max(rates_[n], std::abs(player.get(game_.fields[n]) - game_.fields[n].get(before)));
      xs.push_back(player.x());
      ys.push_back(player.y());
      note_speeds(xs, ys);
    }
    return true;
  }

  Mobility result() const {
    // The very fastest are left out, as they may be jumps of the position, such as a wrap.
    constexpr double top = 0.998;
    Mobility mobility{.across = quantile(across_, top, 1),
                      .up = quantile(up_, top, 1),
                      .down = quantile(down_, top, 1),
                      .acceleration = quantile(gains_, 0.75, 1),
                      .rates = rates_};
    std::ranges::replace(mobility.rates, 0.0, 1.0);
    return mobility;
  }

 private:
  void note_speeds(const std::vector<double>& xs, const std::vector<double>& ys) {
    const auto speed = [](const std::vector<double>& path, std::size_t frames_ago) {
      const std::size_t end = path.size() - 1 - frames_ago;
      return (path[end] - path[end - window]) / window;
    };
    const auto note = [](std::vector<double>& values, double value) {
      if (value > 0) values.push_back(value);
    };
    if (xs.size() <= 2 * window) return;
    note(across_, std::abs(speed(xs, 0)));
    note(up_, -speed(ys, 0));
    note(down_, speed(ys, 0));
    note(gains_, (std::abs(speed(xs, 0)) - std::abs(speed(xs, window))) / window);
  }

  const Game& game_;
  std::vector<double> rates_;
  std::vector<double> across_;
  std::vector<double> up_;
  std::vector<double> down_;
  std::vector<double> gains_;
};

}  // namespace

Mobility measure_mobility(const Case& start) {
  Random random(1);
  MobilitySample sample(*start.game);
  const Playback first(start);
  Playback player = first;
  for (int run = 0; run < sample_runs; ++run) {
    // Half of the runs go on from the one before, so that the sample gets out of a cramped start.
    const bool alive = sample.play(player, random_script(*start.game, run_frames, random));
    if (!alive || random.one_in(2)) player = first;
  }
  return sample.result();
}

}  // namespace hbx
