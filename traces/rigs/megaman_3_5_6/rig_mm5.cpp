// The Mega Man 5 rig plays in the first room of Napalm Man's level.
#include "traces/rigs/megaman_3_5_6/bare_cpu.hpp"
#include "traces/rigs/megaman_3_5_6/rig.hpp"

namespace hbx::slide_era {
namespace {

constexpr HostLevel napalm_man{.tile_kinds = 0xD100,
                               .blocks = 0xD200,
                               .map = 0xD600,
                               .screen_stride = 64,
                               .row_stride = 8,
                               .screen_order = 0xC900,
                               .spawn_list = 0xCA00};
constexpr Addresses addresses{.x = {0x348, 0x330, 0x318},
                              .y = {0x390, 0x378, 0x360},
                              .pad_held = 0x16,
                              .frame_counter = 0x9D,
                              .busy = 0x95,
                              .idle = 0};

constexpr u32 animation = 0x558;
constexpr u32 gun_out = 0x34;  // This holds what the drawn gun has added to the animation's number.

RamField face() {
  const RamField bit = ram::bits("face", 0x528, 0x20);
  return {bit.name, [bit](Memory& memory) { return 2 * bit.read(memory) - 1; },
          [bit](Machine& machine, std::int64_t way) { bit.write(machine, way > 0 ? 1 : 0); }};
}

RamField picture() {
  RamField field = ram::bytes("picture", {animation});
  field.read = [](Memory& memory) { return memory.read(animation) - memory.read(gun_out); };
  return field;
}

RamMap ram_map() {
  return {
      ram::signed_bytes("vy", {0x3F0, 0x3D8}).negated(),
      stance_field(0x30, 0x3C0, 0x3A8),
      face(),
      picture(),
      step_clock_field(animation, 0x540, 0x570),
      ram::bytes("slide_timer", {0x35}),
      way_field("last_way", {0x31, 0x420}),
  };
}

class Mm5Rig final : public SlideEraRig {
 public:
  Mm5Rig(Machine& machine, const Game& game) : SlideEraRig(machine, game, napalm_man, addresses, ram_map()) {}

 private:
  void boot() override {
    enter_level(
        {Pad::start, Pad::start, Pad::start, Pad::start, Pad::start, Pad::start, Pad::right, Pad::start},
        [&] { return read(0x30) == 0 && read(animation) == 1 && read(addresses.y[1]) == 180; });
    leave_entrance();
  }

  void place_camera(int x) override {
    const int camera = centred_camera(x);
    for (const u32 pixel : {0xFCU, 0x44U}) write(pixel, camera);
    for (const u32 page : {0xF9U, 0x2BU}) write(page, camera >> 8);
    write(0x3C, x);  // This is the player's x when the camera last moved.
    write(0x3D, x >> 8);
  }

  std::string_view step(Pad pad) override {
    play_frame(pad, without_opposing(pad));
    return {};
  }
};

}  // namespace
}  // namespace hbx::slide_era

hbx::RigInfo hbx::rigs::mm5() {
  return {
      .game = "mm5",
      .board = {.console = Console::nes, .ines = {16, 32, 0x40, 0}, .bare_cpu = slide_era::mm5_on_bare_cpu},
      .roms = {{.sha1 = "36842491bb513c80beb9f2fb2aa30edaa1121ca4",
                .md5 = "4482fbbbc77e03266b979f5028d4b51d",
                .ines_sha1 = "1748e9b6ecff0c01dd14ecc7a48575e74f88b778"}},
      .make = make_rig<slide_era::Mm5Rig>};
}
