#include "fuzz/minimize/minimize.hpp"

#include <algorithm>

#include "fuzz/campaign/executor.hpp"
#include "fuzz/generate/generator.hpp"
#include "fuzz/generate/scripts.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"

namespace hbx::test {
namespace {

// Every case that is one frame, button or tile less.
std::vector<Case> single_removals(const Case& setup) {
  std::vector<Case> smaller;
  for (std::size_t n = 0; n < setup.inputs.size(); ++n) {
    std::vector<Pad>& inputs = smaller.emplace_back(setup).inputs;
    inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(n));
    for (int button = 1; button <= setup.inputs[n].bits; button <<= 1) {
      if (setup.inputs[n].any(button))
        smaller.emplace_back(setup).inputs[n] = setup.inputs[n].without(button);
    }
  }
  const Playback start(setup);
  const Box body = setup.game->arena.body.moved(pixel(start.x()), pixel(start.y()));
  for (int row = 0; row < setup.stage.rows(); ++row) {
    for (int column = 0; column < setup.stage.columns(); ++column) {
      const bool underfoot = column == setup.stage.column_of(body.x + body.width / 2) &&
                             row == setup.stage.row_of(body.y + body.height);
      if (setup.stage.cell(column, row) != Stage::empty && !underfoot)
        smaller.emplace_back(setup).stage.set(column, row, Stage::empty);
    }
  }
  return smaller;
}

TEST(Minimize, TheResultStillFailsIsMinimalAndRepeats) {
  const Game& game = game_named("sonic1");
  ModelSource subject(game);
  ModelSource reference(game_named("sonic2"));
  DiffExecutor executor(game, subject, reference);
  const Generator generator(game, {});
  Random random(7);
  for (int failures = 0; failures < 25;) {
    const auto found = executor.check(generator.invent(random, 200)).counterexample;
    if (!found) continue;
    ++failures;
    const Case small = executor.minimize(*found).setup();
    const auto fails_alike = [&](Case setup) {
      setup.inputs.resize(playable_frames(setup));
      if (setup.inputs.empty()) return false;
      const auto again = executor.check(setup).counterexample;
      return again && again->first.channel == found->first.channel &&
             std::ranges::count(again->fired, found->rule) > 0;
    };
    EXPECT_TRUE(fails_alike(parse_trace(trace_text(as_trace(small))).setup));
    EXPECT_LE(size_of(small), size_of(found->setup()));
    EXPECT_EQ(executor.minimize(*found).setup(), small);
    for (const Case& smaller : single_removals(small))
      EXPECT_FALSE(fails_alike(smaller)) << trace_text(as_trace(smaller));
  }
}

TEST(Minimize, MakesASpecialTilePlainWhereThatWillDo) {
  const Game& game = game_named("smb1");
  Case setup{&game,
             0,
             Stage(16, 0, 32, 8,
                   std::string("........"
                               "........"
                               "..BB?B.."
                               "........"
                               "........"
                               "########")),
             {},
             std::vector<Pad>(30, Pad::a)};
  setup.set("x", 48);
  setup.set("y", 80);
  // Whatever the block, it stops his rise within six frames.
  const Case small = minimize(setup, [](const Case& candidate) -> std::optional<std::size_t> {
    Playback player(candidate);
    double rise = 0;
    for (std::size_t n = 0; n < candidate.inputs.size(); ++n) {
      player.step(candidate.inputs[n]);
      if (rise < -3 && player.get("vy") >= 0) return n + 1;
      rise = player.get("vy");
    }
    return std::nullopt;
  });
  EXPECT_TRUE(small.stage.plain());
  EXPECT_EQ(std::ranges::count(small.stage.cells(), Stage::solid), 2);
}

TEST(Minimize, DropsARunUpThatOnlyBringsHimToAWall) {
  Case setup{&game_named("smb1"), 0, Stage(16, 0, 32, 16, 4), {}, std::vector<Pad>(200, Pad::right)};
  setup.stage.fill({0, 3, 16, 1}, Stage::solid);
  setup.stage.fill({10, 0, 1, 3}, Stage::solid);
  setup.set("x", 32);
  setup.set("y", 48);
  // He must have moved before he meets the wall, so neither a later start nor fewer frames will do alone.
  const Case small = minimize(setup, [](const Case& candidate) -> std::optional<std::size_t> {
    Playback player(candidate);
    for (std::size_t n = 0; n < candidate.inputs.size(); ++n) {
      const bool moving = player.get("vx") >= 0.25;
      const auto fired = candidate.game->names_of(player.step(candidate.inputs[n]));
      if (moving && std::ranges::count(fired, "wall-push-left") > 0) return n + 1;
    }
    return std::nullopt;
  });
  EXPECT_EQ(small.inputs.size(), 13);  // for the 3 px from where he can stand to the wall
}

TEST(Minimize, ACaseThatMustStayLongCostsFramesInStepWithItsLength) {
  const Game& game = game_named("testcart");
  const auto frames_played_for = [&](std::size_t frames) {
    Case setup{&game, 0, Stage(16, 0, 0, 4, "....#..##..#####"), {}, {}};
    setup.set("x", 16);
    setup.set("y", 32);
    Random random(1);
    setup.inputs = random_script(game, frames + 7, random);
    for (Pad& pad : setup.inputs) pad = pad.without(Pad::a);
    std::size_t played = 0;
    const Case small = minimize(setup, [&](const Case& candidate) {
      played += candidate.inputs.size();
      return candidate.inputs.size() >= frames ? std::optional(frames) : std::nullopt;
    });
    EXPECT_EQ(small.inputs, std::vector<Pad>(frames));
    return played;
  };
  EXPECT_LE(frames_played_for(4000), 12 * frames_played_for(400));
}

TEST(Minimize, AnEditCutsOffTheEventsAfterIt) {
  const Game& game = game_named("testcart");
  Case setup{&game, 0, Stage(16, 0, 0, 4, "............####"), {}, std::vector<Pad>(12, Pad::down)};
  setup.set("x", 16);
  setup.set("y", 32);
  setup.inputs[2] = setup.inputs[8] = Pad::left;
  setup.events = {{5, game.events.data()}, {11, game.events.data()}};
  const Case small = minimize(setup, [&](const Case& candidate) {
    for (const Event& event : candidate.events) {
      EXPECT_TRUE(candidate.stage == setup.stage && candidate.start == setup.start);
      EXPECT_TRUE(std::ranges::equal(std::span(candidate.inputs).first(event.frame),
                                     std::span(setup.inputs).first(event.frame)));
    }
    return candidate.events.empty() || candidate.inputs.size() < 12 ? std::nullopt
                                                                    : std::optional<std::size_t>(12);
  });
  EXPECT_EQ(small.events.size(), 1);
}

using MinimizeCommand = ShellTest;

TEST_F(MinimizeCommand, TheSpinDashIsTwoFramesOnOneTile) {
  const Outcome outcome = sh(R"(
    { zstd -dc $SOURCE/corpora/sonic1/001.zst | sed '/^1,/,$d'; seq 90 | awk '{print $1 "," ($1 < 9 ? "R" : $1 < 60 ? "" : $1 < 70 ? "D" : "DA")}'; } >case.csv
    hbx minimize case.csv --against model:sonic2 -o small.zst)");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "script: D A\n"));
  EXPECT_TRUE(has(outcome.out, "cause: spin-dash"));
  EXPECT_EQ(std::ranges::count(read_trace(folder / "small.zst").setup.stage.cells(), Stage::solid), 1);
  EXPECT_TRUE(exits(sh("hbx diff small.zst"), 1));
  EXPECT_TRUE(exits(sh("hbx minimize case.csv --against model:sonic1 -o none.zst && test ! -e none.zst"), 0));
}

}  // namespace
}  // namespace hbx::test
