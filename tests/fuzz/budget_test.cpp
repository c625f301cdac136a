// Planted faults that the search must find within a budget of frames, so that it cannot get worse unnoticed.
// Each budget is some four times what the search needs.
#include <gtest/gtest.h>

#include "fuzz/campaign/difference_objective.hpp"
#include "model/registry.hpp"

namespace hbx::test {
namespace {

// On a frame that fires the rule and begins with the field at this figure, x slips by a pixel.
struct PlantedFault {
  const char* game;
  const char* rule;
  const char* field;
  double figure;
  std::uint64_t budget;
};

// It gives figures and no rules, as the real game does.
class FaultyGame final : public Source {
 public:
  explicit FaultyGame(const PlantedFault& fault)
      : fault_(fault),
        model_(game_named(fault.game)),
        info_{.name = "faulty", .game = model_.info().game, .frame_cost = 100} {}
  const SourceInfo& info() const override { return info_; }

 private:
  Frames run(const Case& setup, Detail detail) override {
    Frames frames = model_.play(setup, detail);
    const RuleSet rule = rules_named(*info_.game, fault_.rule);
    for (std::size_t row = 1; row < frames.rows(); ++row) {
      if (rule.without(frames.fired[row]) != rule && frames.figure(row - 1, fault_.field) == fault_.figure)
        frames.figures[row * frames.channels.size()] += 1;
    }
    return {std::move(frames.channels), std::move(frames.figures), frames.end};
  }

  PlantedFault fault_;
  ModelSource model_;
  SourceInfo info_;
};

using SearchBudget = testing::TestWithParam<PlantedFault>;

TEST_P(SearchBudget, TheFaultIsFoundInTime) {
  const Game& game = game_named(GetParam().game);
  ModelSource subject(game);
  FaultyGame reference(GetParam());
  DiffExecutor executor(game, subject, reference);
  const Generator generator(game, {});
  Scheduler scheduler(generator, 1, executor.frame_cost(), executor.can_inject(), {});
  while (!executor.check(scheduler.next(true).played).counterexample)
    ASSERT_LE(reference.frames_played(), GetParam().budget);
}

INSTANTIATE_TEST_SUITE_P(Planted, SearchBudget,
                         testing::Values(PlantedFault{"smb1", "jump-class-4", "pace", 28, 12'000},
                                         PlantedFault{"smb1", "hit-refused", "hit_timer", 2, 16'000},
                                         PlantedFault{"smb1", "run-on-timer", "run_timer", 2, 2'000},
                                         PlantedFault{"sonic1", "roll", "gv", 0x8C / 256.0, 14'000},
                                         PlantedFault{"sonic1", "land-overhang", "air", 1, 2'000}));

}  // namespace
}  // namespace hbx::test
