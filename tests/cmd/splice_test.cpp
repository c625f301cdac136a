// hbx export --after: a finding put back into the movie that it started from.
#include "tests/support/shell.hpp"
#include "traces/format/zip.hpp"
#include "traces/movies/controls.hpp"

namespace hbx::test {
namespace {

using namespace std::string_literals;

class Splicing : public ShellTest {
 protected:
  // The finding starts after record 3. Record 5 is a lag frame.
  void SetUp() override {
    write("finding.csv",
          "# hbx-trace: 2\n# game: smb1\n# tile: 16\n# origin: 0 32\n# row: ......\n# row: ......\n# row: "
          "######\n"
          "frame,record,input,x,y\n0,3,,24,32\n1,4,L,,\n2,6,RA,,\n");
  }

  std::string spliced(const std::string& movie, const std::string& format) const {
    write("movie", movie);
    const Outcome outcome = sh("hbx export finding.csv --after movie --format " + format);
    return outcome.status == 0 ? outcome.out : outcome.err;
  }
};

TEST_F(Splicing, AnFm2IsKeptByteForByte) {
  const std::string kept =
      "version 3\r\ncomment author me\r\nport1 1\r\n|0|    T   "
      "|........||\r\n|1|........|R.......||\r\n|0|......B.|........||\r\n";
  EXPECT_EQ(spliced(kept + "|0|...U....|...U....||\r\n", "fm2"),
            kept + "|0|.L......|........||\r\n|0|R......A|........||\r\n|0|R......A|........||\r\n");
}

TEST_F(Splicing, ABinaryFm2GetsItsNewLength) {
  EXPECT_EQ(spliced("version 3\nbinary 1\nlength 4\nport1 0\n|\0\x08\1\0\0\2\0\x10project"s, "fm2"),
            "version 3\nbinary 1\nlength 6\nport1 0\n|\0\x08\1\0\0\2\0\x40\0\x81\0\x81"s);
}

TEST_F(Splicing, ABk2KeepsItsOtherMembersButNoStaleLagLog) {
  const std::string header = "Platform NES\nAuthor me\n";
  const std::string kept =
      "[Input]\nLogKey:#Reset|#P1 Left|P1 Right|P1 Start|P1 A|#P2 A|\n|.|..S.|.|\n|r|....|.|\n|.|....|A|\n";
  const std::string bytes = spliced(zip_bytes({{"Header.txt", header},
                                               {"SyncSettings.json", "{}"},
                                               {"LagLog", "{}"},
                                               {"Input Log.txt", kept + "|.|...A|A|\n[/Input]\n"}}),
                                    "bk2");
  const Zip zip("spliced", bytes);
  EXPECT_EQ(zip.read("Input Log.txt"), kept + "|.|L...|.|\n|.|.R.A|.|\n|.|.R.A|.|\n[/Input]\n");
  EXPECT_EQ(zip.read("Header.txt"), header);
  EXPECT_EQ(zip.read("SyncSettings.json"), "{}");
  EXPECT_FALSE(zip.has("LagLog"));
}

TEST_F(Splicing, AnotherFormatIsShiftedToItsEmulator) {
  const std::string sol = "|..|....S...|........|\n|.r|........|.......A|\n|..|........|........|\n";
  std::vector<Controls> wanted = controls_of(parse_movie("m", sol));
  for (const char* buttons : {"L", "RA", "RA"}) wanted.push_back({.pads = {Pad::of(buttons), {}}});
  const Movie bk2 = parse_movie("m", spliced(sol, "bk2"));
  EXPECT_EQ(bk2.emulator, "quickerNES");
  EXPECT_EQ(controls_of(bk2), wanted);
  const Movie fm2 = parse_movie("m", spliced(sol, "fm2"));
  wanted.insert(wanted.begin(), 2, Controls{});
  EXPECT_EQ(controls_of(fm2), wanted);
  EXPECT_EQ(fm2.rom_digest, "8e3630186e35d477231bf8fd50e54cdd");
}

TEST_F(Splicing, WhatDoesNotFitIsRefused) {
  EXPECT_TRUE(has(spliced("version 3\n|0|........|||\n", "fm2"), "they are of another movie"));
  EXPECT_TRUE(has(spliced("version 3\nromFilename Metroid\n|0|........|||\n", "fm2"), "a movie of metroid"));
  EXPECT_TRUE(has(spliced("|..|.......S|\n", "bk2"), "a movie for the Mega Drive"));
  EXPECT_TRUE(exits(sh("hbx export finding.csv --after movie --format fm2 -o movie"), 2));
  EXPECT_TRUE(
      has(sh("hbx export $SOURCE/corpora/smb1/001.zst --after movie -o m.fm2").err, "no 'record' column"));
}

}  // namespace
}  // namespace hbx::test
