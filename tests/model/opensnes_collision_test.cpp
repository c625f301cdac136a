// The edges of OpenSNES's collision tests, which no example's recording reaches.
#include <gtest/gtest.h>

#include "model/game.hpp"
#include "model/games/opensnes_demo/collision.hpp"

namespace hbx::opensnes {
namespace {

constexpr Box target{10, 20, 8, 6};

Stage map_with_one_tile() { return {8, 0, 0, 3, "....#...."}; }

TEST(OpenSnesBoxes, EdgesThatOnlyMeetDoNotCollide) {
  for (const Point& way : {Point{"left", -8, 0}, {"right", 8, 0}, {"up", 0, -6}, {"down", 0, 6}}) {
    const Box meeting = target.moved(way.dx, way.dy);
    EXPECT_FALSE(boxes_collide(meeting, target)) << way.name;
    EXPECT_TRUE(boxes_collide(meeting.moved(-way.dx / 8, -way.dy / 6), target)) << way.name;
  }
}

TEST(OpenSnesBoxes, ABoxOfNoSizeCollidesOnlyStrictlyInside) {
  EXPECT_TRUE(boxes_collide({11, 21, 0, 0}, target));
  EXPECT_FALSE(boxes_collide({10, 21, 0, 0}, target));
  EXPECT_FALSE(boxes_collide({11, 26, 0, 0}, target));
}

TEST(OpenSnesBoxes, AFarEdgeWrapsAtSixteenBits) {
  EXPECT_TRUE(boxes_collide({32759, 0, 8, 8}, {32759, 0, 8, 8}));
  EXPECT_FALSE(boxes_collide({32760, 0, 8, 8}, {32760, 0, 8, 8}));
}

TEST(OpenSnesPoints, LeftAndTopEdgesAreInAndTheOthersOut) {
  EXPECT_TRUE(point_in_box(10, 20, target));
  EXPECT_TRUE(point_in_box(17, 25, target));
  EXPECT_FALSE(point_in_box(9, 20, target));
  EXPECT_FALSE(point_in_box(10, 19, target));
  EXPECT_FALSE(point_in_box(18, 25, target));
  EXPECT_FALSE(point_in_box(17, 26, target));
}

TEST(OpenSnesPush, GivesTheShorterWayOutOnBothAxes) {
  EXPECT_EQ(push_out(target.moved(5, -4), target), (Push{3, -2}));
  EXPECT_EQ(push_out(target.moved(-1, 1), target), (Push{-7, 5}));
  EXPECT_EQ(push_out(target.moved(8, 0), target), std::nullopt);
}

TEST(OpenSnesPush, ATieGoesLeftAndUp) { EXPECT_EQ(push_out(target, target), (Push{-8, -6})); }

TEST(OpenSnesPush, SeparatesWhenAddedAndNotWhenSubtracted) {
  const Box box = target.moved(5, -4);
  const Push push = push_out(box, target).value_or(Push{});
  EXPECT_FALSE(boxes_collide(box.moved(push.dx, 0), target));
  EXPECT_FALSE(boxes_collide(box.moved(0, push.dy), target));
  EXPECT_TRUE(boxes_collide(box.moved(-push.dx, -push.dy), target));
}

TEST(OpenSnesTiles, OutsideTheMapIsSolidButForBelowIt) {
  const Stage map = map_with_one_tile();
  EXPECT_EQ(tile_at(map, 0, 0), Stage::empty);
  EXPECT_EQ(tile_at(map, 23, 0), Stage::empty);
  EXPECT_EQ(tile_at(map, -1, 0), Stage::solid);
  EXPECT_EQ(tile_at(map, 0, -1), Stage::solid);
  EXPECT_EQ(tile_at(map, 24, 0), Stage::solid);
  EXPECT_EQ(tile_at(map, 0, 24), Stage::empty);
}

TEST(OpenSnesTiles, AnUnknownTileSizeMeansEight) {
  const Stage map = map_with_one_tile();
  for (const int size : {8, 16, 32}) {
    EXPECT_EQ(tile_at(map, size, size, size), Stage::solid) << size;
    EXPECT_EQ(tile_at(map, size - 1, size, size), Stage::empty) << size;
  }
  for (const int size : {4, 24, 64}) {
    EXPECT_EQ(tile_at(map, 8, 8, size), Stage::solid) << size;
    EXPECT_EQ(tile_at(map, 7, 8, size), Stage::empty) << size;
  }
}

TEST(OpenSnesTiles, ABoxOfTenPixelsCanStraddleATile) {
  const Stage map = map_with_one_tile();
  EXPECT_FALSE(corners_meet_tiles(map, {0, 0, 8, 8}));
  EXPECT_TRUE(corners_meet_tiles(map, {1, 1, 8, 8}));
  EXPECT_TRUE(corners_meet_tiles(map, {7, 8, 9, 8}));
  EXPECT_FALSE(corners_meet_tiles(map, {7, 8, 10, 8}));
}

}  // namespace
}  // namespace hbx::opensnes
