// Searches from a frame of a trace, on the model alone. tests/emulator/movie_search_test.cpp adds the real
// game.
#include <filesystem>
#include <set>

#include "fuzz/find/route/beam_search.hpp"
#include "fuzz/find/spaces.hpp"
#include "fuzz/find/start_point.hpp"
#include "fuzz/generate/generator.hpp"
#include "model/playback.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx::test {
namespace {

// He stands at x = 32 in a room with a floor and one block on it.
Case room_with_block() {
  Case setup{&game_named("testcart"), 0, Stage(16, 0, 0, 16, 15)};
  setup.stage.fill({0, 12, 16, 1}, Stage::solid);
  setup.stage.set(4, 11, Stage::solid);
  setup.set("x", 32);
  setup.set("y", 176);
  return setup;
}

// This breadth-first search tries every pad from every state.
std::size_t fewest_frames(const Case& start, const Goal& goal) {
  std::set<decltype(AnyState::bytes)> seen;
  std::vector<Playback> layer{Playback(start)};
  for (std::size_t frames = 1;; ++frames) {
    std::vector<Playback> next;
    for (const Playback& from : layer) {
      for (const char* buttons : {"", "L", "R", "A", "LA", "RA"}) {
        Playback player = from;
        player.step(Pad::of(buttons));
        if (goal.holds(player.state())) return frames;
        if (seen.insert(player.state().bytes).second) next.push_back(player);
      }
    }
    layer = std::move(next);
  }
}

BeamSearch::Outcome search(const Case& start, const Goal& goal, const BeamSearch::Pass& pass,
                           int threads = 1) {
  Restrictions restrictions;
  restrictions.forbid_opposing();
  return BeamSearch(start, goal, restrictions, threads).run(pass, [](const SearchEffort&) { return true; });
}

TEST(Goals, AreReadAsPeopleTypeThem) {
  const Game& game = game_named("smb1");
  EXPECT_EQ(Goal(game, " Y < 100 , x>=2700,air=0,").text(), "x>=2700,y<100,air==0");
  EXPECT_EQ(Goal(game, "x>10,x<=20,x!=15").interval_of(*game.field("x")).low, 10 + 1.0 / 256);
  for (const char* bad : {"", "x", "x>", "x=>3", "x>=3 y<4", "speed>1", "x>nan", "x>5,x<5", "x==0.001"})
    EXPECT_THROW(Goal(game, bad), Error) << bad;
}

TEST(Routes, AreAsShortAsAnExhaustiveSearchFinds) {
  const Case start = room_with_block();
  for (const char* text : {"x>=33.5,y<=165", "x<=31,vx>-0.35", "vx>=0.5,air==1"}) {
    const Goal goal(*start.game, text);
    const std::size_t fewest = fewest_frames(start, goal);
    for (const int threads : {1, 3}) {
      const BeamSearch::Outcome outcome = search(start, goal, {1024, 100}, threads);
      EXPECT_EQ(outcome.route.size(), fewest) << text;
      Playback player(start);
      player.play(outcome.route);
      EXPECT_TRUE(goal.holds(player.state())) << text;
    }
  }
}

TEST(Routes, WaitForAHazardToPass) {
  const Case start = room_with_block();
  const BeamSearch::Outcome outcome = search(start, Goal(*start.game, "x>=40"),
                                             {512, 200, broadest_ranking, {{{33, -100, 100, 400}, 1, 90}}});
  ASSERT_GT(outcome.route.size(), 90U);
  EXPECT_LT(outcome.route.size(), 100U);
}

TEST(Routes, GoAwayFromTheGoalWhereTheLevelMakesThem) {
  Case start = room_with_block();
  start.stage.fill({0, 9, 10, 1}, Stage::solid);
  start.stage.set(4, 11, Stage::empty);
  const Goal goal(*start.game, "x<=32,y<=128,air==0");
  Playback player(start);
  player.play(search(start, goal, {512, 600, broadest_ranking}).route);
  EXPECT_TRUE(goal.holds(player.state()));
}

// The goal is where random play has got to, so it can be reached, and in no more frames than that took.
TEST(Routes, AreNoLongerThanRandomPlayInAnyGame) {
  for (const Game& game : all_games()) {
    SCOPED_TRACE(game.id);
    Random random(5);
    Generator generator(game, {Terrain::mixed, false, false});
    for (int tries = 0;; ++tries) {
      ASSERT_LT(tries, 200);
      const Case setup = generator.invent(random, 30);
      Playback player(setup);
      const Playback first = player;
      player.play(setup.inputs);
      if (playable_frames(setup) < setup.inputs.size() || !player.end().empty()) continue;
      if (std::abs(player.x() - first.x()) + std::abs(player.y() - first.y()) < 8) continue;
      const Goal goal(game, std::string(player.x() > first.x() ? "x>=" : "x<=") + figure_text(player.x()) +
                                (player.y() > first.y() ? ",y>=" : ",y<=") + figure_text(player.y()));
      EXPECT_EQ(search(setup, goal, {2048, setup.inputs.size()}).ending, BeamSearch::Ending::arrived)
          << goal.text();
      break;
    }
  }
}

TEST(ShortWays, UndoAClipAndLongOnesDoNot) {
  const Game& game = game_named("smw");
  Stage stage(16, 0, 0, 30, 10);
  const auto sealed = [&](Pixel to, std::optional<int> short_way) {
    return sealed_apart(game, stage, {8, 152}, to, Steps::straight, short_way);
  };
  stage.fill({1, 8, 1, 2}, Stage::solid);
  EXPECT_FALSE(sealed({40, 152}, 128));
  stage.fill({1, 3, 1, 7}, Stage::solid);
  EXPECT_TRUE(sealed({40, 152}, 128));
  EXPECT_FALSE(sealed({40, 152}, std::nullopt));
  EXPECT_FALSE(sealed({400, 40}, 128)) << "The way is long, but straight.";
}

class FromATrace : public ShellTest {
 protected:
  // In the trace he dawdles for 20 frames, and then hops to the right over the block.
  void SetUp() override {
    Case setup = room_with_block();
    setup.inputs.resize(20);
    for (int frame = 0; frame < 150; ++frame) setup.inputs.push_back(Pad::of(frame % 40 < 20 ? "R" : "RA"));
    ModelSource model(*setup.game);
    trace = record(model, setup);
    write_trace(folder / "run.csv", trace);
  }

