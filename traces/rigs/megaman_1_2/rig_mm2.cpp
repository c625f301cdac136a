// The Mega Man 2 rig plays in Flash Man's stage, with its map replaced and its enemies and items taken out.
#include "traces/rigs/megaman_1_2/bare_cpu.hpp"
#include "traces/rigs/megaman_1_2/rig.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx::first_era {
namespace {

constexpr std::size_t bank_size = 0x4000;
constexpr std::size_t stage_bank = 5 * bank_size;
constexpr LevelLayout level{
    .blocks = stage_bank, .map = stage_bank + 0x0500, .kinds = 15 * bank_size + 0x0C51, .tiles = ".#H^~><I"};

constexpr u32 frame_counter = 0x1C;
constexpr u32 busy = 0x1D;
constexpr u32 pad_read = 0x23;
constexpr u32 action = 0x2C;
constexpr u32 pose_timer = 0x36;
constexpr u32 pose = 0x3D;
constexpr u32 ground = 0x40;
constexpr u32 water_period = 0xFB;
constexpr u32 water_clock = 0xFC;

// These arrays have an entry for each object. The player is object 0, and his shots are 4 down to 2.
constexpr u32 animation = 0x400;
constexpr u32 flags = 0x420;
constexpr u32 x_screen = 0x440;
constexpr u32 x_pixel = 0x460;
constexpr u32 x_fraction = 0x480;
constexpr u32 y_pixel = 0x4A0;
constexpr u32 y_fraction = 0x4C0;
constexpr u32 speed_pixels = 0x600;
constexpr u32 speed_fraction = 0x620;
constexpr u32 rise_pixels = 0x640;
constexpr u32 rise_fraction = 0x660;
constexpr u32 cel_time = 0x680;
constexpr u32 cel = 0x6A0;

constexpr u8 present_flag = 0x80;
constexpr u8 standing = 3;
constexpr u8 pit_depth = 0xE8;

RamField shot_field(std::string name, u32 slot) {
  const auto read = [slot](Memory& memory) -> std::int64_t {
    const u8 bits = memory.read(flags + slot);
    if ((bits & present_flag) == 0) return 0;
    return (bits & rightward_flag) != 0 ? 1 : -1;
  };
  const auto write = [slot](Machine& machine, std::int64_t way) {
    for (const u32 array : {speed_fraction, rise_pixels, rise_fraction, cel_time, cel})
      machine.write(array + slot, 0);
    machine.write(animation + slot, 0x23);
    machine.write(flags + slot, way == 0 ? 0 : present_flag | (way > 0 ? rightward_flag : 0) | 0x01);
    machine.write(speed_pixels + slot, 4);
    machine.write(y_pixel + slot, 0x80);
  };
  return {std::move(name), read, write};
}

// Gives the frames left of the shooting pose, which lasts one frame longer than its timer.
RamField shot_pose_field() {
  return {"shot_pose",
          [](Memory& memory) -> std::int64_t { return memory.read(pose) + memory.read(pose_timer); },
          [](Machine& machine, std::int64_t frames) {
            machine.write(pose, frames != 0 ? 1 : 0);
            machine.write(pose_timer, static_cast<u8>(frames != 0 ? frames - 1 : 0));
          }};
}

RamField camera_lead_field() {
  const RamField camera = ram::signed_bytes("camera", {0x20, 0x1F});
  const auto centred = [](Memory& memory) {
    return centred_camera(memory.read(x_screen) << 8 | memory.read(x_pixel));
  };
  return {"camera_lead", [=](Memory& memory) { return camera.read(memory) - centred(memory); },
          [=](Machine& machine, std::int64_t lead) { camera.write(machine, centred(machine) + lead); }};
}

RamMap ram_map() {
  const RamField speed = ram::bytes("speed", {speed_pixels, speed_fraction});
  const RamField heading = ram::bits("heading_right", 0x42, rightward_flag);
  RamMap map{
      ram::bytes("x", {x_screen, x_pixel, x_fraction}),
      ram::bytes("y", {y_pixel, y_fraction}),
      velocity_field("vx", speed, heading),
      ram::signed_bytes("vy", {rise_pixels, rise_fraction}).negated(),
      speed,
      heading,
      ram::bits("facing_right", flags, rightward_flag),
      ram::bytes("action", {action}).plus(-standing),
      ram::bytes("cel", {cel}),
      ram::bytes("cel_time", {cel_time}),
      shot_pose_field(),
      ram::bytes("rungs", {0x35}),
      coded_field("ground", ground, {0x00, 0x80, 0x01, 0x02}),
      ram::bytes("slip", {0x3F, 0x3E}),
      coded_field("wet", water_period, {0, 4}),
      followed_by(buttons_field("held", 0x25), buttons_field("read", pad_read).write),
      camera_lead_field(),
  };
  for (u32 n = 1; n <= 3; ++n) {
    const std::string name = "shot" + std::to_string(n);
    const u32 slot = 5 - n;
    map.push_back(shot_field(name, slot));
    map.push_back(ram::signed_bytes(name + "_x", {x_screen + slot, x_pixel + slot}));
  }
  return map;
}

class Mm2Rig final : public Rig {
 public:
  Mm2Rig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    constexpr std::array<u8, 1> end_of_list{0xFF};
    prepare_level(machine(), level);
    machine().patch_rom(stage_bank + 0x3600, end_of_list);  // enemies
    machine().patch_rom(stage_bank + 0x3A00, end_of_list);  // items
    hold({}, 242);
    for (const int wait : {62, 62, 242, 122}) press(Pad::start, wait);
    press(Pad::down, 12);
    press(Pad::start, 900);
    expect(read(0x2A) == 5 && read(action) == standing, "him to stand in Flash Man's stage");
    write(0x14, 0);  // the room's first and last screen
    write(0x15, 3);
  }

