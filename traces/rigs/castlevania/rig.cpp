// The Castlevania rig plays in the courtyard, which has no stairs or enemies. It writes only to RAM.
#include <array>

#include "model/games/castlevania/state.hpp"
#include "traces/rigs/castlevania/bare_cpu.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

using castlevania::Action;

constexpr u32 game_mode = 0x18;
constexpr u32 game_step = 0x19;
constexpr u32 frame_counter = 0x1A;
constexpr u32 frame_busy = 0x1B;
constexpr u32 player_y = 0x3F;
constexpr u32 pad_held = 0xF7;
constexpr u32 action = 0x046C;
constexpr u32 action_counter = 0x054C;
constexpr u32 map_start = 0x05A0;
constexpr std::size_t map_page_size = 0xB0;

struct Position {
  int x = 0;
  int y = 0;
};

Position position(Memory& memory) {
  return {memory.read(0x41) << 8 | memory.read(0x40), memory.read(player_y)};
}

bool doing(Memory& memory, Action what) { return memory.read(action) == static_cast<u8>(what); }

// Wraps a field whose byte has this meaning during one action only. At other times it reads as 0, and is not
// written.
RamField during(Action what, const RamField& field) {
  return {field.name, [=](Memory& memory) { return doing(memory, what) ? field.read(memory) : 0; },
          [=](Machine& machine, std::int64_t value) {
            if (doing(machine, what)) field.write(machine, value);
          }};
}

// Gives the frames into a jump's arc. The game has no such counter: it moves a pointer up a table of steps as
// he rises, and back down it, with a flag set, as he falls.
RamField arc_field() {
  constexpr int table = 0x9B90;
  constexpr int last = castlevania::arc_frames - 1;
  constexpr u32 going_down = 0x0514;
  const RamField place = ram::bytes({}, {0x04F8, 0x04DC}).plus(-table);
  return {"arc",
          [=](Memory& memory) {
            return memory.read(going_down) != 0 ? last - place.read(memory) : place.read(memory);
          },
          [=](Machine& machine, std::int64_t frames) {
            const bool down = frames > castlevania::rise_frames;
            machine.write(going_down, down ? 1 : 0);
            place.write(machine, down ? last - frames : frames);
          }};
}

// Whipping in the air also sets a second flag, so this field writes both.
RamField whipping_field() {
  RamField field = ram::bytes("whipping", {0x0434}).nonzero();
  field.write = [attack = field.write](Machine& machine, std::int64_t whipping) {
    attack(machine, whipping);
    if (doing(machine, Action::jump)) machine.write(action_counter, static_cast<u8>(whipping));
  };
  return field;
}

RamMap ram_map(const Position* before) {
  return {
      ram::bytes("x", {0x41, 0x40}),
      ram::bytes("y", {player_y}),
      {"vx", [=](Memory& memory) -> std::int64_t { return position(memory).x - before->x; }},
      {"vy", [=](Memory& memory) -> std::int64_t { return position(memory).y - before->y; }},
      ram::bytes("state", {action}),
      ram::bytes("facing_left", {0x0450}),
      ram::bits("heading", 0x0584, 0x03),
      arc_field(),
      ram::bytes("drop", {0x0143}),
      whipping_field(),
      ram::bytes("whip_clock", {0x0568}),
      during(Action::whip, ram::bytes("after_whip", {0x0530})),
      during(Action::stunned, ram::bytes("stun", {action_counter})),
      ram::bits("jump_held", pad_held, 0x80),
      ram::bits("whip_held", pad_held, 0x40),
  };
}

class CastlevaniaRig final : public Rig {
 public:
  CastlevaniaRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map(&before_)) {}

 private:
  void boot() override {
    constexpr u8 title = 1;
    constexpr u8 playing = 5;
    constexpr u8 in_control = 6;
    for (int frame = 0; read(game_mode) != playing || read(game_step) != in_control; ++frame) {
      expect(frame < 2000, "the game to begin");
      machine().step(read(game_mode) == title && frame % 30 == 0 ? Pad(Pad::start) : Pad());
    }
    hold({}, 20);
  }

  void load(const Case& setup) override {
    draw_map(setup.stage);
    write_start(setup);
    before_ = position(machine());
    // The rig draws him in the middle of the screen, and moves the camera to his place in the level.
    write(0x3C, 0);
    write(0x038C, 128);
    write(0x0354, before_.y);
    write(0x2E, before_.x - 128);
    write(0x2F, (before_.x - 128) >> 8);
  }

  std::string_view step(Pad pad) override {
    // Scrolling copies the courtyard's own tiles over the map, and brings in braziers, whose items would
    // freeze the game. So both are undone before each frame.
    for (u32 n = 0; n < map_.size(); ++n) write(map_start + n, map_[n]);
    machine().fill(0x0435, 27, 0);
    write(0x42, 0x00);  // This holds the clock at 300.
    write(0x43, 0x03);
    before_ = position(machine());
    const u8 count = read(frame_counter);
    const Pad seen = as_the_game_sees(pad);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(count + 1) && read(frame_busy) == 0, "one logic frame");
    expect(read(pad_held) == nes_pad_byte(seen), "the game to read the buttons sent");
    return {};
  }

  Pad as_the_game_sees(Pad pad) {
    if (pad.any(Pad::right)) pad = pad.without(Pad::left);
    return doing(machine(), Action::stunned) ? Pad(pad.bits | Pad::down) : pad;
  }

  // The game's map has two pages of 256 px, which the level uses in turn. A byte holds four 8 px cells of a
  // row, with the leftmost in its highest bits.
  void draw_map(const Stage& stage) {
    constexpr u8 two_solid_cells = 0b0101;
    map_ = {};
    for (int row = 0; row < stage.rows(); ++row) {
      for (int column = 0; column < stage.columns(); ++column) {
        if (stage.cell(column, row) == Stage::empty) continue;
        const int x = stage.origin_x() + 16 * column;
        const std::size_t page = (x & 256) == 0 ? 0 : map_page_size;
        const std::size_t upper = page + static_cast<std::size_t>(16 * row + (x & 255) / 32);
        const u8 cells = (x & 16) == 0 ? two_solid_cells << 4 : two_solid_cells;
        map_.at(upper) |= cells;
        map_.at(upper + 8) |= cells;
      }
    }
  }

  Position before_;
  std::array<u8, 2 * map_page_size> map_{};
};

}  // namespace

RigInfo rigs::castlevania() {
  return {.game = "castlevania",
          .board = {.console = Console::nes, .ines = {8, 0, 0x21, 0}, .bare_cpu = castlevania_on_bare_cpu},
          .roms = {{.sha1 = "3dcb69a8c861c041aeb56c04e39adf6d332eda3a",
                    .md5 = "728e05f245ab8b7fe61083f6919dc485",
                    .ines_sha1 = "7a20c44f302fb2f1b7adffa6b619e3e1cae7b546"}},
          .make = make_rig<CastlevaniaRig>};
}

}  // namespace hbx
