// The test cartridge. Its level is in ROM, so a stage is patched in. tests/cartridge/testcart.s has the
// addresses.
#include <array>

#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 pad_read = 0x0B;
constexpr u32 frame_counter = 0x0C;
constexpr std::size_t level_offset = 0xF000 - 0xC000;
constexpr int level_edge = 16;  // tiles

RamMap ram_map() {
  return {
      ram::bytes("x", {0x01, 0x00}),
      ram::bytes("y", {0x03, 0x02}),
      ram::signed_bytes("vx", {0x05, 0x04}),
      ram::signed_bytes("vy", {0x07, 0x06}),
      ram::bytes("air", {0x08}),
      ram::bytes("grace", {0x09}),
      ram::bits("jump_held", 0x0A, 0x80),
  };
}

class TestcartRig final : public Rig {
 public:
  TestcartRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    hold({}, 2);  // until it has cleared its RAM
    wait_until([&] { return read(frame_counter) == 1; }, 60, "the game to begin");
  }

  void load(const Case& setup) override {
    std::array<u8, std::size_t{level_edge} * level_edge> level{};
    u8* next = level.data();
    for (int row = 0; row < level_edge; ++row) {
      for (int column = 0; column < level_edge; ++column) {
        *next++ = setup.stage.cell(column, row) == Stage::solid ? 1 : 0;
      }
    }
    machine().patch_rom(level_offset, level);
    write_start(setup);
  }

  std::string_view step(Pad pad) override {
    const u8 before = read(frame_counter);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(before + 1), "one logic frame");
    expect(read(pad_read) == nes_pad_byte(pad), "the game to read the buttons sent");
    return {};
  }
};

}  // namespace

RigInfo rigs::testcart() {
  return {
      .game = "testcart",
      .board = {.console = Console::nes, .ines = {1, 1, 0, 0}},
      .roms = {{.sha1 = "7b43af038851672800879d4c1475c71417a0c1e4"},   // testcart.nes
               {.sha1 = "a74242ec11557a2e13988953c5fd1a4e6e1790df"}},  // testcart-faulty.nes
      .make = make_rig<TestcartRig>,
  };
}

}  // namespace hbx
