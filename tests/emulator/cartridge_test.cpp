// The whole emulator path on the test cartridge, in Debian's Nestopia core and in MAME.
#include <algorithm>
#include <filesystem>

#include "model/games/testcart/state.hpp"
#include "model/playback.hpp"
#include "tests/support/shell.hpp"
#include "traces/format/reader.hpp"

namespace hbx::test {
namespace {

bool jumps_at_the_last_moment(const Case& setup) {
  Playback playback(setup);
  for (const Pad pad : setup.inputs) {
    const RuleSet fired = playback.step(pad);
    if (!playback.inside()) break;
    if (fired.has(static_cast<int>(testcart::Rule::last_moment_jump))) return true;
  }
  return false;
}

void expect_minimal(const Case& setup) {
  EXPECT_TRUE(jumps_at_the_last_moment(setup));
  EXPECT_LE(std::ranges::count(setup.stage.cells(), Stage::solid), 4);
  for (int frame = 0; frame < std::ssize(setup.inputs); ++frame) {
    Case shorter = setup;
    shorter.inputs.erase(shorter.inputs.begin() + frame);
    EXPECT_FALSE(jumps_at_the_last_moment(shorter)) << "frame " << frame + 1 << " is not needed";
  }
}

// The parameter is the kind of source.
class Cartridge : public ShellTest, public testing::WithParamInterface<std::string> {
 protected:
  static std::string build(const std::string& name) {
    return GetParam() + ":\"$BUILD\"/" + name + ".nes --core nestopia";
  }

  Outcome fuzz(const std::string& name, const std::string& frames) const {
    return sh("hbx fuzz testcart --jobs 1 --seed 3 --out campaign --frames " + frames + " --against " +
              build(name));
  }
};

TEST_P(Cartridge, TheRightBuildGivesItsRecordingsAgain) {
  const Outcome outcome = sh(
      R"(hbx diff --jobs 1 "$SOURCE"/corpora/testcart/{001.zst,witnesses} --subject )" + build("testcart"));
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "15 traces: 15 match"));
}

TEST_P(Cartridge, TheRightBuildMatchesItsModel) {
  const Outcome outcome = fuzz("testcart", "1k");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "no findings"));
  EXPECT_FALSE(has(outcome.out + outcome.err, "trouble"));
}

TEST_P(Cartridge, TheFaultIsFoundAndMinimised) {
  ASSERT_TRUE(exits(fuzz("testcart-faulty", "2k"), 1));
  const std::vector<std::filesystem::path> findings(
      std::filesystem::directory_iterator(folder / "campaign/findings"), {});
  ASSERT_EQ(findings.size(), 1U);
  const Trace finding = read_trace(findings[0]);
  EXPECT_EQ(finding.note("cause"), "last-moment-jump.y");

  expect_minimal(finding.setup);
  EXPECT_TRUE(exits(sh("hbx diff campaign/findings"), 1));
  EXPECT_TRUE(exits(sh("hbx diff campaign/findings --subject " + build("testcart")), 1));
  EXPECT_TRUE(exits(sh("hbx diff campaign/findings --subject " + build("testcart-faulty")), 0));
}

TEST_P(Cartridge, ARomWithNoHeaderIsGivenOne) {
  ASSERT_TRUE(exits(sh(R"(tail -c +17 "$BUILD"/testcart.nes >'bare (U).bin')"), 0));
  EXPECT_TRUE(
      exits(sh(R"(hbx diff "$SOURCE"/corpora/testcart/witnesses --jobs 1 --core nestopia --subject )" +
               GetParam() + ":'bare (U).bin'"),
            0));
}

TEST_P(Cartridge, ARecordingNamesItsEmulatorAndRom) {
  ASSERT_TRUE(
      exits(sh("hbx record testcart --count 1 --frames 20 --seed 1 -o new --on " + build("testcart")), 0));
  const Trace trace = read_trace(folder / "new/001.zst");
  EXPECT_TRUE(has(std::string(trace.note("source")), GetParam() == "mame" ? "MAME 0." : "Nestopia 1."));
  EXPECT_EQ(trace.note("rom-sha1"), sh(R"(sha1sum <"$BUILD"/testcart.nes)").out.substr(0, 40));
}

INSTANTIATE_TEST_SUITE_P(In, Cartridge, testing::Values("rom", "mame"),
                         [](const auto& kind) { return kind.param; });

}  // namespace
}  // namespace hbx::test
