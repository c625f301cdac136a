// The Mega Man 6 rig plays in the first room of Tomahawk Man's level.
#include "model/games/megaman_3_5_6/state_mm6.hpp"

#include "traces/rigs/megaman_3_5_6/bare_cpu.hpp"
#include "traces/rigs/megaman_3_5_6/rig.hpp"

namespace hbx::slide_era {
namespace {

constexpr HostLevel tomahawk_man{.tile_kinds = 0x58D00,
                                 .blocks = 0x58E00,
                                 .map = 0x66800,
                                 .screen_stride = 8,
                                 .row_stride = 256,
                                 .screen_order = 0,
                                 .spawn_list = 0x74B99};
constexpr Addresses addresses{.x = {0x46F, 0x486, 0x49D},
                              .y = {0x4B4, 0x4CB, 0x4E2},
                              .pad_held = 0x40,
                              .frame_counter = 0xF3,
                              .busy = 0x21,
                              .idle = 1};

// The game runs the player as a coroutine, so the address at which that resumes tells what he is doing.
constexpr u32 resume_high = 0x413;
constexpr u32 resume_low = 0x42A;
constexpr u32 pose = 0x94;
constexpr u32 point_set = 0xA3;

struct Routine {
  int resume;
  u8 pose;
  u8 point_set;
  Stance stance;
};

// These are in the order of mm6::Activity.
constexpr std::array<Routine, 5> routines{{
    {0x8055, 0, 0, Stance::ground},
    {0x808A, 1, 0, Stance::ground},
    {0x80AF, 2, 0, Stance::ground},
    {0x810B, 7, 0, Stance::air},
    {0x82B2, 3, 8, Stance::slide},
}};

// A death shows first in this byte, because the game then waits for the next frame from deeper in its stack.
constexpr u32 waiting_stack = 0x29;

int resume_address(Memory& memory) { return memory.read(resume_high) << 8 | memory.read(resume_low); }

RamField activity() {
  return {"activity",
          [](Memory& memory) {
            return std::ranges::find(routines, resume_address(memory), &Routine::resume) - routines.begin();
          },
          [](Machine& machine, std::int64_t value) {
            const Routine& routine = routines.at(static_cast<std::size_t>(value));
            machine.write(resume_high, static_cast<u8>(routine.resume >> 8));
            machine.write(resume_low, static_cast<u8>(routine.resume));
            machine.write(pose, routine.pose);
            machine.write(point_set, routine.point_set);
          }};
}

int stance(Memory& memory) {
  const auto* routine = std::ranges::find(routines, memory.read(pose), &Routine::pose);
  return routine == routines.end() ? -1 : static_cast<int>(routine->stance);
}

RamMap ram_map() {
  return {
      ram::signed_bytes("vy", {0x5C8, 0x5B1}),
      {"state", stance},
      way_field("face", {0x3CE}),
      activity(),
      ram::bytes("timer", {0x95}),
      ram::bits("clock", addresses.frame_counter, mm6::clock_frames - 1),
  };
}

class Mm6Rig final : public SlideEraRig {
 public:
  Mm6Rig(Machine& machine, const Game& game)
      : SlideEraRig(machine, game, tomahawk_man, addresses, ram_map()) {}

 private:
  void boot() override {
    enter_level(
        {Pad::start, Pad::start, Pad::start, Pad::start, Pad::start, Pad::start, Pad::right, Pad::start},
        [&] { return resume_address(machine()) == routines[0].resume && read(addresses.y[1]) == 180; });
    write(0x71, 3);  // This frees the camera both ways, as a spawned object would otherwise do.
    leave_entrance();
    living_stack_ = read(waiting_stack);
  }

  void place_camera(int x) override {
    const int camera = centred_camera(x);
    for (const u32 pixel : {0x56U, 0xF7U}) write(pixel, camera);
    write(0x57, camera >> 8);
    write(0x9F, x);  // This is the player's x when the camera last moved.
  }

  std::string_view step(Pad pad) override {
    play_frame(pad, pad);
    return read(waiting_stack) == living_stack_ ? "" : "crushed";
  }

  u8 living_stack_ = 0;
};

}  // namespace
}  // namespace hbx::slide_era

hbx::RigInfo hbx::rigs::mm6() {
  return {
      .game = "mm6",
      .board = {.console = Console::nes, .ines = {32, 0, 0x40, 0}, .bare_cpu = slide_era::mm6_on_bare_cpu},
      .roms = {{.sha1 = "26d33987cff21c651fe3d638f4a739c33a18c240",
                .md5 = "00f8cbeba7db567d1083053b30a93ada",
                .ines_sha1 = "32774f6a0982534272679ac424c4191f1be5f689"}},
      .make = make_rig<slide_era::Mm6Rig>};
}
