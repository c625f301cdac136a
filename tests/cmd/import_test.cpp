// Other people's files on the command line: movies for import, export and replay, and bare logs for diff.
#include "tests/support/shell.hpp"
#include "traces/format/zip.hpp"

namespace hbx::test {
namespace {

class Importing : public ShellTest {
 protected:
  void SetUp() override { ASSERT_TRUE(exits(sh("cp $SOURCE/tests/fixtures/{movies,logs}/* ."), 0)); }

  // Its standard output and error.
  std::string run(const std::string& script, int status) const {
    const Outcome outcome = sh(script);
    EXPECT_TRUE(exits(outcome, status)) << script;
    return outcome.out + outcome.err;
  }

  std::string diff_log(const std::string& log, const std::string& options, int status) const {
    write("log.csv", log);
    run("hbx diff trace.csv --with log.csv " + options, status);
    return run("hbx diff log.csv --with trace.csv " + options, status);
  }

  std::string inputs_of(const std::string& command) const {
    return sh(command + " | grep '^[1-9]' | cut -d, -f2 | paste -sd/").out;
  }
};

TEST_F(Importing, AMovieOfAKnownGameBecomesACaseThatPlays) {
  EXPECT_TRUE(has(run("hbx import hop.fm2 -o hop.zst", 0), "left out: Start"));
  EXPECT_TRUE(has(run("hbx replay hop.zst", 0), "# game: smb1\n"));
  EXPECT_EQ(inputs_of("hbx replay hop.zst"), "/R/RAB/LR/UD\n");
  EXPECT_TRUE(has(run("hbx import hop.fm2 --game mm2", 0), "# game: mm2\n"));
  const std::string staged = run("hbx import hop.fm2 --stage trace.csv --from 2", 0);
  EXPECT_TRUE(has(staged, "\n0,,32,44,"));
  EXPECT_TRUE(has(staged, "\n1,R,,"));
  EXPECT_FALSE(has(staged, "# source:"));
}

TEST_F(Importing, AMovieOfNoKnownGameBecomesAScript) {
  write("other.fm2", "version 3\nromFilename \xB3\xC3\xA9\n|0|R.......|||\n|0|.......A|||\n");
  run("hbx import other.fm2 -o script.csv && hbx import other.fm2 -o script.zst", 0);
  EXPECT_TRUE(read("script.csv").ends_with("\nframe,input\n0,\n1,R\n2,A\n"));
  EXPECT_TRUE(has(read("script.csv"), "# rom-name: ?\xC3\xA9\n"));
  EXPECT_TRUE(has(run("hbx diff script.csv", 2), "no game, stage or figures"));
  EXPECT_TRUE(has(run("hbx diff script.csv --with trace.csv", 2), "no game, stage or figures"));
  EXPECT_EQ(inputs_of("hbx replay trace.csv --inputs script.zst"), "R/A\n");
  EXPECT_TRUE(has(run("hbx export script.csv --format fm2", 0), "|0|R.......|||\n|0|.......A|||\n"));
}

TEST_F(Importing, ReplayPlaysARangeOfAMovie) {
  run("hbx replay trace.csv --inputs hop.fm2 --from 2 --to 3 -o run.csv && hbx diff run.csv", 0);
  EXPECT_EQ(inputs_of("cat run.csv"), "R/RAB\n");
  EXPECT_TRUE(has(read("run.csv"), "it is of smb1, and is played on sonic1"));
  EXPECT_TRUE(has(run("hbx replay trace.csv --from 2", 2), "need --inputs"));
}

TEST_F(Importing, ExportedInputsComeBack) {
  for (const auto& [game, movie] : {std::pair{"smb1", "m.fm2"},
                                    {"mm2", "m.bk2"},
                                    {"sonic2", "m.bk2"},
                                    {"smw", "m.bk2"},
                                    {"metroid2", "m.bk2"},
                                    {"celeste", "m.tas"}}) {
    const std::string trace = "$SOURCE/corpora/" + std::string(game) + "/001.zst";
    run("hbx export " + trace + " -o " + movie + " && hbx import " + movie + " -o back.csv", 0);
    EXPECT_EQ(inputs_of("cat back.csv"), inputs_of("hbx replay " + trace)) << game;
    EXPECT_TRUE(has(read("back.csv"), "# game: " + std::string(game) + "\n"));
  }
}

TEST_F(Importing, NothingIsLostOrOverwritten) {
  EXPECT_TRUE(has(run("hbx export trace.csv -o m.tas", 2), "frame 3 holds B"));
  run("test ! -e m.tas", 0);
  EXPECT_EQ(run("hbx export trace.csv --format tas --buttons B=J", 0), "   2,L\n   1,L,J\n");
  EXPECT_TRUE(has(run("hbx export trace.csv -o m.avi", 2), "--format"));
  write("top.tas", "Read,dash\n");
  for (const char* command :
       {"import hop.fm2 -o hop.fm2", "export hop.fm2 -o ./hop.fm2", "export top.tas -o dash.tas",
        "import hop.fm2 --stage trace.csv -o trace.csv", "replay trace.csv --inputs hop.fm2 -o hop.fm2"})
    run("hbx " + std::string(command), 2);
  run("for file in $SOURCE/tests/fixtures/{movies,logs}/*; do cmp $file ${file##*/} || exit; done", 0);
}

TEST_F(Importing, ReadFindsFilesAsCelesteTasDoes) {
  run("mkdir -p Levels/in && cd Levels && printf '1,R\\n#Stop\\n1,L\\n' | tee '9D, the end.tas' 1A.tas "
      ">1AB.tas",
      0);
  for (const char* line : {R"(Read,"levels/9d, the",0,Stop)", R"(read LEVELS\1a 0 Stop)"}) {
    write("top.tas", line);
    EXPECT_EQ(inputs_of("hbx import top.tas"), "R\n") << line;
  }
  write("top.tas", "Read,Levels/1");
  EXPECT_TRUE(has(run("hbx import top.tas", 2), "which may be"));
  write("Levels/in/top.tas", "Read,../1A");
  EXPECT_TRUE(has(run("hbx import Levels/in/top.tas", 2), "--root"));
  EXPECT_EQ(inputs_of("hbx import Levels/in/top.tas --root ."), "R/L\n");
  EXPECT_EQ(inputs_of("mkdir Levels/.git; hbx import Levels/in/top.tas"), "R/L\n");
  write("Levels/in/top.tas", "Read,../.git/config");
  EXPECT_TRUE(has(run("touch Levels/.git/config; hbx import Levels/in/top.tas", 2), "no .tas file"));
}

TEST_F(Importing, AnExportedBk2NamesItsRomAsBizHawkDoes) {
  for (const auto& [game, hash] : {std::pair{"smb1", "EA343F4E445A9050D4B4FBAC2C77D0693B1D0922"},
                                   {"sonic1", "09DADB5071EB35050067A32462E39C5F"},
                                   {"smw", "6B47BB75D16514B6A476AA0C73A683A2A4C18765"}}) {
    run("hbx replay $SOURCE/corpora/" + std::string(game) + "/001.zst | hbx export - -o m.bk2", 0);
    const std::string bytes = read("m.bk2");
    EXPECT_TRUE(has(Zip("m", bytes).read("Header.txt").value_or(""), "\nSHA1 " + std::string(hash) + "\n"));
    EXPECT_TRUE(has(Zip("m", bytes).read("SyncSettings.json").value_or(""), R"({"o":{"$type":"BizHawk.)"));
  }
}

TEST_F(Importing, ReadStaysInTheScriptsFolder) {
  run("mkdir -p in/parts && cp dash.tas in/parts && ln -s ../dash.tas in/link.tas", 0);
  write("in/top.tas", "1,U\nRead,parts/dash,Start,5\n1,D\n");
  EXPECT_EQ(inputs_of("hbx import in/top.tas"), "U/RJ/RJ/R/D\n");
  for (const std::string& name : {std::string("../dash.tas"), std::string("link"), folder / "dash.tas"}) {
    write("in/top.tas", "Read," + name + "\n");
    EXPECT_TRUE(has(run("hbx import in/top.tas", 2), "outside the script's folder"));
  }
  write("in/top.tas", "Read,top\n");
  EXPECT_TRUE(has(run("hbx import in/top.tas", 2), "read itself"));
}

TEST_F(Importing, ABareLogIsComparedOnEitherSide) {
  EXPECT_TRUE(has(diff_log(read("port.csv"), "", 0), "match, 3 frames of sonic1 (not compared: mode)"));
  run("tr , '\\t' <port.csv | gzip | hbx diff - --with trace.csv", 0);
  EXPECT_TRUE(has(diff_log("frame,x\n1,31.953125\n2,31.5\n", "--json", 1),
                  R"("frame":2,"channel":"x","expected":31.5,"actual":31.859375)"));
  EXPECT_TRUE(has(run("hbx diff port.csv", 2), "--with"));
}

TEST_F(Importing, OptionsDescribeALog) {
  const std::string log = "My port\n\nTick;PX;Sub;Up;Speed\n101;1F;F4;-28;FFF4\n102;1F;DC;-28;FFE8\n";
  const std::string options =
      "--columns frame=tick,x=px+sub,y=up,vx=speed --scale sub=1/256,vx=1/256,y=-1 --offset y=16 ";
  EXPECT_TRUE(has(diff_log(log, options + "--hex x,vx --signed vx=16 --frame-offset -100", 0),
                  "compared 2 of 3 frames"));
  EXPECT_TRUE(has(diff_log(log, options + "--hex x,vx --signed vx=16", 2), "--frame-offset"));
  EXPECT_TRUE(has(diff_log(log, options + "--hex x,vx", 2), "--signed vx=BITS"));
  EXPECT_TRUE(has(diff_log(log, options, 2),
                  "log.csv:4: bad number '1F' in column px: if it is hexadecimal, give --hex px"));
  EXPECT_TRUE(has(diff_log(log, "", 2), "--columns"));
  EXPECT_TRUE(has(diff_log(log, "--columns px=x", 2), "did you mean x=px"));
  EXPECT_TRUE(has(diff_log(log, "--columns x=px --scale nope=2", 2), "no column 'nope'"));
  EXPECT_TRUE(has(run("hbx diff trace.csv --with trace.csv --hex x", 2), "both sides are traces"));
}

TEST_F(Importing, APartialLogSaysHowMuchWasCompared) {
  EXPECT_TRUE(has(diff_log("frame,y\n1,44\n3,49.5\n9,0\n", "", 0), "compared 2 of 9 frames"));
  EXPECT_TRUE(has(diff_log("frame,x,y\n1,,44\n", "", 2), "the column x is empty"));
  EXPECT_TRUE(has(diff_log("y\n44\n44\n44\n49.5\n", "", 0), "no frame column"));
  EXPECT_TRUE(has(diff_log("y\n44\n44\n49.5\n", "", 2), "--frame-offset 1"));
  diff_log("y\n44\n44\n49.5\n", "--frame-offset 1", 0);
  diff_log("y\n44\n44\n49.5\n", "--frame-offset 0", 1);
}

TEST_F(Importing, BadLogsAreErrorsNotMatches) {
  for (const auto& [log, cause] : {std::pair{"frame,x\n", "no rows"},
                                   {"frame,x\n0,32\n", "nothing to compare"},
                                   {"frame,x\n1,\n2,\n", "nothing to compare"},
                                   {"frame,left\n1,2\n", "--columns x=left"},
                                   {"frame,x\n1,nan\n", "bad number"},
                                   {"x\n32\n#DIV/0!\n", "bad number"},
                                   {"frame,x\n2,1\n1,1\n", "out of order"},
                                   {"frame,x\n1.5,1\n", "bad frame"},
                                   {"frame,x,x\n1,1,1\n", "two columns"},
                                   {"frame,x,y\n1,31.9", "truncated"}})
    EXPECT_TRUE(has(diff_log(log, "", 2), cause));
}

TEST_F(Importing, ADamagedHeaderIsNoBareLog) {
  for (const char* damage : {"1d", "2d", "1,4d", "1s/hbx/hb/", "s/^# //", "2,9d"})
    run("sed '" + std::string(damage) + "' trace.csv >damaged.csv && hbx diff damaged.csv --with trace.csv",
        2);
}

TEST_F(Importing, OpenGgfNeedsNoOptions) {
  const std::string report = diff_log(read("physics.csv"), "", 0);
  EXPECT_TRUE(has(report, "match, 3 frames"));
  EXPECT_TRUE(has(report, "dropped 1 lag row, the first at its own frame 2"));
  run("sed -E '1s/,([xyg]|air|angle|ground)(,|_)/,sonic_\\1\\2/g; 1s/,(y|air),/,sonic_\\1,/g' physics.csv | "
      "gzip >s2.gz && hbx diff s2.gz --with trace.csv",
      0);
  EXPECT_TRUE(
      has(run("sed s/F980/F981/ physics.csv | hbx diff - --with trace.csv", 1), "frame 3 of 3 in vy"));
  EXPECT_EQ(inputs_of("hbx import physics.csv"), "L/L/LA\n");
}

TEST_F(Importing, TwoBareLogsAreCompared) {
  run("hbx diff port.csv --with physics.csv", 0);
  EXPECT_TRUE(
      has(run("hbx diff physics.csv --with port.csv --offset y=1", 1), "in y: expected 44, actual 45"));
}

TEST_F(Importing, TheFuzzersPassOnTheFixtures) { run("movie_fuzzer * && log_fuzzer *", 0); }

}  // namespace
}  // namespace hbx::test
