// Super Mario Bros. and the cartridge port of The Lost Levels, in World 1-1 with the level decoder, enemies,
// clock and camera held still. RAM writes only.
#include <algorithm>
#include <string>

#include "traces/rigs/registry.hpp"
#include "traces/rigs/smb/terrain.hpp"

namespace hbx {
namespace {

constexpr u32 frame_counter = 0x09;
constexpr u32 player_routine = 0x0E;
constexpr u32 game_mode = 0x0770;
constexpr u32 pad_read = 0x06FC;
constexpr u32 power_up_score = 0x0115;  // the points that float up from a collected power-up

struct Cartridge {
  smb::CellCodes codes;
  bool has_luigi;
};
constexpr Cartridge original{{.solid = 0x61,
                              .brick = 0x51,
                              .question = 0xC0,
                              .hidden = 0x5F,
                              .used = 0xC4,
                              .coin = 0xC2,
                              .struck = 0x23},
                             false};
constexpr Cartridge lost_levels{{.solid = 0x62,
                                 .brick = 0x4F,
                                 .question = 0xC0,
                                 .hidden = 0x5E,
                                 .used = 0xC5,
                                 .coin = 0xC3,
                                 .struck = 0x20},
                                true};

RamMap ram_map(const smb::CellCodes& codes, const u32* cell_changes) {
  RamMap map = smb::block_ram_map(codes);
  map.insert(map.end(), {
                            ram::bytes("x", {0x6D, 0x86, 0x0400}),
                            ram::bytes("y", {0xB5, 0xCE, 0x0416}).plus(-0x10000),
                            ram::signed_bytes("vx", {0x57, 0x0705}),
                            ram::signed_bytes("vy", {0x9F, 0x0433}),
                            ram::bytes("air", {0x1D}).nonzero(),
                            ram::bytes("touch", {power_up_score}).nonzero(),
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
                            ram::bits("odd_frame", frame_counter, 0x01),
                            {"cell_changes", [=](Memory&) -> std::int64_t { return *cell_changes; }},
                        });
  return map;
}

class SmbRig final : public Rig {
 public:
  SmbRig(Machine& machine, const Game& game, const Cartridge& cartridge)
      : Rig(machine, game, ram_map(cartridge.codes, &cell_changes_)),
        has_luigi_(cartridge.has_luigi),
        cells_(machine, cartridge.codes) {}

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
    const bool big = smb::is_big(setup.player);
    flower_ = setup.stage.objects.empty() ? nullptr : &setup.stage.objects.front().box;
    write(0x0754, big ? 0 : 1);  // size
    write(0x0756, big ? 1 : 0);  // power-up
    // Once he is fiery, at either size, a flower does nothing to him.
    if (flower_ != nullptr) write(0x0756, 2);
    if (has_luigi_) write(0x0753, smb::is_luigi(setup.player) ? 1 : 0);
    write_start(setup);
    cells_.load(setup.stage, player_x());
    cell_changes_ = 0;
  }

  std::string_view step(Pad pad) override {
    const int x = player_x();
    cells_.follow(x);
    follow_with_camera(x);
    if (flower_ != nullptr) place_flower(*flower_);
    smb::trim_picture_queue(machine());
    write(0x0787, 0x18);  // the clock never gets to its next tick
    const u8 before = read(frame_counter);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(before + 1), "one logic frame");
    expect(read(pad_read) == nes_pad_byte(pad), "the game to read the buttons sent");
    cell_changes_ = cells_.read_changes();
    return {};
  }

  int player_x() { return read(0x6D) << 8 | read(0x86); }

  void follow_with_camera(int x) {
    const int left = std::max(0, x - 112);
    write(0x071A, left >> 8);
    write(0x071C, left);
    write(0x071B, (left + 255) >> 8);
    write(0x071D, left + 255);
  }

  // The game removes a flower that is touched or far off the screen, so every frame gets a new one.
  void place_flower(const Box& box) {
    const int x = box.x - 2;
    const int y = box.y - 9 + 256;
    write(0x14, 1);     // the power-up's slot is in use
    write(0x1B, 0x2E);  // by a power-up
    write(0x23, 0x80);  // that has risen from its block
    write(0x39, 1);     // and is a flower
    write(0x049F, 3);   // with the usual box
    write(0x73, x >> 8);
    write(0x8C, x);
    write(0xBB, y >> 8);
    write(0xD4, y);
    write(power_up_score, 0);
  }

  bool has_luigi_;
  smb::CellRing cells_;
  u32 cell_changes_ = 0;
  const Box* flower_ = nullptr;
};

template <const Cartridge& Which>
std::unique_ptr<Rig> make_smb_rig(Machine& machine, const Game& game) {
  return std::make_unique<SmbRig>(machine, game, Which);
}

}  // namespace

RigInfo rigs::smb1() {
  return {.game = "smb1",
          .board = {.console = Console::nes, .ines = {2, 1, 0x01, 0}},
          .roms = {{.sha1 = "facee9c577a5262dbe33ac4930bb0b58c8c037f7",
                    .md5 = "8e3630186e35d477231bf8fd50e54cdd",
                    .ines_sha1 = "ea343f4e445a9050d4b4fbac2c77d0693b1d0922"}},
          .make = make_smb_rig<original>};
}

RigInfo rigs::smb2j() {
  return {.game = "smb2j",
          .board = {.console = Console::nes, .ines = {4, 2, 0x13, 0}},
          .roms = {{.sha1 = "9805fed0ec0cbae1f583492307e91a5bda5ec35f",
                    .md5 = "eb22ef47a173289775c00a36f0c71e58",
                    .ines_sha1 = "396992fc415ac9ace6ad1dad8463a789a7f35ee3"}},
          .make = make_smb_rig<lost_levels>};
}

}  // namespace hbx
