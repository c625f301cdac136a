// Super Mario Bros., in World 1-1 with its level decoder, enemies, clock and camera held still. RAM writes
// only.
#include <algorithm>

#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 frame_counter = 0x09;
constexpr u32 player_routine = 0x0E;
constexpr u32 game_mode = 0x0770;
constexpr u32 pad_read = 0x06FC;

RamMap ram_map() {
  return {
      ram::bytes("x", {0x6D, 0x86, 0x0400}),
      ram::bytes("y", {0xB5, 0xCE, 0x0416}).plus(-0x10000),
      ram::signed_bytes("vx", {0x57, 0x0705}),
      ram::signed_bytes("vy", {0x9F, 0x0433}),
      ram::bytes("air", {0x1D}).nonzero(),
      ram::bytes("footing", {0x1D}),
      ram::bytes("facing", {0x33}),
      ram::bytes("moving", {0x45}),
      ram::bits("open_sides", 0x0490, 0x03),
      ram::bytes("pace", {0x0700}),
      ram::bytes("fast_pace", {0x0703}),
      ram::bytes("run_timer", {0x0783}),
      ram::bytes("gravity", {0x0709}),
      ram::bytes("fall_gravity", {0x070A}),
      ram::bytes("jump_top", {0x0708}),
      ram::bytes("jump_margin", {0x0706}),
      ram::bits("crouching", 0x0714, 0x04),
      ram::bits("jump_held", 0x0D, 0x80),
  };
}

class SmbRig final : public Rig {
 public:
  SmbRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    hold({}, 120);
    hold(Pad::start, 2);
    wait_until([&] { return read(game_mode) == 1 && read(player_routine) == 7; }, 600, "the level to begin");
    wait_until([&] { return read(player_routine) == 8; }, 600, "control of the player");
    write(0x0723, 1);  // scroll lock
    write(0x073D, 0);  // with no scrolling to catch up on, the level decoder stays idle
    write(0x071F, 0);
    machine().fill(0x0F, 6, 0);  // enemy slots
    write(0x0739, 0);            // the enemy list becomes an empty one, in spare stack
    write(0xE9, 0x60);
    write(0xEA, 0x01);
    write(0x0160, 0xFF);
  }

  void load(const Case& setup) override {
    stage_ = &setup.stage;
    write(0x0754, setup.player == 0 ? 1 : 0);  // size
    write(0x0756, setup.player == 0 ? 0 : 1);  // power-up
    write_start(setup);
  }

  std::string_view step(Pad pad) override {
    const int x = read(0x6D) << 8 | read(0x86);
    for (int column = x / 16 - 1; column <= x / 16 + 2; ++column) place_column(column);
    follow_with_camera(x);
    write(0x0787, 0x18);  // the clock never gets to its next tick
    const u8 before = read(frame_counter);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(before + 1), "one logic frame");
    expect(read(pad_read) == nes_pad_byte(pad), "the game to read the buttons sent");
    return {};
  }

  // The game's map is a ring of two pages of 16 columns.
  void place_column(int column) {
    constexpr int stair_block = 0x61;
    const int top = ((column & 16) == 0 ? 0x0500 : 0x05D0) + (column & 15);
    for (int row = 0; row < 13; ++row) {
      write(static_cast<u32>(top + 16 * row), stage_->cell(column, row) == Stage::empty ? 0 : stair_block);
    }
  }

  void follow_with_camera(int x) {
    const int left = std::max(0, x - 112);
    write(0x071A, left >> 8);
    write(0x071C, left);
    write(0x071B, (left + 255) >> 8);
    write(0x071D, left + 255);
  }

  const Stage* stage_ = nullptr;
};

}  // namespace

RigInfo rigs::smb1() {
  return {
      "smb1", Console::nes, {"facee9c577a5262dbe33ac4930bb0b58c8c037f7"}, make_rig<SmbRig>, {2, 1, 0x01, 0}};
}

}  // namespace hbx
