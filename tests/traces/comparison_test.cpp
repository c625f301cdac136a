#include "traces/diff/comparison.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace hbx {
namespace {

constexpr double gap = not_recorded;

Frames run(std::vector<double> figures, std::string end = "") {
  return {.channels = {"x", "y"}, .figures = std::move(figures), .end = std::move(end)};
}

const Frames walk = run({0, 9, 1, 9, 2, 9, 3, 9});

TEST(Comparison, CountsTheFramesComparedInEachChannel) {
  const Comparison comparison = compare(walk, run({0, 9, 1, gap, 2, 9, 3, 9}));
  EXPECT_EQ(comparison.verdict(), Verdict::same);
  EXPECT_EQ(comparison.compared(comparison.channels()[0]), 3);
  EXPECT_EQ(comparison.compared(comparison.channels()[1]), 2);
}

TEST(Comparison, GivesTheFirstDifferenceAndCountsEachFrameOnce) {
  const Comparison comparison = compare(walk, run({0, 9, 1, 9, 5, 8, 3, 8}));
  ASSERT_EQ(comparison.verdict(), Verdict::different);
  EXPECT_EQ(comparison.first->frame, 2);
  EXPECT_EQ(comparison.first->channel, "x");
  EXPECT_EQ(comparison.differing_frames, 2);
}

TEST(Comparison, ASideThatStopsEarlyDiffersWhateverItsReason) {
  for (const char* reason : {"", "dead", "stops", "goes on"}) {
    const Frames stopped = run({0, 9, 1, 9}, reason);
    EXPECT_EQ(compare(walk, stopped, {.channels = {"x"}}).first.value().frame, 2) << reason;
    EXPECT_EQ(compare(stopped, walk).verdict(), Verdict::different) << reason;
    EXPECT_EQ(compare(walk, stopped, {.partial = true}).verdict(), Verdict::same) << reason;
  }
}

TEST(Comparison, FiguresThatStopOrNeverComeAreNotJudged) {
  const Frames stops = run({0, 9, 1, 9, 2, gap, 3, gap});
  const Frames empty = run({0, 9, 1, gap, 2, gap, 3, gap});
  EXPECT_EQ(compare(walk, stops).verdict(), Verdict::not_judged);
  EXPECT_EQ(compare(walk, stops, {.partial = true}).verdict(), Verdict::same);
  EXPECT_EQ(compare(walk, empty, {.partial = true}).verdict(), Verdict::not_judged);
  EXPECT_EQ(compare(walk, empty, {.channels = {"x"}}).verdict(), Verdict::same);
  EXPECT_EQ(compare(run({0, 9}), run({0, 9})).verdict(), Verdict::not_judged);
  EXPECT_EQ(compare(walk, walk, {.channels = {"x", "yy"}}).verdict(), Verdict::not_judged);
}

TEST(Comparison, ASourceThatCannotFollowThePlayerIsNotJudged) {
  Frames stopped = run({0, 9, 1, 9});
  stopped.left_arena = true;
  EXPECT_EQ(compare(walk, stopped).verdict(), Verdict::not_judged);
}

TEST(Comparison, NanAndInfinityDifferEvenFromThemselves) {
  for (const double figure : {std::nan(""), HUGE_VAL}) {
    const Frames broken = run({0, 9, 1, 9, figure, 9, 3, 9});
    EXPECT_EQ(compare(walk, broken, {.tolerance = 1e9}).verdict(), Verdict::different);
    EXPECT_EQ(compare(broken, broken).verdict(), Verdict::different);
  }
}

TEST(Comparison, EachChannelHasItsOwnToleranceOrResolution) {
  const Frames rough = run({0, 9, 1.75, 9, 2, 9.25, 3, 9});
  EXPECT_EQ(compare(walk, rough, {.tolerances = {{"x", 1}}}).first.value().channel, "y");
  EXPECT_TRUE(compare(walk, rough, {.tolerance = 0.25, .resolutions = {{"x", 1}}}).same());
  EXPECT_FALSE(compare(walk, run({0, 9, 0.75, 9, 2, 9, 3, 9}), {.resolutions = {{"x", 1}}}).same());
}

}  // namespace
}  // namespace hbx
