// From a movie to a better movie: the whole path, on the test cartridge in Debian's Nestopia.
#include <algorithm>

#include "tests/support/shell.hpp"
#include "traces/format/reader.hpp"

namespace hbx::test {
namespace {

class MovieSearch : public ShellTest {
 protected:
  // He drops off a ledge, and hops on the floor where the enemy walks.
  void SetUp() override {
    std::vector<std::pair<int, std::string>> script{
        {20, "........"}, {1, "....T..."}, {50, "R......."}, {25, ".L......"}};
    for (int hops = 0; hops < 12; ++hops) script.insert(script.end(), {{8, ".......A"}, {14, "........"}});
    std::string movie = "version 3\nemuVersion 22020\nport0 1\nport1 0\nport2 0\n";
    for (const auto& [count, buttons] : script) {
      for (int n = 0; n < count; ++n) movie += "|0|" + buttons + "|||\n";
    }
    write("run.fm2", movie);
    ASSERT_TRUE(exits(sh("hbx record testcart --movie run.fm2 -o run --on " + cartridge), 0));
    run = read_trace(folder / "run/01-1.zst");
  }

  Outcome route(std::size_t frame, const std::string& options) const {
    return sh("hbx fuzz testcart --find route --start run/01-1.zst --seed 1 --jobs 1 --frames 1M --at " +
              std::to_string(frame) + ' ' + options);
  }

  // Splices the one finding into the movie, and gives what the cartridge then does.
  Trace play_spliced(const std::string& campaign) const {
    EXPECT_TRUE(
        exits(sh("hbx export " + campaign + "/findings/* --after run.fm2 -o new.fm2 && rm -rf new && " +
                 "hbx record testcart --movie new.fm2 -o new --on " + cartridge),
              0));
    return read_trace(folder / "new/01-1.zst");
  }

  static double last_x(const Trace& trace) { return trace.frames.figure(trace.frames.rows() - 1, "x"); }

  const std::string cartridge = "rom:\"$BUILD\"/testcart.nes --core nestopia";
  const std::string confirmed = " --movie run.fm2 --subject " + cartridge;
  Trace run;
};

TEST_F(MovieSearch, ARouteThatTheEnemySpoilsGivesWayToOneThatKeepsClear) {
  const std::string goal = "--goal 'x<=20,y>=190'";
  ASSERT_TRUE(exits(route(110, goal + " --out model"), 1));
  EXPECT_GT(last_x(play_spliced("model")), 20);

  const Outcome outcome = route(110, goal + " --out game" + confirmed);
  ASSERT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.err, "unconfirmed: route"));
  EXPECT_TRUE(has(outcome.out, "--after run.fm2"));
  EXPECT_LE(last_x(play_spliced("game")), 20);
}

TEST_F(MovieSearch, LagRecordsArePutInWhereTheGameLags) {
  const std::size_t bounce = run.setup.events.at(0).frame;
  ASSERT_TRUE(exits(route(bounce, "--goal 'x>=140' --out game" + confirmed), 1));
  const Trace spliced = play_spliced("game");
  EXPECT_EQ(spliced.frames.records.at(bounce + 1), run.frames.records.at(bounce) + 2);
  EXPECT_GE(last_x(spliced), 140);
}

TEST_F(MovieSearch, AMovieThatLeadsElsewhereIsRefused) {
  ASSERT_TRUE(exits(sh("sed -i '40,45s/R/./' run.fm2"), 0));
  const Outcome outcome = route(60, "--goal 'x>=140'" + confirmed);
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "does not lead to the start"));
  EXPECT_TRUE(has(route(60, "--goal 'x>=140' --subject " + cartridge).err, "with --movie"));
}

}  // namespace
}  // namespace hbx::test
