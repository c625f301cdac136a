#include "fuzz/search/scheduler.hpp"

#include <algorithm>
#include <span>

#include "model/playback.hpp"

namespace hbx {
namespace {

constexpr std::size_t blind_length = 600;
// A window's fixed cost is that of a few frames. It is worth paying only at first, for the sake of early
// findings.
constexpr std::size_t first_window = 1;
constexpr std::size_t short_window = 12;
constexpr std::uint64_t first_frames = 20'000;
constexpr std::size_t long_window = 24;
constexpr std::size_t most_leads = 20'000;
constexpr std::uint64_t patience = 20'000;  // frames with no lead, after which a new round begins

Probe window_from(const Playback& player, const std::shared_ptr<const Case>& whole, std::size_t from,
                  std::span<const Pad> inputs) {
  Probe probe{from == 0 ? *whole : player.here(), from == 0 ? nullptr : whole, from};
  probe.played.inputs.assign(inputs.begin(), inputs.end());
  return probe;
}

}  // namespace

Scheduler::Scheduler(const Generator& generator, std::uint64_t seed, int frame_cost, bool inject,
                     std::vector<Case> seeds)
    : generator_(generator),
      random_(seed),
      frame_cost_(static_cast<std::uint64_t>(frame_cost)),
      inject_(inject),
      seeds_(std::move(seeds)) {}

// A scouted frame costs about thirty plain model frames. The first seconds go mostly to the scout, so that
// the very first windows are well chosen; after that it gets under a tenth of the time.
void Scheduler::scout_ahead() {
  const std::uint64_t spent = window_frames_ + blind_frames_;
  const std::uint64_t cost = std::min<std::uint64_t>(frame_cost_, 2500);
  const std::uint64_t due =
      std::min(spent + 40, std::uint64_t{3000}) * cost + spent * (frame_cost_ + 100) / 500;
  while (scouted_frames_ < due) {
    if (!scout_ || (leads_.empty() && (scout_->full() || dry_frames_ > patience))) {
      checked_.emplace(generator_.game(), round_);
      scout_.emplace(generator_, random_.next(), round_++, seeds_);
      dry_frames_ = 0;
    }
    const std::uint64_t before = scout_->frames();
    if (!scout_->full()) {
      for (Scout::Discovery& discovery : scout_->advance()) queue(std::move(discovery));
    }
    scouted_frames_ = scout_->frames() == before ? due : scouted_frames_ + scout_->frames() - before;
  }
}

void Scheduler::queue(Scout::Discovery discovery) {
  if (on_discovery) on_discovery(discovery.setup);
  const auto whole = std::make_shared<const Case>(std::move(discovery.setup));
  const std::vector<u32>& scores = discovery.scores;
  // Without injection a case is played from its start, so it makes one lead, to its last novel frame.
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
    leads_.emplace(score, Lead{whole, inject_ ? input : last});
    input += span;
  }
  while (leads_.size() > most_leads) leads_.erase(std::prev(leads_.end()));
}

std::size_t Scheduler::window_length() const {
  return window_frames_ < first_frames ? first_window : short_window;
}

// Greedy set cover: a lead is scored again by what is still unchecked, and waits if it is no longer the best.
std::optional<Probe> Scheduler::best_window(std::size_t length) {
  while (!leads_.empty()) {
    auto best = leads_.extract(leads_.begin());
    const auto& [whole, input] = best.mapped();
    if (!inject_) return window_of(whole, 0, input + length);
    Playback player(*whole);
    RuleSet earlier;
    for (std::size_t n = 0; n < input; ++n) earlier = player.step(whole->inputs[n]);
    const auto inputs =
        std::span(whole->inputs).subspan(input, std::min(length, whole->inputs.size() - input));
    const u32 least = leads_.empty() ? 1 : std::max<u32>(1, leads_.begin()->first / 2);
    best.key() = checked_->claim(player, earlier, inputs, least);
    if (best.key() >= least) return window_from(player, whole, input, inputs);
    if (best.key() > 0) leads_.insert(std::move(best));
  }
  return std::nullopt;
}

Probe window_of(const std::shared_ptr<const Case>& whole, std::size_t from, std::size_t length) {
  const auto inputs = std::span(whole->inputs).first(std::min(from + length, whole->inputs.size()));
  Playback player(*whole);
  for (const Pad pad : inputs.first(from)) player.step(pad);
  return window_from(player, whole, from, inputs.subspan(from));
}

Probe Scheduler::next(bool sees_hidden_state) {
  scout_ahead();
  const std::uint64_t windows_per_blind_frame = window_frames_ < first_frames ? 6 : 1;
  if ((blind_frames_ + blind_length) * windows_per_blind_frame > window_frames_) {
    if (std::optional<Probe> probe = best_window(sees_hidden_state ? window_length() : long_window)) {
      window_frames_ += probe->played.inputs.size();
      return std::move(*probe);
    }
  }
  Probe probe{generator_.invent(random_, random_.one_in(16) ? 4 * blind_length : blind_length)};
  blind_frames_ += probe.played.inputs.size();
  if (leads_.empty()) dry_frames_ += probe.played.inputs.size();
  return probe;
}

}  // namespace hbx
