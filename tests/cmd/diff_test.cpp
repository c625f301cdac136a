#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

class DiffCommand : public ShellTest {
 protected:
  void SetUp() override { ASSERT_TRUE(exits(sh("zstd -dc $SOURCE/corpora/smb1/001.zst >real.csv"), 0)); }

  // Changes the table's rows with awk: $1 is the frame, then input, x, y, vx, vy, air.
  void edit(const std::string& action) const {
    ASSERT_TRUE(
        exits(sh("awk -F, -v OFS=, -v CONVFMT=%.17g '/^[0-9]/ {" + action + "} 1' real.csv >edited.csv"), 0));
  }
};

TEST_F(DiffCommand, SaysThatARecordingMatches) {
  const Outcome outcome = sh("hbx diff - <$SOURCE/corpora/smb1/001.zst");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_EQ(outcome.out, "-: match, 600 frames of smb1\n");
}

TEST_F(DiffCommand, ShowsAMismatchOnOneScreen) {
  edit("if ($1 == 57) $3 += 0.0625; if ($1 > 590) $6 += 1");
  const Outcome outcome = sh("hbx diff edited.csv");
  EXPECT_TRUE(exits(outcome, 1));
  for (const char* part :
       {"differs at frame 57 of 600 in x: expected 297.1875, actual 297.125", "$0129.30", "$0129.20",
        "-0.0625", "-$0000.10", ">    57 RB", "56 LB", "X left foot at 300, 176", "accelerate-right",
        "run_timer=10", "later: differences on 10 more frames up to frame 600, in x, vy"}) {
    EXPECT_TRUE(has(outcome.out, part));
  }
  EXPECT_LE(std::ranges::count(outcome.out, '\n'), 36);
  EXPECT_FALSE(has(outcome.out, "hint"));
  EXPECT_FALSE(has(outcome.out, "\x1B"));
}

TEST_F(DiffCommand, JsonNamesTheFirstChannelInTheFilesOrder) {
  ASSERT_TRUE(exits(sh("awk -F, -v OFS=, '/^#/ {print; next} $1 == 9 {$3 = 1; $6 = 2.5} {print $6, $1, $2, "
                       "$3, $4}' real.csv >e.csv"),
                    0));
  const Outcome outcome = sh("hbx diff --json e.csv");
  EXPECT_TRUE(exits(outcome, 1));
  const auto json = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(json["game"], "smb1");
  EXPECT_EQ(json["frames"], 600);
  EXPECT_EQ(json["match"], false);
  EXPECT_EQ(json["first"]["frame"], 9);
  EXPECT_EQ(json["first"]["channel"], "vy");
  EXPECT_EQ(json["first"]["expected"], 2.5);
  EXPECT_EQ(json["first"]["actual"], -2.875);
}

TEST_F(DiffCommand, NamesTheUsualCauses) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"if ($1 == 50) print; if ($1 >= 50) $1++", "if the repeated row at frame 51 is dropped"},
      {"if ($1 == 50 || $1 == 90) { row = $0; $1 += n++; print; $0 = row }; $1 += n", "2 repeated rows"},
      {"now = $3 OFS $4 OFS $5 OFS $6 OFS $7; if ($1 > 0) $0 = $1 OFS $2 OFS last; last = now",
       "shifted by 1 frame: the expected figures come late"},
      {"if ($1 > 0) $3 += 8", "x has a constant offset (expected = actual +8)"},
      {"$6 = -$6", "vy has the opposite sign"},
      {"$5 *= 16", "vx has another scale (expected = actual * 16)"},
  };
  for (const auto& [action, hint] : cases) {
    edit(action);
    EXPECT_TRUE(has(sh("hbx diff edited.csv").out, hint));
    EXPECT_TRUE(has(sh("hbx diff edited.csv --with real.csv").out, hint));
  }
}

