// The search must go on finding small changes to the test cartridge's code within a budget of frames. A seed
// repeats exactly, so a failure means that the search has changed.
#include "tests/support/shell.hpp"

namespace hbx::test {
namespace {

using namespace std::string_literals;

struct Fault {
  std::string name;
  std::string code;  // whose second byte, an instruction's operand, is changed
  char operand;
  int budget;
};

class PlantedFault : public ShellTest, public testing::WithParamInterface<Fault> {};

TEST_P(PlantedFault, IsFoundWithinItsBudget) {
  const Fault& fault = GetParam();
  std::string rom = file_text(build_path("testcart.nes"));
  const std::size_t place = rom.find(fault.code);
  ASSERT_NE(place, std::string::npos) << "the cartridge no longer has this code";
  rom[place + 1] = fault.operand;
  write("changed.nes", rom);
  for (const std::string seed : {"1", "2", "3"}) {
    EXPECT_TRUE(exits(sh("hbx fuzz testcart --against cpu:changed.nes --rig testcart --jobs 1 --seed " +
                         seed + " --out " + seed + " --frames " + std::to_string(fault.budget)),
                      1));
  }
}

INSTANTIATE_TEST_SUITE_P(, PlantedFault,
                         testing::Values(Fault{"TopSpeedIsTestedLate", "\xC9\x00\xA5\x05\xE9\x02"s, 9,
                                               16'000},
                                         Fault{"TheRightEdgeIsAPixelShort", "\x69\x0B\x20", 10, 2'000},
                                         Fault{"TheFloorIsTestedAPixelShort", "\x69\x0B\xAA", 10, 8'000},
                                         Fault{"WallsAreTestedAPixelShort", "\x69\x0F\xA8", 14, 8'000},
                                         Fault{"GraceIsAFrameShort", "\xA9\x04\x85\x09", 3, 2'000}),
                         [](const auto& fault) { return fault.param.name; });

}  // namespace
}  // namespace hbx::test
