// The Mega Man 3 rig plays in the first room of Top Man's level.
#include "model/games/megaman_3_5_6/state.hpp"
#include "traces/rigs/megaman_3_5_6/bare_cpu.hpp"
#include "traces/rigs/megaman_3_5_6/rig.hpp"

namespace hbx::slide_era {
namespace {

constexpr HostLevel top_man{.tile_kinds = 0x9F00,
                            .blocks = 0x9700,
                            .map = 0x8F00,
                            .screen_stride = 64,
                            .row_stride = 8,
                            .screen_order = 0x8A00,
                            .spawn_list = 0x8B00};
constexpr Addresses addresses{.x = {0x380, 0x360, 0x340},
                              .y = {0x3E0, 0x3C0, 0x3A0},
                              .pad_held = 0x16,
                              .frame_counter = 0x95,
                              .busy = 0xEE,
                              .idle = 0};

// These tables have a byte for each object. The player is object 0, and his shots are 1 to 3.
constexpr u32 alive = 0x300;
constexpr u32 x_page = 0x380;
constexpr u32 x_pixel = 0x360;
constexpr u32 heading = 0x4A0;
constexpr u32 animation = 0x5C0;

constexpr u32 camera_page = 0xF9;
constexpr u32 camera_pixel = 0xFC;

int word(Memory& memory, u32 high, u32 low) { return memory.read(high) << 8 | memory.read(low); }

void set_word(Machine& machine, u32 high, u32 low, std::int64_t value) {
  machine.write(high, static_cast<u8>(value >> 8));
  machine.write(low, static_cast<u8>(value));
}

int on_screen(Memory& memory, u32 object) {
  return word(memory, x_page + object, x_pixel + object) - word(memory, camera_page, camera_pixel);
}

RamField screen_x() {
  return {"screen_x", [](Memory& memory) { return on_screen(memory, 0); },
          [](Machine& machine, std::int64_t place) {
            set_word(machine, camera_page, camera_pixel, word(machine, x_page, x_pixel) - place);
          }};
}

bool flying(Memory& memory, u32 shot) { return (memory.read(alive + shot) & 0x80) != 0; }

void make_shot(Machine& machine, u32 shot, std::int64_t way) {
  const std::initializer_list<std::pair<u32, u8>> bytes{
      {alive, way == neither ? 0x00 : 0x80},
      {heading, side_of(way)},
      {animation, 0x18},
      {0x320, 0x01},  // behaviour
      {0x340, 0x00},  // fraction of x
      {0x3C0, 0x80},  // y, which does not affect how long the shot lasts
      {0x3E0, 0x00},
      {0x400, 0x00},  // speed
      {0x420, 0x04},
      {0x480, 0x00},  // It does no damage.
      {0x580, 0x90},  // It scrolls with the level.
      {0x5A0, 0x00},  // Its animation is at the start.
      {0x5E0, 0x00},
  };
  for (const auto& [table, value] : bytes) machine.write(table + shot, value);
}

void map_shot(RamMap& map, u32 shot) {
  const std::string name = "shot" + std::to_string(shot);
  map.push_back(
      {name, [=](Memory& memory) { return flying(memory, shot) ? way_of(memory.read(heading + shot)) : 0; },
       [=](Machine& machine, std::int64_t way) { make_shot(machine, shot, way); }});
  map.push_back(
      {name + "_x", [=](Memory& memory) { return flying(memory, shot) ? on_screen(memory, shot) : 0; },
       [=](Machine& machine, std::int64_t place) {
         set_word(machine, x_page + shot, x_pixel + shot, word(machine, camera_page, camera_pixel) + place);
       }});
}

RamMap ram_map() {
  RamMap map{
      ram::signed_bytes("vy", {0x460, 0x440}).negated(),
      stance_field(0x30, 0x420, 0x400),
      way_field("face", {0x31}),
      ram::bytes("picture", {animation}),
      step_clock_field(animation, 0x5A0, 0x5E0),
      ram::bytes("slide_timer", {0x33}),
      ram::bytes("gun_timer", {0x32}),
      ram::bits("fire_held", addresses.pad_held, 0x40),
      screen_x(),
  };
  for (u32 shot = 1; shot <= 3; ++shot) map_shot(map, shot);
  return map;
}

class Mm3Rig final : public SlideEraRig {
 public:
  Mm3Rig(Machine& machine, const Game& game) : SlideEraRig(machine, game, top_man, addresses, ram_map()) {}

 private:
  void boot() override {
    enter_level({Pad::start, Pad::start, Pad::start, Pad::right, Pad::start},
                [&] { return read(0x30) == 0 && read(animation) == 1 && read(addresses.y[1]) == 180; });
    leave_entrance();
  }

  // Writing the field screen_x has placed the camera already. This updates the game's copies of the camera's
  // and the player's x.
  void place_camera(int x) override {
    write(0x27, x);
    write(0x25, read(camera_pixel));
    write(0x2D, read(camera_page));
  }

  std::string_view step(Pad pad) override {
    play_frame(pad, without_opposing(pad));
    return {};
  }
};

}  // namespace
}  // namespace hbx::slide_era

hbx::RigInfo hbx::rigs::mm3() {
  return {
      .game = "mm3",
      .board = {.console = Console::nes, .ines = {16, 16, 0x40, 0}, .bare_cpu = slide_era::mm3_on_bare_cpu},
      .roms = {{.sha1 = "6780b3fcc547c013ee45afac6bb30c6fc6d8b46e",
                .md5 = "4a53b6f58067d62c9a43404fe835dd5c",
                .ines_sha1 = "53197445e137e47a73fd4876b87e288ed0fed5c6"}},
      .make = make_rig<slide_era::Mm3Rig>};
}