TEST_F(DiffCommand, ChannelsAndToleranceNarrowTheComparison) {
  edit("if ($1 == 9) $5 += 0.001");
  EXPECT_TRUE(exits(sh("hbx diff edited.csv"), 1));
  EXPECT_TRUE(exits(sh("hbx diff --channels x,Y edited.csv"), 0));
  EXPECT_TRUE(exits(sh("hbx diff edited.csv --tolerance 0.0011"), 0));
  EXPECT_TRUE(exits(sh("hbx diff edited.csv --tolerance 0.0009"), 1));
  EXPECT_TRUE(exits(sh("hbx diff edited.csv --tolerance -1"), 2));
  EXPECT_TRUE(has(sh("hbx diff edited.csv --channels x,z").err, "no channel 'z'"));
}

TEST_F(DiffCommand, NothingToCompareIsTrouble) {
  edit("if ($1 > 0) $0 = $1 OFS $2 \",,,,,\"");
  for (const char* script : {"hbx diff edited.csv", "sed '/^1,/,$d' real.csv | hbx diff -",
                             "hbx diff edited.csv --with real.csv"}) {
    const Outcome outcome = sh(script);
    EXPECT_TRUE(exits(outcome, 2));
    EXPECT_TRUE(has(outcome.err, "nothing to compare"));
  }
  EXPECT_TRUE(exits(sh("mkdir empty && hbx diff empty"), 2));
}

TEST_F(DiffCommand, ARecordingThatStopsShortDiffers) {
  const Outcome outcome = sh("sed '/^500,/,$d' real.csv >short.csv; hbx diff real.csv --with short.csv");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "frame 500 of 600 in end: expected goes on, actual stops"));
}

TEST_F(DiffCommand, ABadFileDoesNotStopTheBatch) {
  edit("if ($1 == 9) $3 = 0");
  const Outcome outcome =
      sh("zstd -qc real.csv | head -c 900 >cut.zst; echo notes >README; hbx diff . missing.zst");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "cut.zst:1: the file is truncated"));
  EXPECT_TRUE(has(outcome.err, "missing.zst: No such file"));
  EXPECT_TRUE(has(outcome.out, "4 traces: 1 match (600 frames), 1 differ, 2 in trouble"));
}

TEST_F(DiffCommand, JobsDoNotChangeTheOutput) {
  const std::string command = "hbx diff $SOURCE/corpora/sonic1 --subject model:sonic2 --json --jobs ";
  const Outcome one = sh(command + "1");
  EXPECT_TRUE(exits(one, 1));
  EXPECT_EQ(sh(command + "4").out, one.out);
}

TEST_F(DiffCommand, AModelMustDieWhereTheGameDid) {
  const Outcome outcome = sh(
      R"(for trace in $SOURCE/corpora/mm2/terrain/*; do zstd -dc $trace >t.csv; grep -q '^# end' t.csv && break; done
    hbx diff t.csv && sed '$d' t.csv | hbx diff -)");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "in end: expected spike, actual goes on"));
}

TEST_F(DiffCommand, RefusesAHugeLineInASmallFileAtOnce) {
  const Outcome outcome =
      sh("head -c 30M /dev/zero | tr '\\0' x | zstd -q >part; for n in {1..100}; do cat part; done "
         ">bomb.zst; hbx diff bomb.zst");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "bomb.zst:1: the line is longer than the limit"));
}

#ifndef __SANITIZE_ADDRESS__
TEST_F(DiffCommand, StreamsTenMillionFramesInUnder64MB) {
  const Outcome outcome = sh(R"(
    { sed '/^1,/,$d; s/^# row: ../# row: ##/' real.csv; seq 10000000 | awk '{print $1 "," ($1 % 90 < 30 ? "RA" : "L")}'; } | hbx replay - -o long.zst
    zstd -dc long.zst | sed '$s/,[01]$/,7/' | (ulimit -v 64000; hbx diff - --jobs 1))");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "differs at frame 10000000 of 10000000 in air"));
  EXPECT_TRUE(has(outcome.out, "9999998 "));
}
#endif

}  // namespace
}  // namespace hbx::test