  Outcome fuzz(const std::string& options) const {
    return sh("hbx fuzz testcart --seed 1 --jobs 2 --frames 300k --out c " + options);
  }
  Outcome route(const std::string& options) const { return fuzz("--find route --start run.csv " + options); }
  std::vector<Trace> findings() const {
    std::vector<Trace> traces;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "c/findings"))
      traces.push_back(read_trace(entry.path()));
    return traces;
  }

  Trace trace;
};

TEST_F(FromATrace, TheStartHasTheHiddenFieldsThatTheTraceLacks) {
  const StartPoint start(trace, 45);
  EXPECT_EQ(start.setup().get("jump_held"), 1);
  EXPECT_EQ(start.setup().get("x"), trace.frames.figure(45, "x"));
}

TEST_F(FromATrace, AStateThatCannotBeKnownIsRefused) {
  trace.frames.figures.at(30 * trace.frames.channels.size()) += 1;
  EXPECT_NO_THROW(StartPoint(trace, 29));
  EXPECT_THROW(StartPoint(trace, 45), Error);
}

TEST_F(FromATrace, ARouteSaysWhatItSavesAndALaterRunGoesOnFromIt) {
  const Outcome first = route("--at 5 --goal 'x>=120'");
  ASSERT_TRUE(exits(first, 1));
  const Trace found = findings().at(0);
  const std::size_t frames = found.setup.inputs.size();
  EXPECT_GE(found.frames.figure(frames, "x"), 120);
  const std::size_t own_way = std::stoul(std::string(found.note("own-way")));
  EXPECT_LT(trace.frames.figure(4 + own_way, "x"), 120);
  EXPECT_GE(trace.frames.figure(5 + own_way, "x"), 120);
  const std::string saving = "saves " + std::to_string(own_way - frames) + " of the trace's";
  EXPECT_TRUE(has(first.err, saving));
  EXPECT_TRUE(has(first.out, saving));
  EXPECT_TRUE(has(sh("hbx show c/findings/* --beside run.csv --svg").out,
                  "old path, " + std::to_string(own_way) + " frames"));

  EXPECT_TRUE(
      has(route("--at 5 --goal 'X >= 120'").err, "going on from a route of " + std::to_string(frames)));
  EXPECT_EQ(findings().size(), 1U);
  EXPECT_TRUE(has(route("--at 26 --goal 'x>=120'").out, "also holds 1 finding"));
}

TEST_F(FromATrace, ARouteKeepsToItsRestrictions) {
  ASSERT_TRUE(exits(route("--goal 'x>=150' --forbid l,R+A --avoid 100,170,20,20 --avoid 0,0,4,4"), 1));
  const Trace found = findings().at(0);
  for (const Pad pad : found.setup.inputs) EXPECT_FALSE(pad.any(Pad::left) || pad.all(Pad::right | Pad::a));
  for (std::size_t row = 0; row < found.frames.rows(); ++row)
    EXPECT_FALSE(
        Hazard({100, 170, 20, 20}).covers(found.frames.figure(row, "x"), found.frames.figure(row, "y")));
}

TEST_F(FromATrace, ASearchEndsByItselfWhenNoStateIsLeft) {
  const Outcome outcome = sh("hbx fuzz testcart --find route --start run.csv --goal 'x>=120' --forbid L,R");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.err, "room for every state"));
}

TEST_F(FromATrace, BadOptionsAreRefusedBeforeAnythingIsMade) {
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs a --goal"},
           {"--goal x", "in quotes"},
           {"--goal 'x>=9'", "already holds"},
           {"--goal 'x>=9000'", "outside the level"},
           {"--goal 'x>=99' --at 171", "no frame 171"},
           {"--goal 'x>=99' --avoid 1,2,3", "X,Y,WIDTH,HEIGHT"},
           {"--goal 'x>=99' --avoid 0,0,99,999", "in a box to avoid"},
           {"--goal 'x>=99' --forbid Left", "letters of"},
           {"--goal 'x>=99' --memory 500", "10M or more"},
           {"--goal 'x>=99' --movie run.fm2", "needs the real game"}}) {
    const Outcome outcome = route(options);
    EXPECT_TRUE(exits(outcome, 2)) << options;
    EXPECT_TRUE(has(outcome.err, message));
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "c"));
}

}  // namespace
}  // namespace hbx::test
