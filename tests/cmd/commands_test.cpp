// The smaller subcommands, and what all of them share.
#include "model/registry.hpp"
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

using Commands = ShellTest;

TEST_F(Commands, HelpHasExamplesAndBadUsageIsTrouble) {
  EXPECT_TRUE(has(sh("hbx --version").out, "hbx 0."));
  for (const std::string command :
       {"", "diff", "replay", "record", "fuzz", "minimize", "report", "merge", "games", "rules", "serve"}) {
    const Outcome outcome = sh("hbx " + command + " --help");
    EXPECT_TRUE(exits(outcome, 0));
    EXPECT_TRUE(has(outcome.out, "Examples:\n  hbx " + command));
  }
  for (const std::string words :
       {"", "dance", "diff", "diff a --wat", "games zelda", "fuzz smb1", "fuzz smb1 --against smb1.nes",
        "fuzz smb1 --against model:sonic1", "fuzz smb1 --against model:smb1 --time soon", "report .",
        "games >/dev/full"}) {
    const Outcome outcome = sh("hbx " + words);
    EXPECT_TRUE(exits(outcome, 2)) << words;
    EXPECT_FALSE(outcome.err.empty()) << words;
  }
  EXPECT_EQ(sh("ls").out, "");
}

TEST_F(Commands, ReplayNeverSeesTheLaterFigures) {
  const Outcome outcome = sh(R"(zstd -dc $SOURCE/corpora/sonic2/001.zst >real.csv
    sed -E '/^[1-9]/s/^([0-9]+,[A-Z]*),.*/\1,1,2,3,4,5,6/' real.csv | hbx replay - -o model.zst && hbx diff real.csv --with model.zst && zstd -dc model.zst)");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "# source: model sonic2\n"));
  EXPECT_FALSE(has(outcome.out, "rom-sha1"));
}

TEST_F(Commands, OutputIsNeverAnInputAndIsWholeOrAbsent) {
  ASSERT_TRUE(
      exits(sh("cp $SOURCE/corpora/smb1/001.zst in.zst && ln -s in.zst link.zst && echo old >out.csv"), 0));
  const std::string before = read("in.zst");
  for (const char* script :
       {"hbx replay in.zst -o ./in.zst", "hbx replay in.zst -o link.zst", "hbx replay - -o in.zst <in.zst",
        "hbx minimize in.zst --against model:smb2j -o in.zst"}) {
    EXPECT_TRUE(has(sh(script).err, "is also an input"));
  }
  EXPECT_EQ(read("in.zst"), before);
  EXPECT_TRUE(exits(sh("ulimit -f 4; hbx replay in.zst -o out.csv"), 2));
  EXPECT_TRUE(exits(sh("head -c 2000 in.zst | hbx replay - -o out.csv"), 2));
  EXPECT_EQ(read("out.csv"), "old\n");
  EXPECT_EQ(sh("ls -A | grep -c part").out, "0\n");
}

TEST_F(Commands, RecordRepeatsBySeedAndKeepsWhatIsThere) {
  ASSERT_TRUE(exits(sh("for out in a b a; do hbx record mm3 --count 3 --seed 5 -o $out || exit; done"), 0));
  EXPECT_EQ(read("a/002.zst"), read("b/002.zst"));
  EXPECT_NE(read("a/001.zst"), read("a/002.zst"));
  EXPECT_TRUE(has(sh("hbx diff a").out, "6 traces: 6 match"));
}

TEST_F(Commands, RulesCountsOnlyRealFramesThatMatch) {
  EXPECT_TRUE(has(sh("hbx rules smb1 $SOURCE/corpora/smb1").out, "unwitnessed: none"));
  const std::string own = sh("hbx record smb1 -o own && hbx rules smb1 own").out;
  EXPECT_TRUE(has(own, "0 recordings"));
  EXPECT_TRUE(has(own, "Not counted: 10 traces"));
  const std::string spoilt = sh("zstd -dc $SOURCE/corpora/smb1/001.zst | sed 's/^1,LAB,369/1,LAB,368/' | hbx "
                                "rules smb1 - | grep ^jump-class-0 | tr -s ' '")
                                 .out;
  EXPECT_TRUE(has(spoilt, "jump-class-0 0 "));
}

TEST_F(Commands, GamesDescribesEach) {
  const std::string table = sh("hbx games").out;
  for (const Game& game : all_games()) {
    EXPECT_TRUE(has(table, game.title));
    EXPECT_TRUE(has(sh("hbx games " + game.id).out, game.poses.at(0).name));
  }
  EXPECT_TRUE(has(sh("hbx games smb1").out, "box:    x +3 to +13, y +20 to +32 (11 x 13 px)"));
}

TEST_F(Commands, TheManualHasThePresentTableOfGames) {
  EXPECT_TRUE(has(file_text(source_path("docs/games.md")), sh("hbx games").out));
}

TEST_F(Commands, TheTraceFuzzerTakesTheRecordings) {
  EXPECT_TRUE(exits(sh("trace_fuzzer $SOURCE/corpora/*/001.zst $SOURCE/CMakeLists.txt"), 0));
}

}  // namespace
}  // namespace hbx::test
