// The Sonic games: the model's shortcuts against their definitions, and the rules that tell siblings apart.
#include <gtest/gtest.h>

#include <cmath>

#include "model/games/sonic/angle.hpp"
#include "model/playback.hpp"
#include "model/registry.hpp"

namespace hbx::sonic {
namespace {

constexpr double units_per_radian = half_turn / std::numbers::pi;

// The angle of a flight, by way of a table of 257 rounded arctangents.
int flight_angle(int vx, int vy) {
  const int across = std::abs(vx);
  const int along = std::abs(vy);
  const int entry = std::min(across, along) * 256 / std::max(across, along);
  int angle = static_cast<int>(std::lround(std::atan(entry / 256.0) * units_per_radian));
  if (along >= across) angle = quarter_turn - angle;
  if (vx < 0) angle = half_turn - angle;
  return vy < 0 ? -angle : angle;
}

TEST(Sonic, HeadingAgreesWithTheArctangentTable) {
  for (int vx = -300; vx <= 300; ++vx) {
    for (int vy = -300; vy <= 300; ++vy) {
      if (vx == 0 && vy == 0) continue;
      ASSERT_EQ(heading(vx, vy), nearest_direction(flight_angle(vx, vy) - quarter_turn)) << vx << ", " << vy;
    }
  }
  EXPECT_EQ(heading(0, 0), Direction::down);
}

TEST(Sonic, SinesAreCutTowardZeroAtEveryAngleThatHeCanHave) {
  for (int angle = 0; angle < 256; angle += 2) {
    EXPECT_EQ(times_sine(256, angle), static_cast<int>(256 * std::sin(angle / units_per_radian))) << angle;
  }
}

// The rules of the first frame of a start 10 px above a floor.
std::vector<std::string> rules_above_floor(std::string_view id) {
  const Game& game = game_named(id);
  Case setup{&game, 0, Stage(16, 512, 256, 8, 10)};
  setup.stage.fill({0, 6, 8, 1}, Stage::solid);
  setup.set("x", 576);
  setup.set("y", 256 + 6 * 16 - 20 - 10);
  return game.names_of(Playback(setup).step({}));
}

TEST(Sonic, EachGameNamesItsOwnReachForTheFloor) {
  EXPECT_EQ(rules_above_floor("sonic1"), std::vector<std::string>{"long-reach"});
  EXPECT_EQ(rules_above_floor("sonic2"), std::vector<std::string>{"short-reach"});
  EXPECT_EQ(rules_above_floor("sonic3k"), std::vector<std::string>{"short-reach"});
}

}  // namespace
}  // namespace hbx::sonic
