#include <algorithm>

#include "model/registry.hpp"
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class ShowCommand : public ShellTest {
 protected:
  // A small Mario under a ? block, beside a coin.
  void SetUp() override {
    const auto symbol = [](std::string_view name) {
      return static_cast<char>(
          std::ranges::find(game_named("smb1").arena.kinds, name, &TileKind::name)->symbol);
    };
    std::string text = "# hbx-trace: 1\n# game: smb1\n# player: small\n# tile: 16\n# origin: 0 32\n";
    text += std::string("# row: .......\n# row: ..") + symbol("? block") + "..." + symbol("coin") + "\n";
    text +=
        "# row: .......\n# row: .......\n# row: .......\n# row: #######\n# object: x=80 y=96 width=16 "
        "height=16\n";
    text += "frame,input,x,y\n0,,32,80\n";
    for (int frame = 1; frame <= 60; ++frame)
      text += std::to_string(frame) + (frame < 20 ? ",A,,\n" : frame < 40 ? ",,,\n" : ",R,,\n");
    write("case.csv", text);
  }
};

TEST_F(ShowCommand, PlaysACaseOnTheModel) {
  const Outcome outcome = sh("LC_ALL=C COLUMNS=100 hbx show case.csv");
  EXPECT_TRUE(exits(outcome, 0));
  for (const char* part : {"case.csv: smb1, 60 frames, from model smb1", "@ start", "X end", "* path",
                           "O object", " coin", "! changed by the end", "#######"}) {
    EXPECT_TRUE(has(outcome.out, part));
  }
  EXPECT_TRUE(std::ranges::all_of(
      outcome.out, [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); }));
  EXPECT_TRUE(has(sh("LC_ALL=C.UTF-8 hbx show case.csv").out, "███████"));
}

TEST_F(ShowCommand, DrawsARecordingAndNotTheModel) {
  ASSERT_TRUE(exits(sh("sed 's/^60,R,,/60,R,77,50/' case.csv >odd.csv"), 0));
  EXPECT_TRUE(has(sh("hbx show odd.csv --svg").out, R"(d="M40.5,104.5 L85.5,74.5 ")"));
}

TEST_F(ShowCommand, ALeapIsAGapButAFastRunIsALine) {
  const auto path = [&](const std::string& rows) {
    return sh("{ sed '/^0,/q' case.csv; printf '" + rows +
              "'; } | hbx show - --svg | grep -o ' [ML][0-9]' | tr -cd ML")
        .out;
  };
  EXPECT_EQ(path("1,,33,80\\n2,,34,80\\n3,,99,80\\n4,,98,80\\n"), "LLML");
  EXPECT_EQ(path("1,,92,80\\n2,,152,80\\n3,,212,80\\n"), "LLL");
}

TEST_F(ShowCommand, EveryGameFitsTheTerminalAndGivesWellFormedSvg) {
  const Outcome outcome = sh(R"(
    for folder in $SOURCE/corpora/*/ $SOURCE/corpora/*/terrain/; do
      traces=("$folder"*.zst)
      [ -f "$traces" ] || continue
      LC_ALL=C COLUMNS=60 hbx show "$traces" >text && hbx show "$traces" -o $((++n)).svg || exit
      grep -q '@ start' text || exit 3
      tail -n +2 text
    done | awk 'length > most {most = length} END {print most}' &&
    python3 -c 'import sys, xml.etree.ElementTree as E; [E.parse(f) for f in sys.argv[1:]]' *.svg)");
  ASSERT_TRUE(exits(outcome, 0));
  EXPECT_LE(std::stoi(outcome.out), 60);
  EXPECT_GE(std::stoi(outcome.out), 50);
}

TEST_F(ShowCommand, SvgHasKindsObjectsChangesAndPoses) {
  ASSERT_TRUE(exits(sh("hbx show case.csv -o case.svg"), 0));
  for (const char* part :
       {">? block<", ">coin<", R"(<rect x="80" y="96" width="16" height="16")",
        R"(id="changed" d="M32 48h16v16H32z")", R"(<g class="pose"><rect)", ">test point<"}) {
    EXPECT_TRUE(has(read("case.svg"), part));
  }
}

TEST_F(ShowCommand, DrawsTheFramesAskedFor) {
  EXPECT_TRUE(has(sh("hbx show case.csv --from 10 --frames 5").out, "frames 10 to 15 of 60"));
  const Outcome beyond = sh("hbx show case.csv --from 61");
  EXPECT_TRUE(exits(beyond, 2));
  EXPECT_TRUE(has(beyond.err, "the run ends at frame 60"));
}

TEST_F(ShowCommand, NeverWritesOverItsInput) {
  const std::string before = read("case.csv");
  EXPECT_TRUE(exits(sh("hbx show case.csv -o ./case.csv"), 2));
  EXPECT_EQ(read("case.csv"), before);
}

}  // namespace
}  // namespace hbx::test
