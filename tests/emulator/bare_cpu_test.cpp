// The bare CPU as a stand-in for the emulator, on the test cartridge.
#include <filesystem>

#include "fuzz/generate/generator.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"
#include "traces/format/provenance.hpp"
#include "traces/format/reader.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/sources/open.hpp"
#include "traces/sources/rigged_machine.hpp"

namespace hbx::test {
namespace {

class BareCpu : public ShellTest {
 protected:
  Outcome fuzz(const std::string& rom, const std::string& options) const {
    return sh("hbx fuzz testcart --jobs 1 --seed 3 --out out --core nestopia --against rom:" + rom + ' ' +
              options);
  }

  const Game& game = game_named("testcart");
  const Generator generator{game, {.opposing = false}};
  Random random{1};
};

TEST_F(BareCpu, PlaysAsNestopiaDoesInEveryField) {
  for (const char* name : {"testcart.nes", "testcart-faulty.nes"}) {
    const auto nestopia = open_source("rom:" + build_path(name), game, {.core = "nestopia"});
    const auto bare = nestopia->fast();
    ASSERT_TRUE(bare);
    while (nestopia->frames_played() < 600) {
      const Case setup = generator.invent(random, 100);
      ASSERT_EQ(bare->play(setup, Detail::whole_state).figures,
                nestopia->play(setup, Detail::whole_state).figures);
    }
  }
}

TEST_F(BareCpu, APrefetchedCaseGetsItsOwnFramesWhateverIsPlayedInBetween) {
  const auto nestopia = open_source("rom:" + build_path("testcart.nes"), game, {.core = "nestopia"});
  const auto bare = nestopia->fast();
  const std::array cases{generator.invent(random, 30), generator.invent(random, 30),
                         generator.invent(random, 30)};
  nestopia->prefetch(std::array{&cases[0], &cases[1]});
  for (const std::size_t n : {1U, 0U, 2U, 1U, 0U})
    EXPECT_EQ(nestopia->play(cases.at(n)).figures, bare->play(cases.at(n)).figures) << n;
}

TEST_F(BareCpu, GivesTheRecordingsAgainButRecordsNoEvidence) {
  const std::string source = R"( cpu:"$BUILD"/testcart.nes)";
  EXPECT_TRUE(
      exits(sh(R"(hbx diff "$SOURCE"/corpora/testcart/{0*,witnesses,opposing} --subject)" + source), 0));
  ASSERT_TRUE(exits(sh("hbx record testcart --count 1 --frames 20 -o new --on" + source), 0));
  EXPECT_EQ(provenance_of(read_trace(folder / "new/001.zst")), Provenance::engine);
  EXPECT_TRUE(has(sh("hbx record testcart --level 1 -o real --on" + source).err, "cannot record real play"));
}

TEST_F(BareCpu, SkipsARealLevelThatItCannotPlaceEvenIfNoEventActs) {
  const std::string diff = R"( | hbx diff - --subject cpu:"$BUILD"/testcart.nes)";
  const std::string moved =
      R"(zstdcat "$SOURCE"/corpora/testcart/001.zst | sed 's/^# origin:.*/# origin: 512 0)";
  EXPECT_TRUE(has(sh(moved + "/'" + diff).err, "cannot be given this case"));
  EXPECT_TRUE(has(sh(moved + R"(\n# level: 2/')" + diff).out, "it is real play"));
}

TEST_F(BareCpu, ChecksTheCasesWhileTheEmulatorRecordsTheFinding) {
  const Outcome outcome = fuzz(R"("$BUILD"/testcart-faulty.nes)", "--frames 20k");
  EXPECT_TRUE(exits(outcome, 1));
  EXPECT_TRUE(has(outcome.out, "on a bare 6502"));
  EXPECT_TRUE(has(outcome.out, "on Nestopia"));
  const Trace finding = read_trace(std::filesystem::directory_iterator(folder / "out/findings")->path());
  EXPECT_EQ(provenance_of(finding), Provenance::recording);
  EXPECT_TRUE(finding.note("source").starts_with("Nestopia"));
  // The finding remembers the ROM's path, which a replay must not pass on.
  EXPECT_TRUE(has(std::string(finding.note("campaign")), "testcart-faulty.nes"));
  EXPECT_FALSE(has(sh("hbx replay $(ls out/findings/* | head -1)").out, "testcart-faulty.nes"));
}

TEST_F(BareCpu, CanBeDoneWithout) {
  const Outcome outcome = fuzz(R"("$BUILD"/testcart.nes)", "--frames 100 --emulator-only");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_FALSE(has(outcome.out, "bare"));
}

TEST_F(BareCpu, LeavesABoardThatItLacksToTheEmulator) {
  constexpr std::size_t mapper_byte = 6;
  constexpr char cnrom = 0x30;
  std::string rom = file_text(build_path("testcart.nes"));
  rom[mapper_byte] = cnrom;
  write("other.nes", rom);
  const Outcome outcome = fuzz("other.nes", "--frames 300");
  EXPECT_TRUE(exits(outcome, 0));
  EXPECT_TRUE(has(outcome.out, "on Nestopia"));
}

// The patch stands for a hack in which a needless call has come to matter: it weakens the gravity of a fall.
TEST_F(BareCpu, PlaysWholeFramesOnceThePlayersRoutinesAloneDiffer) {
  const Rom rom = identify_rom(build_path("testcart.nes"), "");
  const auto rigged = [&](std::vector<RomPatch> patches) {
    return RiggedMachine(bare_cpu(rom)->start(), rom, std::move(patches));
  };
  RiggedMachine whole = rigged({});
  const std::size_t fall_gravity = rom.body().find("\xA2\x80") + 1;  // LDX #128
  RiggedMachine cut_down = rigged({{fall_gravity, {100}, {128}}});
  const Case jump = read_trace(source_path("corpora/testcart/001.zst")).setup;
  Case stand = jump;
  stand.inputs = {Pad()};
  const auto agree = [&](const Case& setup) {
    return cut_down.play(setup).figures == whole.play(setup).figures;
  };
  EXPECT_TRUE(agree(stand)) << "the first case is played both ways";
  EXPECT_FALSE(agree(jump)) << "the next is played with the patch";
  for (int round = 0; round < 3; ++round) EXPECT_TRUE(agree(jump));
}

}  // namespace
}  // namespace hbx::test
