// The Space Invaders rig plays on a dark screen, with the aliens held still and kept from firing. It writes
// only to RAM.
#include "model/games/invaders/state.hpp"

#include "traces/machines/arcade_set.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 shot_status = 0x2025;
constexpr u32 burst_timer = 0x2026;
constexpr u32 shot_speed = 0x202C;
constexpr u32 cannon_x = 0x201B;
constexpr u32 cannon_delay = 0x2010;
constexpr u32 rack_height = 0x2009;
constexpr u32 frame_countdown = 0x20C0;

// The monitor stands on its side: a column of the picture is 32 bytes, from the bottom up.
constexpr u32 pixel_address(int x, int y) { return static_cast<u32>(0x2000 + 32 * x + (255 - y) / 8); }
constexpr int pixel_bit(int y) { return 1 << (255 - y) % 8; }

class InvadersRig final : public Rig {
 public:
  InvadersRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map(this)) {}

 private:
  static RamMap ram_map(InvadersRig* rig) {
    return {
        ram::bytes("x", {0x202A}),
        ram::bytes("y", {0x2029}).negated().plus(255),
        {"vx", [](Memory&) { return 0; }},
        {"vy", [](Memory& m) { return m.read(shot_status) == 2 ? -m.read(shot_speed) : 0; }},
        ram::bytes("shot", {shot_status}),
        ram::bytes("cx", {cannon_x}),
        {"cvx", [rig](Memory& m) { return m.read(cannon_x) - rig->cannon_before_; }},
        {"lit", [rig](Memory&) { return rig->pixels_.lit; }},
        ram::bytes("burst_timer", {burst_timer}),
        ram::bytes("fire_latch", {0x202D}),
        {"pixels", [rig](Memory&) { return rig->pixels_.checksum; }},
    };
  }

  void boot() override {
    hold({}, 120);
    hold(Pad::select, 4);  // a coin
    hold({}, 30);
    hold(Pad::start, 4);
    wait_until([&] { return read(0x20EF) == 1 && read(0x20E9) == 1; }, 1200, "a game to begin");
    for (int frame = 0; read(cannon_delay) != 0 || read(cannon_delay + 1) != 0; ++frame) {
      expect(frame < 300, "the cannon to appear");
      step({});
    }
    for (int x = 32; x < 256; ++x) machine().fill(pixel_address(x, 223), (224 - 32) / 8, 0);
  }

  void load(const Case& setup) override {
    area_ = setup.stage.area();
    for (int y = area_.y; y < area_.y + area_.height; ++y) {
      for (int x = area_.x; x < area_.x + area_.width; ++x) {
        if (setup.stage.at(x, y) == Stage::solid)
          write(pixel_address(x, y), read(pixel_address(x, y)) | pixel_bit(y));
      }
    }
    write_start(setup);
    if (read(burst_timer) < invaders::burst_turns) {
      write(0x2027, 0x91);  // The shot is now drawn as its burst, which is 8 columns wide.
      write(0x202B, 8);
    }
    cannon_before_ = read(cannon_x);
    count_pixels();
  }

  std::string_view step(Pad pad) override {
    write(0x2100, 0);  // The first alien is dead, and the game never moves on to the next.
    write(0x2006, 0);
    write(0x2069, 0);  // The aliens may not fire yet.
    write(0x206A, 0x30);
    cannon_before_ = read(cannon_x);
    const u8 before = read(frame_countdown);
    machine().step(pad);
    expect(read(frame_countdown) == static_cast<u8>(before - 1), "one logic frame");
    expect(read(rack_height) == 120, "the rack to stay at the top, which keeps the saucer away");
    count_pixels();
    return {};
  }

  void count_pixels() {
    pixels_ = {};
    for (int x = area_.x; x < area_.x + area_.width; ++x) {
      u8 byte = 0;
      for (int y = area_.y; y < area_.y + area_.height; ++y) {
        if (y % 8 == 0) byte = read(pixel_address(x, y));
        if ((byte & pixel_bit(y)) != 0) pixels_.count(x, y, 1);
      }
    }
  }

  Box area_;
  invaders::Tally pixels_;
  int cannon_before_ = 0;
};

}  // namespace

RigInfo rigs::invaders() {
  static const ArcadeSet set{"invaders", {0x734F5AD8, 0x6BFACA4A, 0x0CCEAD96, 0x14E538B0}, 0x2000, 0x2000};
  return {
      .game = "invaders",
      .board = {.console = Console::arcade, .arcade = &set},
      .roms = {{.sha1 = "2c6e7301635fcb5c9b845a97fcb2632eb7fbcbf8"}},
      .make = make_rig<InvadersRig>,
  };
}

}  // namespace hbx
