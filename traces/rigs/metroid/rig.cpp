// The Metroid rig plays in the first room of Brinstar, with no enemies and no neighbouring rooms, so the
// camera stays still. The stage goes into cartridge RAM, where the game keeps a copy of its two screens for
// collision.
#include "model/error.hpp"
#include "traces/rigs/metroid/bare_cpu.hpp"
#include "traces/rigs/pad_field.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 pad_read = 0x14;
constexpr u32 game_mode = 0x1D;
constexpr u32 main_routine = 0x1E;
constexpr u32 frame_counter = 0x2D;
constexpr u32 vertical_radius = 0x0301;
constexpr u32 picture = 0x0303;
constexpr u32 animation = 0x0305;
constexpr u32 animation_place = 0x0306;
constexpr u32 screens = 0x6000;
constexpr u32 equipment = 0x6878;
constexpr u32 enemy_slots = 0x6AF4;
constexpr u32 world_map = 0x7000;

// After every move, the game sets her vertical radius from her sprite. So writing the radius sets the sprite
// too.
RamField radius() {
  RamField field = ram::bytes("ry", {vertical_radius});
  field.write = [](Machine& machine, std::int64_t value) {
    constexpr u8 ball_picture = 0x1E;
    constexpr u8 standing_picture = 0x08;
    machine.write(vertical_radius, static_cast<u8>(value));
    machine.write(picture, value == 8 ? ball_picture : standing_picture);
  };
  return field;
}

// Gives the frames left of curling into a ball. In any other animation every sprite has the same box, so that
// animation is written as being at its start.
RamField curl() {
  constexpr int curl_end = 0x15;
  const auto read = [](Memory& memory) -> std::int64_t {
    const int left = curl_end - memory.read(animation_place);
    return left == 1 || left == 2 ? left : 0;
  };
  const auto write = [](Machine& machine, std::int64_t left) {
    machine.write(animation_place, left == 0 ? machine.read(animation) : static_cast<u8>(curl_end - left));
  };
  return {"curl", read, write};
}

RamMap ram_map() {
  return {
      ram::bytes("x", {0x030C, 0x030E, 0x0311}),
      ram::bytes("y", {0x030D, 0x0310}),
      ram::signed_bytes("vx", {0x0309, 0x0313}),
      ram::signed_bytes("vy", {0x0308, 0x0312}),
      ram::bytes("air", {0x0314}).nonzero(),
      radius(),
      {"touch", [](Memory&) -> std::int64_t { return 0; }},
      ram::bytes("action", {0x0300}),
      ram::bytes("stance", {animation}),
      ram::bytes("facing", {0x4D}),
      ram::bytes("picture_timer", {0x0304}),
      curl(),
      ram::bytes("risen", {0x030F}),
      ram::bytes("gravity", {0x0314}),
      ram::signed_bytes("acceleration", {0x0315}),
      ram::bytes("top_speed", {0x0316}),
      ram::buttons("held", pad_read,
                   {Pad::a, Pad::b, Pad::select, Pad::start, Pad::up, Pad::down, Pad::left, Pad::right}),
      ram::bytes("repeat_timer", {0x18}),
  };
}

class MetroidRig final : public Rig {
 public:
  MetroidRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    hold({}, 30);
    const auto press_start = [&] {
      hold(Pad::start, 1);
      hold({}, 28);
      return read(game_mode) == 0;
    };
    wait_until(press_start, 40, "the game to begin");
    wait_until([&] { return read(main_routine) == 3; }, 1200, "control of Samus");
    machine().fill(world_map, 0x400, 0xFF);
    for (u32 slot = 0; slot < 6; ++slot) write(enemy_slots + 16 * slot, 0);
    hold(Pad::b, 1);  // Any button ends her entrance.
    hold({}, 30);
  }

  void load(const Case& setup) override {
    constexpr int morph_ball = 0x10;
    for (int row = 0; row < 30; ++row) {
      for (int column = 0; column < 64; ++column) {
        write(screens + static_cast<u32>(0x400 * (column / 32) + 32 * row + column % 32),
              setup.stage.cell(column, row) == Stage::empty ? 0xFF : 0x00);
      }
    }
    write(equipment, setup.player == 0 ? 0 : morph_ball);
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

// Cores expose cartridge RAM only if it has a battery, so the header claims one. Nestopia believes its
// database over the header, so an unused byte is changed to keep the ROM from being recognised.
void claim_battery(std::span<u8> header, std::span<u8> rom) {
  constexpr std::size_t padding = 0x1BFD5;
  if (rom.size() <= padding) throw Error("the ROM is too small to be Metroid");
  header[6] |= 2;
  rom[padding] ^= 1;
}

}  // namespace

RigInfo rigs::metroid() {
  return {.game = "metroid",
          .board = {.console = Console::nes,
                    .ines = {8, 0, 0x11, 0},
                    .prepare = claim_battery,
                    .bare_cpu = metroid_on_bare_cpu},
          .roms = {{.sha1 = "fdbfc7871962f72a1ef57e5a7e456164fb93430b",
                    .md5 = "b2d2d9ed68b3e5e0d29053ea525bd37c",
                    .ines_sha1 = "c0f1909a06af3acbe14742e59db0b2764d97eabf"}},
          .make = make_rig<MetroidRig>};
}

}  // namespace hbx
