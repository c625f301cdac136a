#include "fuzz/search/scheduler.hpp"

#include <algorithm>
#include <span>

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
constexpr std::size_t most_haunts = 4'000;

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

// A frame that the scout scores costs about sixty plain model frames. The first seconds go mostly to the
// scout, so that the very first windows are well chosen; after that it gets under a tenth of the time.
// Against a model, the comparing costs more than the frames.
std::uint64_t Scheduler::scouting_due() const {
  const std::uint64_t spent = window_frames_ + blind_frames_;
  const std::uint64_t head_start =
      std::min<std::uint64_t>(spent + 20, 600) + std::min<std::uint64_t>(spent, 8'000) / 8;
  return head_start * std::min<std::uint64_t>(frame_cost_, 2500) +
         spent * std::max<std::uint64_t>(frame_cost_ * 26 / 25, 10) / 800;
}

void Scheduler::scout_ahead() {
  for (const std::uint64_t due = scouting_due(); scouted_frames_ < due;) {
    if (!scout_ || (leads_.empty() && scout_->spent())) {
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
std::optional<Window> Scheduler::best_window(std::size_t length) {
  while (!leads_.empty()) {
    auto best = leads_.extract(leads_.begin());
    const auto& [whole, input] = best.mapped();
    if (!inject_) return window_of(whole, 0, input + length);
    Moment moment(*whole);
    moment.play(std::span(whole->inputs).first(input));
    const auto rest = std::span(whole->inputs).subspan(input);
    const auto first = [&](std::size_t frames) { return rest.first(std::min(frames, rest.size())); };
    const u32 least = leads_.empty() ? 1 : std::max<u32>(1, leads_.begin()->first / 2);
    const u32 score = best.key() = checked_->claim(moment, first(length), least);
    if (score >= least) {
      if (score >= worth::notable) remember(best.mapped());
      // What a new rule leaves behind may only show on the next frame.
      return window_from(moment.playback, whole, input, first(length + (score >= worth::new_rule ? 1 : 0)));
    }
    if (score > 0) leads_.insert(std::move(best));
  }
  return std::nullopt;
}

void Scheduler::remember(const Lead& lead) {
  (haunts_.size() < most_haunts ? haunts_.emplace_back() : haunts_[random_.index(most_haunts)]) = lead;
}

// Blind search, but from a state that blind cases seldom reach.
std::optional<Window> Scheduler::revisit() {
  if (haunts_.empty()) return std::nullopt;
  const auto& [whole, input] = random_.pick(haunts_);
  Case parent = *whole;
  parent.inputs.resize(input + 1);
  const auto varied = std::make_shared<const Case>(generator_.mutate(parent, random_, input + long_window));
  const std::size_t frames = varied->inputs.size();
  return window_of(varied, frames - std::min(frames, std::max(frames, input) - input + 4), 2 * long_window);
}

Window Scheduler::next(bool sees_hidden_state) {
  scout_ahead();
  const std::uint64_t windows_per_blind_frame = window_frames_ < first_frames ? 6 : 1;
  if ((blind_frames_ + blind_length) * windows_per_blind_frame > window_frames_) {
    std::optional<Window> window = best_window(sees_hidden_state ? window_length() : long_window);
    if (!window) window = revisit();
    if (window) {
      window_frames_ += window->played.inputs.size();
      return std::move(*window);
    }
  }
  Window window{generator_.invent(random_, random_.one_in(16) ? 4 * blind_length : blind_length)};
  blind_frames_ += window.played.inputs.size();
  return window;
}

}  // namespace hbx
