#include "fuzz/search/scheduler.hpp"

#include <algorithm>
#include <span>

#include "model/playback.hpp"

namespace hbx {
namespace {

constexpr std::size_t blind_length = 600;
constexpr std::size_t short_window = 6;
constexpr std::size_t long_window = 24;
constexpr std::size_t most_leads = 20'000;
constexpr std::uint64_t windows_per_blind_frame = 2;
constexpr std::uint64_t patience = 20'000;  // frames with no lead, after which a new round begins

}  // namespace

Scheduler::Scheduler(const Generator& generator, std::uint64_t seed, int frame_cost, bool inject,
                     std::vector<Case> seeds)
    : generator_(generator),
      random_(seed),
      frame_cost_(static_cast<std::uint64_t>(frame_cost)),
      inject_(inject),
      seeds_(std::move(seeds)) {}

// A scouted frame costs about ten plain model frames. The first seconds go mostly to the scout, so that the
// very first windows are well chosen; after that it gets under a tenth of the time.
void Scheduler::scout_ahead() {
  const std::uint64_t spent = window_frames_ + blind_frames_;
  const std::uint64_t cost = std::min<std::uint64_t>(frame_cost_, 2500);
  const std::uint64_t due =
      std::min(spent + 40, std::uint64_t{3000}) * cost + spent * (frame_cost_ + 160) / 160;
  while (scouted_frames_ < due) {
    if (!scout_ || (leads_.empty() && (scout_->full() || dry_frames_ > patience))) {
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
  const std::size_t span = inject_ ? short_window - 1 : scores.size();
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

Probe window_of(const std::shared_ptr<const Case>& whole, std::size_t from, std::size_t length) {
  const auto inputs = std::span(whole->inputs).first(std::min(from + length, whole->inputs.size()));
  Playback player(*whole);
  for (const Pad pad : inputs.first(from)) player.step(pad);
  Probe probe{from == 0 ? *whole : player.here(), from == 0 ? nullptr : whole, from};
  probe.played.inputs.assign(inputs.begin() + static_cast<std::ptrdiff_t>(from), inputs.end());
  return probe;
}

Probe Scheduler::next(bool sees_hidden_state) {
  scout_ahead();
  if (leads_.empty() || (blind_frames_ + blind_length) * windows_per_blind_frame <= window_frames_) {
    Probe probe{generator_.invent(random_, random_.one_in(16) ? 4 * blind_length : blind_length)};
    blind_frames_ += probe.played.inputs.size();
    if (leads_.empty()) dry_frames_ += probe.played.inputs.size();
    return probe;
  }
  const Lead lead = leads_.extract(leads_.begin()).mapped();
  const std::size_t length = sees_hidden_state ? short_window : long_window;
  Probe probe =
      inject_ ? window_of(lead.whole, lead.input, length) : window_of(lead.whole, 0, lead.input + length);
  window_frames_ += probe.played.inputs.size();
  return probe;
}

}  // namespace hbx
