#include "model/stage.hpp"

#include <gtest/gtest.h>

#include "model/random.hpp"

namespace hbx {
namespace {

// Copies branch off and are edited at random, past the length of the list of edits. Each is held to a plain
// string of its cells.
TEST(Stage, CopiesShareALevelButNotTheirEdits) {
  constexpr int columns = 20;
  constexpr int rows = 10;
  Random random(1);
  const Stage first(16, 0, 0, columns, rows);
  std::vector<std::pair<Stage, std::u16string>> copies{{first, first.cells()}};
  for (int step = 0; step < 3000; ++step) {
    if (random.one_in(100)) copies.push_back(random.pick(copies));
    auto& [stage, cells] = random.one_in(4) ? copies[random.index(copies.size())] : copies.back();
    const int place = random.below(columns * rows);
    const Tile tile = random.pick(std::u16string_view(u".#B"));
    stage.set(place % columns, place / columns, tile);
    cells[static_cast<std::size_t>(place)] = tile;
    ASSERT_EQ(stage.cell(place % columns, place / columns), tile);
  }
  for (const auto& [stage, cells] : copies) {
    EXPECT_TRUE(stage.cells() == cells);
    EXPECT_EQ(stage, Stage(16, 0, 0, columns, cells));
    Stage undone = stage;
    for (const Cell& cell : first.changes_since(stage)) undone.set(cell);
    EXPECT_EQ(undone, first);
    EXPECT_EQ(undone.changes_hash(), first.changes_hash());
    EXPECT_NE(stage.changes_hash(), first.changes_hash());
    EXPECT_TRUE(undone.plain());
  }
}

TEST(Stage, FillingIsSettingEachCellThatTheStageHas) {
  Stage own(16, 0, 0, 4, "....#...B...");
  own.add_second_layer();
  const Stage original = own.cropped({0, 0, 4, 3});
  Stage shared = original;
  Stage by_cell = original;
  own.fill({-1, 1, 3, 9}, Stage::solid);
  shared.fill({-1, 1, 3, 9}, Stage::solid);
  for (int cell = 0; cell < 4; ++cell) by_cell.set(cell % 2, 1 + cell / 2, Stage::solid);
  for (const Stage* stage : {&own, &shared}) {
    EXPECT_EQ(*stage, by_cell);
    EXPECT_EQ(stage->changes_hash(), by_cell.changes_hash());
  }
  EXPECT_EQ(original.row(2, 1), "B...");
}

TEST(Stage, ASecondLayerBeginsAsTheFirst) {
  Stage stage(16, 0, 0, 2, "#.");
  EXPECT_EQ(stage.cell(0, 0, 1), Stage::solid);
  stage.add_second_layer();
  stage.set({1, 0, 1, Stage::solid});
  EXPECT_EQ(stage.row(0, 0) + stage.row(0, 1), "#.##");
  EXPECT_EQ(stage.cropped({1, 0, 1, 1}).row(0, 1), "#");
  stage.keep_only_layer(1);
  EXPECT_EQ(stage, Stage(16, 0, 0, 2, "##"));
}

TEST(Stage, NumberedShapesTakeTheCharactersThatComeFree) {
  Stage stage(16, 0, 0, 1, 1);
  for (int angle = 0; angle < 200; ++angle)
    stage.set(0, 0, stage.tile_for({.angle = static_cast<std::uint8_t>(angle)}));
  EXPECT_GE(stage.cell(0, 0), Stage::first_numbered_shape);
  stage.drop_unused_shapes();
  EXPECT_EQ(stage.row(0), "a");
  EXPECT_EQ(stage.shape('a')->angle, 199);
}

}  // namespace
}  // namespace hbx
