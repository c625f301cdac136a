// What the rigs of Metroid and Metroid II cannot record: boxes against objects, and a second screen.
#include <gtest/gtest.h>

#include "model/playback.hpp"
#include "model/registry.hpp"

namespace hbx {
namespace {

constexpr int floor_top = 64;

Case on_a_floor(std::string_view game, int y, int origin_y = 0) {
  Case setup{.game = &game_named(game), .stage = Stage(8, 0, origin_y, 8, 12)};
  setup.stage.fill({0, floor_top / 8, 8, 4}, Stage::solid);
  setup.set("x", 32);
  setup.set("y", origin_y + y);
  return setup;
}

bool touches(Case setup, int x, int y) {
  setup.stage.objects.push_back({.box = {x, y, 1, 1}});
  Playback run(setup);
  run.step({});
  return run.get("touch") == 1;
}

void expect_box(const Case& setup, int left, int top, int right) {
  constexpr int bottom = floor_top - 1;
  EXPECT_TRUE(touches(setup, left, top));
  EXPECT_TRUE(touches(setup, right, bottom));
  EXPECT_FALSE(touches(setup, left - 1, top));
  EXPECT_FALSE(touches(setup, left, top - 1));
  EXPECT_FALSE(touches(setup, right + 1, bottom));
  EXPECT_FALSE(touches(setup, right, bottom + 1));
}

TEST(MetroidBox, IsEightByThirtyUpright) { expect_box(on_a_floor("metroid", 49), 28, 34, 35); }

TEST(MetroidBox, IsEightBySixteenAsABall) {
  Case setup = on_a_floor("metroid", 56);
  setup.set("action", 3);
  setup.set("stance", 22);
  setup.set("ry", 8);
  expect_box(setup, 28, 48, 35);
}

TEST(Metroid2Box, HasATopForEachPose) {
  for (const auto& [pose, top] : {std::pair{0, 31}, {4, 41}, {5, 55}}) {
    SCOPED_TRACE(pose);
    Case setup = on_a_floor("metroid2", 36);
    setup.set("pose", pose);
    expect_box(setup, 35, top, 45);
  }
}

TEST(Metroid2Lift, WrapsAtTheTopOfAScreen) {
  Case setup = on_a_floor("metroid2", 36, 736);
  setup.set("pose", 3);
  Playback run(setup);
  ASSERT_EQ(run.y(), 772);
  run.step(Pad::a);
  EXPECT_EQ(run.y(), 1020);
}

}  // namespace
}  // namespace hbx
