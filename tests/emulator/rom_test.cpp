// Recognising a ROM, and finding a core for it.
#include <zip.h>
#include <zlib.h>

#include <utility>
#include <vector>

#include "model/error.hpp"
#include "tests/support/shell.hpp"
#include "traces/machines/arcade_set.hpp"

namespace hbx::test {
namespace {

class RomFile : public ShellTest {
 protected:
  Outcome diff(const std::string& trace, const std::string& options) const {
    return sh(R"(HOME=. HBX_CORES= hbx diff "$SOURCE"/corpora/)" + trace + " --subject " + options);
  }

  void make_hack() const {
    write("hack.nes", file_text(build_path("testcart.nes")).replace(20000, 4, "hack"));
  }

  void make_zip(const std::vector<std::pair<std::string, std::string>>& parts) const {
    zip_t* zip = zip_open((folder / "set.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : parts) {
      zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    }
    ASSERT_EQ(zip_close(zip), 0);
  }

  // The parts of a set whose chips hold these texts.
  std::optional<std::string> joined(const std::vector<std::string>& chips) const {
    ArcadeSet set{};
    for (const std::string& chip : chips) {
      set.parts.push_back(
          static_cast<u32>(crc32_z(0, reinterpret_cast<const u8*>(chip.data()), chip.size())));
    }
    const std::string file = read("set.zip");
    const auto bytes = joined_parts(std::vector<u8>(file.begin(), file.end()), set, "set.zip");
    return bytes ? std::optional(std::string(bytes->begin(), bytes->end())) : std::nullopt;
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
  for (const char* advice : {"genesis_plus_gx_libretro.so", "/usr/lib/libretro", "HBX_CORES", "mame:FILE"}) {
    EXPECT_TRUE(has(outcome.err, advice));
  }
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

TEST_F(RomFile, AZippedCartridgeMustBeUnpacked) {
  make_zip({{"testcart.nes", file_text(build_path("testcart.nes"))}});
  for (const std::string options : {"rom:set.zip", "mame:set.zip --rig testcart"}) {
    const Outcome outcome = diff("testcart/001.zst", options);
    EXPECT_TRUE(exits(outcome, 2));
    EXPECT_TRUE(has(outcome.err, "must be unpacked"));
  }
}

}  // namespace
}  // namespace hbx::test