  void press(Pad pad, int wait) {
    hold(pad, 2);
    hold({}, wait);
  }

  void load(const Case& setup) override {
    place_stage(machine(), level, setup.stage);
    write_start(setup);
    write_what_follows();
  }

  // Writes the variables that are not state fields, but that the game would have derived from them on the
  // frame before.
  void write_what_follows() {
    constexpr std::array<u8, 8> animations{0x00, 0x04, 0x08, 0x0C, 0x10, 0x14, 0x1B, 0x1F};
    write(animation, animations.at(read(action) - standing) + read(pose));
    const bool wet = read(water_period) != 0;
    write(0x30, wet ? 0x1E : 0x40);  // gravity
    write(0x3C, wet ? 0x05 : 0x04);  // the speed of a jump
    write(0x3B, wet ? 0x80 : 0xDF);
    write(0xAF, read(ground) == 1 ? rightward_flag : 0);  // a belt's direction and speed
    write(0x50, 1);
    write(0x4F, 0);
  }

  std::string_view step(Pad pad) override {
    const u8 before = read(frame_counter);
    finish_frame(pad);
    if (read(y_pixel) >= pit_depth) return {};  // He has left the stage.
    if (read(action) == 0) return "spike";
    expect(read(frame_counter) == static_cast<u8>(before + 1) && read(busy) == 0, "one logic frame");
    expect(read(pad_read) == buttons_byte(pad), "the game to read the buttons sent");
    // In water the game skips its logic on every fifth frame.
    if (read(water_period) != 0 && read(water_clock) >= read(water_period)) finish_frame(pad);
    return {};
  }

  void finish_frame(Pad pad) {
    constexpr int most_lag = 8;
    machine().step(pad);
    for (int lag = 0; lag < most_lag && read(busy) != 0; ++lag) machine().step(pad);
  }
};

}  // namespace
}  // namespace hbx::first_era

hbx::RigInfo hbx::rigs::mm2() {
  return {
      .game = "mm2",
      .board = {.console = Console::nes, .ines = {16, 0, 0x11, 0}, .bare_cpu = first_era::mm2_on_bare_cpu},
      .roms = {{.sha1 = "2ec08f9341003ded125458df8697ca5ef09d2209",
                .md5 = "0527a0ee512f69e08b8db6dc97964632",
                .ines_sha1 = "6b5b9235c3f630486ed8f07a133b044eaa2e22b2"}},
      .other_title = "Rockman 2 - Dr. Wily no Nazo",
      .make = make_rig<first_era::Mm2Rig>};
}
