// Recognising a ROM, and finding a core for it.
#include <fmt/format.h>

#include <zlib.h>

#include <utility>
#include <vector>

#include "model/error.hpp"
#include "tests/support/shell.hpp"
#include "traces/machines/arcade_set.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/rigs/known_roms.hpp"

namespace hbx::test {
namespace {

class RomFile : public ShellTest {
 protected:
  Outcome diff(const std::string& trace, const std::string& options) const {
    return sh(R"(HOME=. XDG_CONFIG_HOME= HBX_CORES= hbx diff "$SOURCE"/corpora/)" + trace + " --subject " +
              options);
  }

  void make_hack() const {
    write("hack.nes", file_text(build_path("testcart.nes")).replace(20000, 4, "hack"));
  }

  void make_zip(const std::vector<std::pair<std::string, std::string>>& parts) const {
    write("set.zip", zip_bytes(parts));
  }

  // The parts of a set whose chips hold these texts.
  std::optional<std::string> joined(const std::vector<std::string>& chips) const {
    ArcadeSet set{};
    for (const std::string& chip : chips) {
      set.parts.push_back(
          static_cast<u32>(crc32_z(0, reinterpret_cast<const u8*>(chip.data()), chip.size())));
    }
    const std::string file = read("set.zip");
    return joined_parts(Zip("set.zip", file), set);
  }
};

TEST_F(RomFile, AnUnknownOneIsNamedByItsHash) {
  make_hack();
  const Outcome outcome = diff("testcart/001.zst", "rom:hack.nes");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "unknown ROM"));
  EXPECT_TRUE(has(outcome.err, sh("tail -c +17 hack.nes | sha1sum").out.substr(0, 40)));
  EXPECT_TRUE(has(outcome.err, "--rig"));
}

TEST_F(RomFile, AHackPlaysWithAForcedRig) {
  make_hack();
  EXPECT_TRUE(exits(diff("testcart/001.zst", "rom:hack.nes --rig testcart"), 0));
  EXPECT_TRUE(has(diff("testcart/001.zst", "rom:hack.nes --rig pong").err, "no rig for 'pong'"));
}

TEST_F(RomFile, OfAnotherGameIsRefused) {
  const Outcome outcome = diff("smb1/001.zst", R"(rom:"$BUILD"/testcart.nes)");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "is testcart, which cannot play a case of smb1"));
}

TEST_F(RomFile, AMissingCoreIsNamedWithTheFoldersSearched) {
  write("game.md", std::string(4096, 0));
  const Outcome outcome = diff("sonic1/001.zst", "rom:game.md --rig sonic1");
  EXPECT_TRUE(exits(outcome, 2));
  for (const char* advice : {"genesis_plus_gx_libretro.so", "/usr/lib/libretro", "HBX_CORES", "mame:FILE",
                             "libretro-genesisplusgx"}) {
    EXPECT_TRUE(has(outcome.err, advice));
  }
}

// The file is no library, so the error shows which one was chosen.
TEST_F(RomFile, CoresAreFoundWhereRetroArchKeepsThem) {
  write("game.sfc", std::string(4096, 0));
  for (const std::string place : {"config/retroarch/cores", "snap/retroarch/current/.config/retroarch/cores",
                                  ".local/share/Steam/steamapps/common/RetroArch/cores"}) {
    const Outcome outcome = sh(fmt::format(
        "mkdir -p {0} && touch {0}/snes9x2010_libretro.so && HOME=$PWD XDG_CONFIG_HOME=$PWD/config "
        "HBX_CORES= hbx record smw --on rom:game.sfc --rig smw -o new; rm -r {0}",
        place));
    EXPECT_TRUE(has(outcome.err, place + "/snes9x2010_libretro.so"));
  }
}

TEST_F(RomFile, AnUnknownCoreIsNamedAsTheCauseOfARigsFailure) {
  write("blank.nes", std::string(24 << 10, 0));
  ASSERT_TRUE(exits(sh("ln -s /usr/lib/*/libretro/nestopia_libretro.so other_libretro.so"), 0));
  const std::string options = "rom:blank.nes --rig testcart --core ";
  EXPECT_TRUE(
      has(diff("testcart/001.zst", options + "other_libretro.so").err, "The core is the likely cause"));
  EXPECT_FALSE(has(diff("testcart/001.zst", options + "nestopia").err, "The core is the likely cause"));
}

