// This rig plays OpenSNES's likemario, as built from commit 24d4638. The stage goes into the top left of the
// ROM's own map, and the game is told that the map ends with it.
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 pad_read = 0x7E01AD;
constexpr u32 map_columns = 0x7E01CF;
constexpr u32 map_rows = 0x7E01D1;
constexpr u32 player_y = 0x7E01D9;
constexpr u32 last_player_x = 0x7E01DF;
constexpr u32 last_camera_x = 0x7E01E1;
constexpr u32 action = 0x7E01EB;
constexpr u32 frame_counter = 0x7E01ED;

constexpr std::size_t map_in_rom = 0x3320;
constexpr std::size_t map_row_bytes = 600;
constexpr u8 solid_tile = 40;
constexpr u8 empty_tile = 1;

RamMap ram_map() {
  return {
      ram::signed_bytes("x", {0x7E01D8, 0x7E01D7, 0x7E01E9}),
      ram::signed_bytes("y", {player_y + 1, player_y, 0x7E01EA}),
      ram::signed_bytes("vx", {0x7E01DC, 0x7E01DB}),
      ram::signed_bytes("vy", {0x7E01DE, 0x7E01DD}),
      ram::bits("air", action, 0x02),
      ram::bytes("action", {action}),
      ram::bits("jump_held", pad_read, 0x80),
  };
}

// Gives the 16 bits that the console reads from a pad.
int pad_word(Pad pad) {
  int word = 0;
  for (const int button :
       {Pad::b, Pad::y, Pad::select, Pad::start, Pad::up, Pad::down, Pad::left, Pad::right, Pad::a, Pad::x}) {
    word = word << 1 | (pad.any(button) ? 1 : 0);
  }
  return word << 6;
}

// The header gives 64 KB for a ROM of 256 KB, and Snes9x 2010 takes any size under 128 KB for corruption.
void mend_header(std::span<u8> /*header*/, std::span<u8> rom) {
  constexpr std::size_t size_byte = 0x7FD7;
  if (rom.size() > size_byte) rom[size_byte] = 8;
}

class LikemarioRig final : public Rig {
 public:
  LikemarioRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map()) {}

 private:
  void boot() override {
    hold({}, 90);
    write_word(last_camera_x, 0);
  }

  void load(const Case& setup) override {
    const Stage& stage = setup.stage;
    std::vector<u8> words;
    for (int row = 0; row < stage.rows(); ++row) {
      words.clear();
      for (const char cell : stage.row(row)) {
        words.push_back(cell == Stage::empty ? empty_tile : solid_tile);
        words.push_back(0);
      }
      machine().patch_rom(map_in_rom + static_cast<std::size_t>(row) * map_row_bytes, words);
    }
    write_word(map_columns, stage.columns());
    write_word(map_rows, stage.rows());
    write_word(last_player_x, stage.area().width - 16);
    write_start(setup);
  }

  std::string_view step(Pad pad) override {
    const u8 before = read(frame_counter);
    const int y_before = read_word(player_y);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(before + 1), "one logic frame");
    expect(read_word(pad_read) == pad_word(pad), "the game to read the buttons sent");
    constexpr int respawn_y = 32;
    return y_before > 128 && read_word(player_y) == respawn_y ? "pit" : "";
  }

  int read_word(u32 address) { return read(address + 1) << 8 | read(address); }
  void write_word(u32 address, int value) {
    write(address, value);
    write(address + 1, value >> 8);
  }
};

}  // namespace

RigInfo rigs::opensnes_likemario() {
  return {.game = "opensnes-likemario",
          .board = {.console = Console::snes, .prepare = mend_header},
          .roms = {{.sha1 = "f551d2c65ea376f4362c50935332872e56b9a292"}},
          .make = make_rig<LikemarioRig>};
}

}  // namespace hbx
