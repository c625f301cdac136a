// The Mega Man rig plays in Cut Man's stage, with its map replaced and its enemies, doors and loose blocks
// taken out.
#include "traces/rigs/megaman_1_2/bare_cpu.hpp"
#include "traces/rigs/megaman_1_2/rig.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx::first_era {
namespace {

constexpr std::size_t bank_size = 0x4000;
constexpr LevelLayout level{.blocks = 0, .map = 0x0800, .kinds = 7 * bank_size + 0x0D48, .tiles = ".#H^I~"};

constexpr u32 pad_read = 0x14;
constexpr u32 pad_before = 0x16;
constexpr u32 pad_fresh = 0x18;
constexpr u32 busy = 0x1F;
constexpr u32 frame_counter = 0x23;
constexpr u32 death_timer = 0x3C;
constexpr u32 stalled = 0x95;

// These arrays have an entry for each object. The player is object 0, and his shots are 2 to 4.
constexpr u32 animation = 0x400;
constexpr u32 flags = 0x420;
constexpr u32 animation_timer = 0x440;
constexpr u32 x_screen = 0x460;
constexpr u32 x_pixel = 0x480;
constexpr u32 x_fraction = 0x4A0;
constexpr u32 speed_pixels = 0x4C0;
constexpr u32 speed_fraction = 0x4E0;
constexpr u32 y_pixel = 0x600;
constexpr u32 y_fraction = 0x620;
constexpr u32 pose_timer = 0x640;
constexpr u32 rise_fraction = 0x660;
constexpr u32 rise_pixels = 0x680;
constexpr u32 freeze_timer = 0x6A0;

constexpr u8 absent = 0xF8;  // An object with this y does not exist.
constexpr u8 pit_depth = 0xE8;

RamField shot_field(std::string name, u32 slot) {
  const auto read = [slot](Memory& memory) -> std::int64_t {
    if (memory.read(y_pixel + slot) == absent) return 0;
    return (memory.read(flags + slot) & rightward_flag) != 0 ? 1 : -1;
  };
  const auto write = [slot](Machine& machine, std::int64_t way) {
    for (const u32 array : {animation_timer, x_fraction, speed_fraction, y_fraction, pose_timer,
                            rise_fraction, rise_pixels, freeze_timer}) {
      machine.write(array + slot, 0);
    }
    machine.write(animation + slot, 0x1A);
    machine.write(flags + slot, way > 0 ? rightward_flag : 0);
    machine.write(speed_pixels + slot, 4);
    machine.write(y_pixel + slot, way != 0 ? 0x80 : absent);
  };
  return {std::move(name), read, write};
}

RamMap ram_map() {
  const RamField speed = ram::bytes("speed", {speed_pixels, speed_fraction});
  const RamField heading = ram::bits("heading_right", 0x9B, rightward_flag);
  RamMap map{
      ram::bytes("x", {x_screen, x_pixel, x_fraction}),
      ram::bytes("y", {y_pixel, y_fraction}),
      velocity_field("vx", speed, heading),
      ram::signed_bytes("vy", {rise_pixels, rise_fraction}).negated(),
      speed,
      followed_by(heading, ram::bits("slip's direction", 0x97, rightward_flag).write),
      ram::bits("facing_right", flags, rightward_flag),
      coded_field("action", animation, {0x00, 0x03, 0x06, 0x09, 0x0C, 0x0F, 0x15, 0x17}),
      ram::bits("cel", animation_timer, 0xF0),
      ram::bits("cel_time", animation_timer, 0x0F),
      ram::bits("shot_pose", pose_timer, 0x0F),
      ram::bytes("rungs", {0x30}),
      ram::bytes("ground", {0x96}),
      ram::bytes("slip", {0x99, 0x98}),
      coded_field("wet", 0x94, {0, 5}),
      buttons_field("held", pad_before),
      ram::bits("ladder_column", 0x2E, 0xF0),
      ram::bytes("last_fraction", {0x21}),
      ram::bits("clock", frame_counter, 0x03),
      ram::bytes("stalled", {stalled}),
      buttons_field("last_read", pad_read),
  };
  for (u32 n = 1; n <= 3; ++n) {
    const std::string name = "shot" + std::to_string(n);
    const u32 slot = n + 1;
    map.push_back(shot_field(name, slot));
    map.push_back(ram::signed_bytes(name + "_x", {x_screen + slot, x_pixel + slot}));
  }
  return map;
}

class Mm1Rig final : public Rig {
 public:
  Mm1Rig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    prepare_level(machine(), level);
    patch(0x0C00, {0, 1, 2, 3});                                      // the screens of the first room
    patch(0x0C30, {0x00, 0x88, 0x40, 0x88, 0x80, 0x88, 0xC0, 0x88});  // and their maps
    patch(0x0E00, {1, 1, 0xFF, 0, 0, 0, 0});                          // no doors or loose blocks
    patch(6 * bank_size + 0x2468, {0xFF});                            // no enemies
    hold({}, 62);
    for (const int wait : {200, 850}) {
      hold(Pad::start, 2);
      hold({}, wait);
    }
    expect(read(0x31) == 0 && read(y_pixel) == 180 && read(animation) == 0,
           "him to stand in Cut Man's stage");
    write(0x27, 0);  // the room's first and last screen
    write(0x28, 3);
  }

  void patch(std::size_t offset, std::initializer_list<u8> bytes) { machine().patch_rom(offset, bytes); }

  void load(const Case& setup) override {
    place_stage(machine(), level, setup.stage);
    write_start(setup);
    if (read(animation) >= 0x15) write(flags, read(flags) | 0x10);  // He is on a ladder.
    if (read(pose_timer) != 0) write(pose_timer, read(pose_timer) | 0x10);
    write(pad_fresh, read(pad_read) & ~read(pad_before));
    const int camera = centred_camera(read(x_screen) << 8 | read(x_pixel));
    write(0x1B, camera >> 8);
    write(0x1A, camera);
  }

  std::string_view step(Pad pad) override {
    constexpr int most_lag = 8;
    const u8 before = read(frame_counter);
    const u8 buttons = read(stalled) != 0 ? read(pad_read) : buttons_byte(pad);
    // If he has been moved far across the screen, redrawing takes more than a frame before the logic even
    // starts.
    const auto done = [&] { return read(frame_counter) != before && read(busy) == 0; };
    for (int frame = 0; frame <= most_lag && !done(); ++frame) machine().step(pad);
    if (read(y_pixel) >= pit_depth) return {};  // He has left the stage.
    if (read(death_timer) != 0) return "spike";
    expect(read(frame_counter) == static_cast<u8>(before + 1) && read(busy) == 0, "one logic frame");
    expect(read(pad_read) == buttons, "the game to read the buttons sent");
    return {};
  }
};

}  // namespace
}  // namespace hbx::first_era

hbx::RigInfo hbx::rigs::mm1() {
  return {.game = "mm1",
          .board = {.console = Console::nes, .ines = {8, 0, 0x21, 0}, .bare_cpu = first_era::mm1_on_bare_cpu},
          .roms = {{.sha1 = "6047e52929dfe8ed4708d325766ccb8d3d583c7d",
                    .md5 = "4de82cfceadbf1a5e693b669b1221107",
                    .ines_sha1 = "2f88381557339a14c20428455f6991c1eb902c99"}},
          .other_title = "Rockman",
          .make = make_rig<first_era::Mm1Rig>};
}
