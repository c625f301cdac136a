#include "fuzz/search/scheduler.hpp"

#include <algorithm>
#include <span>

namespace hbx {
namespace {

constexpr std::size_t blind_length = 600;
#define K(name, value) static const double name = std::getenv(#name) ? std::atof(std::getenv(#name)) : value;
K(R0, 2)
K(R1, 0.1) K(H, 10e6) K(W0, 4) K(W1, 12) K(B0, 0.2) K(B1, 1) K(S0, 0) constexpr std::size_t long_window = 24;
constexpr std::size_t most_candidates = 20'000;
constexpr std::size_t most_notable = 4'000;

Window window_from(const Playback& player, const std::shared_ptr<const Case>& whole, std::size_t from,
                   std::span<const Pad> inputs) {
  Window window{from == 0 ? *whole : player.here(), from == 0 ? nullptr : whole, from};
  window.played.inputs.assign(inputs.begin(), inputs.end());
  // A faulty model may get into a state that no start can give. The way there is then played too.
  return from == 0 || window.played.starts_in_range() ? window : window_of(whole, 0, from + inputs.size());
}

}  // namespace

Window window_of(const std::shared_ptr<const Case>& whole, std::size_t from, std::size_t length) {
  const auto inputs = std::span(whole->inputs).first(std::min(from + length, whole->inputs.size()));
  Playback player(*whole);
  player.play(inputs.first(from));
  return window_from(player, whole, from, inputs.subspan(from));
}

Scheduler::Scheduler(const Generator& generator, std::uint64_t seed, int frame_cost, bool inject,
                     std::vector<Case> seeds)
    : generator_(generator),
      random_(seed),
      frame_cost_(static_cast<std::uint64_t>(frame_cost)),
      inject_(inject),
      seeds_(std::move(seeds)) {}

std::uint64_t Scheduler::cost_of(const Window& window) const {
  return 500 + (window.played.inputs.size() + 1) * (frame_cost_ + 20);
}

std::uint64_t Scheduler::scouting_due() const {
  const double spent = double(window_cost_ + blind_cost_);
  return std::uint64_t(1 + S0 + (R0 * std::min(spent, H) + R1 * spent) / 45);
}

void Scheduler::scout_ahead() {
  for (const std::uint64_t due = scouting_due(); scouted_frames_ < due;) {
    if (!scout_ || (candidates_.empty() && scout_->spent())) {
      checked_.emplace(generator_.game(), round_);
      scout_.emplace(generator_, random_.next(), round_++, seeds_);
    }
    const std::uint64_t before = scout_->frames();
    if (!scout_->spent()) {
      for (Scout::Discovery& discovery : scout_->advance()) queue(std::move(discovery));
    }
    scouted_frames_ = scout_->frames() == before ? due : scouted_frames_ + scout_->frames() - before;
  }
}

void Scheduler::queue(Scout::Discovery discovery) {
  if (on_discovery) on_discovery(discovery.setup);
  const auto whole = std::make_shared<const Case>(std::move(discovery.setup));
  const std::vector<u32>& scores = discovery.scores;
  // Without injection a case is played from its start, so it makes one candidate, to its last novel frame.
  const std::size_t span = inject_ ? window_length() : scores.size();
  for (std::size_t input = 0; input < scores.size();) {
    if (scores[input] == 0) {
      ++input;
      continue;
    }
    u32 score = 0;
    std::size_t last = input;
    for (std::size_t n = input; n < std::min(input + span, scores.size()); ++n) {
      score += scores[n];
      if (scores[n] > 0) last = n;
    }
    candidates_.emplace(score, Candidate{whole, inject_ ? input : last});
    input += span;
  }
  while (candidates_.size() > most_candidates) candidates_.erase(std::prev(candidates_.end()));
}

std::size_t Scheduler::window_length() const {
  return std::size_t(double(window_cost_ + blind_cost_) < H ? W0 : W1);
}

// Greedy set cover: a candidate is scored again by what is still unchecked, and waits if it is no longer the
// best.
std::optional<Window> Scheduler::best_window(std::size_t length) {
  while (!candidates_.empty()) {
    auto best = candidates_.extract(candidates_.begin());
    const auto& [whole, input] = best.mapped();
    if (!inject_) return window_of(whole, 0, input + length);
    Checkpoint checkpoint(*whole);
    checkpoint.play(std::span(whole->inputs).first(input));
    const auto rest = std::span(whole->inputs).subspan(input);
    const auto first = [&](std::size_t frames) { return rest.first(std::min(frames, rest.size())); };
    const u32 least = candidates_.empty() ? 1 : std::max<u32>(1, candidates_.begin()->first / 2);
    const u32 score = best.key() = checked_->claim(checkpoint, first(length), least);
    if (score >= least) {
      if (score >= worth::notable) remember(best.mapped());
      // What a new rule leaves behind may only show on the next frame.
      return window_from(checkpoint.playback, whole, input,
                         first(length + (score >= worth::new_rule ? 1 : 0)));
    }
    if (score > 0) candidates_.insert(std::move(best));
  }
  return std::nullopt;
}

void Scheduler::remember(const Candidate& candidate) {
  (notable_.size() < most_notable ? notable_.emplace_back() : notable_[random_.index(most_notable)]) =
      candidate;
}

// Blind search, but from a state that blind cases seldom reach.
std::optional<Window> Scheduler::revisit() {
  if (notable_.empty()) return std::nullopt;
  const auto& [whole, input] = random_.pick(notable_);
  Case parent = *whole;
  parent.inputs.resize(input + 1);
  const auto varied = std::make_shared<const Case>(generator_.mutate(parent, random_, input + long_window));
  const std::size_t frames = varied->inputs.size();
  return window_of(varied, frames - std::min(frames, std::max(frames, input) - input + 4), 2 * long_window);
}

Window Scheduler::next(bool sees_hidden_state) {
  scout_ahead();
  if (double(blind_cost_ + blind_length * frame_cost_) >
      double(window_cost_) * (double(window_cost_ + blind_cost_) < H ? B0 : B1)) {
    std::optional<Window> window = best_window(sees_hidden_state ? window_length() : long_window);
    if (!window) window = revisit();
    if (window) {
      window_cost_ += cost_of(*window);
      return std::move(*window);
    }
  }
  Window window{generator_.invent(random_, random_.one_in(16) ? 4 * blind_length : blind_length)};
  blind_cost_ += cost_of(window);
  return window;
}

}  // namespace hbx
