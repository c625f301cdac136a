#include "fuzz/search/follow_up.hpp"

#include <algorithm>
#include <utility>

#include "fuzz/search/libfuzzer.hpp"

namespace hbx {
namespace {

class FollowUp {
 public:
  FollowUp(const Case& setup, const Generator& generator, Novelty& novelty, Random& random)
      : setup_(setup), generator_(generator), novelty_(novelty), random_(random), waypoint_(setup) {}

  // The better a frame's score, the more tries it gets.
  std::vector<Case> run(std::span<const u32> scores) && {
    bool notable = false;
    for (const u32 score : scores) {
      const bool after_notable = std::exchange(notable, score >= worth::notable);
      if (notable || after_notable) try_pads();
      if (score >= 2 * worth::notable) try_scenes(std::min<u32>(16, score / worth::notable));
      mutate(std::min<u32>(32, 4 * score / worth::new_rule));
      if (score >= worth::new_rule && random_.one_in(4)) hold();
      waypoint_.play(pad());
      ++frame_;
    }
    if (notable && waypoint_.playback.end().empty()) try_pads();
    return std::move(found_);
  }

 private:
  std::span<const Pad> pad() const { return std::span(setup_.inputs).subspan(frame_, 1); }

  Case opening(std::size_t frames) const {
    Case cut = setup_;
    cut.inputs.resize(frames);
    return cut;
  }

  void keep(Case next) {
    if (generator_.finish(next, libfuzzer::longest_case)) found_.push_back(std::move(next));
  }

  void try_pads() {
    Pad best;
    u32 most = 0;
    for (int tries = 0; tries < 12; ++tries) {
      const Pad other = generator_.vary_pad(waypoint_.previous.pad, random_);
      const u32 score = novelty_.peek(waypoint_, {&other, 1});
      if (score > most) best = other;
      most = std::max(most, score);
    }
    if (most < worth::notable) return;
    Case next = opening(frame_);
    next.inputs.push_back(best);
    keep(std::move(next));
  }

  // The same random numbers make the same change to the whole case, where it may still spoil the way here.
  void try_scenes(u32 tries) {
    const Case here = waypoint_.playback.here();
    if (!here.starts_in_range()) return;
    Waypoint after = waypoint_;
    after.play(pad());
    for (; tries > 0; --tries) {
      Case local = here;
      Random same_random = random_;
      if (!generator_.vary_scene(local, after.playback, random_) || !local.fits_arena()) continue;
      Waypoint changed(local);
      changed.previous = waypoint_.previous;
      if (novelty_.peek(changed, pad()) < worth::notable) continue;
      Case next = opening(frame_ + 1);
      generator_.vary_scene(next, after.playback, same_random);
      keep(std::move(next));
    }
  }

  void mutate(u32 count) {
    for (; count > 0; --count)
      found_.push_back(generator_.mutate(opening(frame_ + 1), random_, libfuzzer::longest_case));
  }

  // Holding the buttons for long lets timers run out and speeds reach their limits.
  void hold() {
    Case next = opening(frame_ + 1);
    next.inputs.resize(libfuzzer::longest_case, pad().front());
    keep(std::move(next));
  }

  const Case& setup_;
  const Generator& generator_;
  Novelty& novelty_;
  Random& random_;
  Waypoint waypoint_;  // before frame_
  std::size_t frame_ = 0;
  std::vector<Case> found_;
};

}  // namespace

std::vector<Case> follow_up(const Case& setup, std::span<const u32> scores, const Generator& generator,
                            Novelty& novelty, Random& random) {
  return FollowUp(setup, generator, novelty, random).run(scores);
}

}  // namespace hbx
