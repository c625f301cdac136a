// The Metroid II rig plays in a new game, with no enemies and no limits on scrolling. The game tests the
// background map in video RAM, so the tiles around Samus are written there before each frame, and scrolling
// is kept from redrawing them.
#include <algorithm>

#include "model/error.hpp"
#include "traces/rigs/pad_field.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 background_map = 0x9800;
constexpr u32 pending_redraws = 0xD023;
constexpr u32 previous_x = 0xD027;
constexpr u32 previous_y = 0xD029;
constexpr u32 tile_flags = 0xDC00;
constexpr u32 stack_top = 0xDFFB;
constexpr u32 pad_read = 0xFF80;
constexpr u32 frame_counter = 0xFF97;
constexpr u32 game_mode = 0xFF9B;
constexpr u32 samus_y = 0xFFC0;
constexpr u32 samus_x = 0xFFC2;
constexpr u32 camera_y = 0xFFC8;
constexpr u32 camera_x = 0xFFCA;

int word_at(Memory& memory, u32 address) { return memory.read(address + 1) << 8 | memory.read(address); }

// The game stores no speed. This field derives one from her position now and her position when the frame
// began.
RamField distance_moved(std::string name, u32 now, u32 before) {
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t { return word_at(memory, now) - word_at(memory, before); }};
}

RamField held_buttons() {
  return ram::buttons("held", pad_read,
                      {Pad::down, Pad::up, Pad::left, Pad::right, Pad::start, Pad::select, Pad::b, Pad::a});
}

RamMap ram_map() {
  return {
      ram::bytes("x", {samus_x + 1, samus_x}),
      ram::bytes("y", {samus_y + 1, samus_y}),
      distance_moved("vx", samus_x, previous_x),
      distance_moved("vy", samus_y, previous_y),
      ram::bytes("pose", {0xD020}),
      ram::bytes("facing", {0xD02B}),
      {"touch", [](Memory&) -> std::int64_t { return 0; }},
      ram::bytes("drift", {0xD00F}),
      ram::bytes("jump_place", {0xD026}),
      ram::bytes("fall_place", {0xD024}),
      ram::bytes("start_frames", {0xD010}),
      ram::bytes("hold_timer", {0xD022}),
      ram::bytes("turn_timer", {0xD02C}),
      ram::bytes("last_drop", {0xD033}),
      ram::bytes("air_jump_timer", {0xD049}),
      ram::bits("clock", frame_counter, 0x03),
      held_buttons(),
  };
}

class Metroid2Rig final : public Rig {
 public:
  Metroid2Rig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    wait_until([&] { return read(game_mode) == 1; }, 600, "the title screen");
    hold({}, 10);
    hold(Pad::start, 2);
    wait_until([&] { return read(game_mode) == 4; }, 600, "the game to begin");
    hold({}, 12);
    machine().fill(tile_flags, 256, 0);  // no water, acid, spikes or one-way tiles
    write(pending_redraws, 0);
    step({});
  }

  void load(const Case& setup) override {
    stage_ = &setup.stage;
    write_start(setup);
    copy_word(samus_x, previous_x);
    copy_word(samus_y, previous_y);
  }

  std::string_view step(Pad pad) override {
    if (stage_ != nullptr) place_tiles();
    copy_word(samus_x, camera_x);
    copy_word(samus_y, camera_y);
    write(pending_redraws, 0);
    const auto next = static_cast<u8>(read(frame_counter) + 1);
    // To keep its sound in time, the core may repeat a video frame without running the game.
    for (int tries = 0; tries < 3 && read(frame_counter) != next; ++tries) machine().step(pad);
    constexpr int waiting_for_picture = 0x031D;
    expect(read(frame_counter) == next && word_at(machine(), stack_top) == waiting_for_picture,
           "one whole logic frame");
    expect(held_.read(machine()) == pad.bits, "the game to read the buttons sent");
    return {};
  }

  // The map is 32 tiles square, and wraps.
  void place_tiles() {
    constexpr int rock = 0x10;
    constexpr int air = 0xFF;
    const int x = word_at(machine(), samus_x);
    const int y = word_at(machine(), samus_y);
    for (int row = y / 8 - 2; row <= y / 8 + 4; ++row) {
      for (int column = x / 8; column <= x / 8 + 2; ++column) {
        write(background_map + static_cast<u32>(32 * (row & 31) + (column & 31)),
              stage_->at(8 * column, 8 * row) == Stage::empty ? air : rock);
      }
    }
  }

  void copy_word(u32 from, u32 to) {
    write(to, read(from));
    write(to + 1, read(from + 1));
  }

  const RamField held_ = held_buttons();
  const Stage* stage_ = nullptr;
};

// In the first area's level data, every screen loses its scrolling limits and gets an empty list of enemies.
// The game takes the bytes after a list to be the next screen's list, so a second empty list goes there.
void clear_first_area(std::span<u8> /*header*/, std::span<u8> rom) {
  constexpr std::size_t screens = 256;
  constexpr std::size_t scroll_limits = 0x3C200;
  constexpr std::size_t enemy_lists = 0xCEE0;
  constexpr std::size_t pointer_to_empty_list = 0xC2E0;
  constexpr std::size_t empty_list = 0xD0E0;
  if (rom.size() < scroll_limits + screens) throw Error("the ROM is too small to be Metroid II");
  std::ranges::fill(rom.subspan(scroll_limits, screens), 0);
  for (std::size_t screen = 0; screen < screens; ++screen) {
    std::ranges::copy(rom.subspan(pointer_to_empty_list, 2), &rom[enemy_lists + 2 * screen]);
  }
  rom[empty_list + 1] = rom[empty_list];
}

}  // namespace

RigInfo rigs::metroid2() {
  return {.game = "metroid2",
          .board = {.console = Console::game_boy, .prepare = clear_first_area},
          .roms = {{.sha1 = "74a2fad86b9a4c013149b1e214bc4600efb1066d",
                    .md5 = "9639948ad274fa15281f549e5f9c4d87"}},
          .other_title = "Metroid 2",
          .make = make_rig<Metroid2Rig>};
}

}  // namespace hbx
