// Planted faults that the search must find within a budget of frames, so that it cannot get worse unnoticed.
// One seed is luck, so most of five must keep to it. Each budget is some three times what their median needs.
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

bool found_within_budget(const PlantedFault& fault, std::uint64_t seed) {
  const Game& game = game_named(fault.game);
  ModelSource subject(game);
  FaultyGame reference(fault);
  DiffExecutor executor(game, subject, reference);
  const Generator generator(game, {});
  Scheduler scheduler(generator, seed, executor.frame_cost(), executor.can_inject(), {});
  while (reference.frames_played() <= fault.budget) {
    if (executor.check(scheduler.next(true).played).counterexample) return true;
  }
  return false;
}

TEST_P(SearchBudget, TheFaultIsFoundInTime) {
  int found = 0;
  for (std::uint64_t seed = 1; seed <= 5 && found < 3; ++seed)
    found += found_within_budget(GetParam(), seed) ? 1 : 0;
  EXPECT_EQ(found, 3);
}

INSTANTIATE_TEST_SUITE_P(Planted, SearchBudget,
                         testing::Values(PlantedFault{"smb1", "jump-class-4", "pace", 28, 18'000},
                                         PlantedFault{"smb1", "hit-refused", "hit_timer", 2, 12'000},
                                         PlantedFault{"smb1", "run-on-timer", "run_timer", 2, 2'000},
                                         PlantedFault{"sonic1", "roll", "gv", 0x8C / 256.0, 40'000},
                                         PlantedFault{"sonic1", "land-overhang", "air", 1, 2'000}));

}  // namespace
}  // namespace hbx::test