TEST_F(RomFile, AFileThatIsNoCoreIsRefused) {
  write("core.so", "text");
  const Outcome outcome = diff("testcart/001.zst", R"(rom:"$BUILD"/testcart.nes --core core.so)");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "cannot load the core"));
}

TEST_F(RomFile, LeftAndRightOnNestopiaIsTroubleAndNoDifference) {
  const Outcome outcome = diff("testcart/opposing/001.zst", R"(rom:"$BUILD"/testcart.nes --core nestopia)");
  EXPECT_TRUE(exits(outcome, 2));
  EXPECT_TRUE(has(outcome.err, "drops Left+Right"));
}

TEST_F(RomFile, AnArcadeSetIsJoinedByContentAndNotByName) {
  make_zip({{"a", "second"}, {"clone/b", "spare"}, {"c", "first"}});
  EXPECT_EQ(joined({"first", "second"}), "firstsecond");
  EXPECT_EQ(joined({"first", "third"}), std::nullopt);
  write("set.zip", read("set.zip").substr(0, 60));
  EXPECT_THROW(joined({"first"}), Error);
}

TEST_F(RomFile, AKnownOnePlaysInAnyOfItsForms) {
  const std::string plain = file_text(build_path("testcart.nes"));
  make_hack();
  make_zip({{"readme.txt", "text"}, {"hack.nes", read("hack.nes")}, {"games/Test (U).NES", plain}});
  write("titled.nes", plain + std::string(127, 'T'));
  write("bare.nes", plain.substr(ines_header_size));
  // This header claims a mapper that the cartridge does not have.
  write("misheaded.nes", std::string(plain).replace(7, 9, "DiskDude!"));
  for (const std::string file : {"set.zip", "titled.nes", "bare.nes", "misheaded.nes"})
    EXPECT_TRUE(exits(diff("testcart/001.zst", "rom:" + file), 0)) << file;
}

TEST_F(RomFile, AZipMustHoldOneRom) {
  make_zip({{"a.nes", "one"}, {"b.nes", "two"}});
  EXPECT_TRUE(has(diff("testcart/001.zst", "rom:set.zip").err, "holds 2 ROMs"));
  make_zip({{"a.txt", "one"}, {"b.txt", "two"}});
  EXPECT_TRUE(has(diff("testcart/001.zst", "rom:set.zip").err, "no cartridge's ROM"));
}

TEST_F(RomFile, AnSmdIsPutInOrder) {
  std::string plain;
  for (int at = 0; at < 0x8000; ++at) plain += static_cast<char>(at % 251);
  plain.replace(0x100, 4, "SEGA");
  std::string smd(512, 0);
  for (const std::size_t first : {1U, 0U, 0x4001U, 0x4000U}) {
    for (std::size_t at = 0; at < 0x4000; at += 2) smd += plain[first + at];
  }
  write("game.smd", smd);
  EXPECT_TRUE(identify_rom(folder / "game.smd", "sonic1").body() == plain);
}

TEST_F(RomFile, AMovieOfAnotherRomIsRefused) {
  const Rom rom = identify_rom(build_path("testcart.nes"), "");
  const auto fm2_of = [](const std::string& md5) {
    return parse_movie("m", "version 3\nromChecksum 0x" + md5 + "\n|0|........|||\n");
  };
  EXPECT_NO_THROW(require_same_rom(fm2_of(md5_of(rom.body())), rom));
  EXPECT_NO_THROW(require_same_rom(parse_movie("m", "|..|........|"), rom));
  EXPECT_THROW(require_same_rom(fm2_of(md5_of("another")), rom), Error);
  EXPECT_THROW(require_same_rom(parse_movie("m", "|..|.......S|"), rom), Error);
}

}  // namespace
}  // namespace hbx::test
