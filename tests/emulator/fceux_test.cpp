// FCEUX as a machine, for rigs and for movies.
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

const std::string on_fceux = R"( fceux:"$BUILD"/testcart.nes)";
const std::string on_nestopia = R"( rom:"$BUILD"/testcart.nes --core nestopia)";

std::string times(int count, const std::string& text) {
  std::string all;
  for (int n = 0; n < count; ++n) all += text;
  return all;
}

class Fceux : public ShellTest {
 protected:
  // Records a movie, and gives its traces without the line that names the emulator.
  std::string recorded(const std::string& movie, const std::string& source) const {
    const Outcome outcome = sh("rm -rf run; hbx record testcart --movie " + movie + " --on" + source +
                               " -o run >&2 && hbx diff run >&2 && zstdcat run/* | grep -v '^# source'");
    EXPECT_TRUE(exits(outcome, 0));
    return outcome.out;
  }
};

TEST_F(Fceux, ServesARigAndLeavesNoFiles) {
  const Outcome outcome =
      sh(R"(mkdir -p empty/{home,temp,work} && cd empty/work && HOME=$PWD/../home TMPDIR=$PWD/../temp )"
         R"(hbx diff "$SOURCE"/corpora/testcart/{opposing/001.zst,witnesses} --jobs 1 --subject)" +
         on_fceux + " >&2 && find .. -mindepth 2");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_EQ(outcome.out, "");
}

TEST_F(Fceux, GivesAnotherEmulatorsTracesOfAMovie) {
  const std::string run =
      times(12, "|0|........|||\n") + "|0|....T...|||\n" +
      times(4, times(30, "|0|R.......|||\n") + times(20, "|0|R......A|||\n") + times(25, "|0|.L......|||\n"));
  write("run.fm2", "version 3\nport1 0\n" + run + "|1|........|||\n" + run);
  const std::string traces = recorded("run.fm2", on_fceux);
  EXPECT_TRUE(has(traces, ",RA,"));
  EXPECT_TRUE(has(sh("ls run").out, "02"));
  EXPECT_EQ(traces, recorded("run.fm2", on_nestopia));
}

TEST_F(Fceux, PlaysAMovieThatHoldsLeftAndRight) {
  write("run.fm2", "version 3\n" + times(12, "|0|....T...|||\n") + times(20, "|0|RL......|||\n"));
  EXPECT_TRUE(has(recorded("run.fm2", on_fceux), ",LR,"));
}

TEST_F(Fceux, PlaysAReplayFileOnceItsLagIsPutIn) {
  using namespace std::string_literals;
  write("run.r08", "\0\0\x10\0"s + times(40, "\1\0"s) + times(5, "\x82\0"s));
  const std::string figures = "zstdcat run/* | grep '^[0-9]' | cut -d, -f1,3-";
  recorded("run.r08", on_nestopia);
  const std::string wanted = sh(figures).out;
  const std::string export_after = "hbx export run/* --after run.r08 -o run.fm2";
  EXPECT_TRUE(has(sh(export_after).err, "--on rom:FILE"));
  ASSERT_TRUE(exits(sh(export_after + " --on" + on_nestopia), 0));
  recorded("run.fm2", on_fceux);
  EXPECT_EQ(sh(figures).out, wanted);
  EXPECT_TRUE(has(wanted, "45,LA,"));
}

TEST_F(Fceux, IsForTheNesAlone) {
  write("game.md", std::string(4096, 0));
  EXPECT_TRUE(
      has(sh("hbx record sonic1 --on fceux:game.md --rig sonic1 -o run").err, "FCEUX is an NES emulator"));
}

}  // namespace
}  // namespace hbx::test
