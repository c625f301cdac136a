// Super Mario World's box against objects, which its rig cannot record.
#include <gtest/gtest.h>

#include "model/playback.hpp"
#include "model/registry.hpp"

namespace hbx {
namespace {

constexpr int small = 0;
constexpr int big = 1;

// Whether a player who stands at (0, 0) touches an object of one pixel.
bool touches(int player, Pad pad, int x, int y) {
  Case setup{.game = &game_named("smw"), .player = player, .stage = Stage(16, 0, 0, 2, "....##")};
  setup.stage.objects.push_back({.box = {x, y, 1, 1}});
  Playback run(setup);
  run.step(pad);
  return run.get("touch") == 1;
}

TEST(SmwBox, IsTwelvePixelsWideAndEndsAtTheFeet) {
  EXPECT_TRUE(touches(small, {}, 2, 31));
  EXPECT_TRUE(touches(small, {}, 13, 31));
  EXPECT_FALSE(touches(small, {}, 1, 31));
  EXPECT_FALSE(touches(small, {}, 14, 31));
  EXPECT_FALSE(touches(big, {}, 8, 32));
}

TEST(SmwBox, IsTallOnlyWhenBigAndUpright) {
  EXPECT_TRUE(touches(big, {}, 8, 6));
  EXPECT_FALSE(touches(big, {}, 8, 5));
  EXPECT_TRUE(touches(big, Pad::down, 8, 20));
  EXPECT_FALSE(touches(big, Pad::down, 8, 19));
  EXPECT_TRUE(touches(small, {}, 8, 20));
  EXPECT_FALSE(touches(small, {}, 8, 19));
}

}  // namespace
}  // namespace hbx
