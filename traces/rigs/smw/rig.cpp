// The Super Mario World rig plays in Yoshi's Island 1, with its block map rewritten, no sprites, no clock and
// no vertical scrolling. It writes only to RAM.
#include "model/games/smw/state.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "model/error.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr u32 wram = 0x7E0000;
constexpr u32 logic_pending = wram + 0x10;
constexpr u32 frame_counter = wram + 0x13;
constexpr u32 power_up = wram + 0x19;
constexpr u32 player_animation = wram + 0x71;
constexpr u32 footing = wram + 0x72;
constexpr u32 player_x = wram + 0x94;
constexpr u32 game_mode = wram + 0x0100;
constexpr u32 pad_high = wram + 0x0DA2;
constexpr u32 pad_low = wram + 0x0DA4;

constexpr int first_column = 16;  // The stage begins at this column and row of the level.
constexpr int first_row = 5;
constexpr u32 map_low = wram + 0xC800;
constexpr u32 map_high = map_low + 0x10000;
constexpr u32 screen_cells = 16 * 27;

// These tables have a byte for each slot that a bouncing block can take.
namespace bounce {
constexpr u32 kind = wram + 0x1699;
constexpr u32 begun = wram + 0x169D;
constexpr u32 y_low = wram + 0x16A1;
constexpr u32 x_low = wram + 0x16A5;
constexpr u32 y_high = wram + 0x16A9;
constexpr u32 x_high = wram + 0x16AD;
constexpr u32 y_speed = wram + 0x16B1;
constexpr u32 becomes = wram + 0x16C1;
constexpr u32 timer = wram + 0x16C5;
constexpr u32 spin_timer = wram + 0x18CE;
constexpr u8 question = 3;
constexpr u8 turn = 7;
}  // namespace bounce

// No two of these blocks share a low byte, so that byte alone tells which tile a cell holds.
constexpr u16 empty_block = 0x025;
constexpr std::array<std::pair<Tile, u16>, 12> blocks{{
    {Stage::empty, empty_block},
    {Stage::solid, 0x130},
    {smw::tile::question, 0x124},
    {smw::tile::used, 0x132},
    {smw::tile::coin, 0x02B},
    {smw::tile::turn, 0x11E},
    {smw::tile::ledge, 0x100},
    {smw::tile::slope_up, 0x1AA},
    {smw::tile::slope_down, 0x1AF},
    {smw::tile::filler, 0x1E2},
    {smw::tile::unseen, 0x152},
    {smw::tile::spinning, 0x048},
}};

u32 map_index(int stage_column, int stage_row) {
  const auto column = static_cast<u32>(stage_column + first_column);
  return column / 16 * screen_cells + static_cast<u32>(stage_row + first_row) * 16 + column % 16;
}

// Makes a field whose value is the index in `codes` of the byte at `address`. Any other byte reads as the
// number of codes.
RamField coded(std::string name, u32 address, const std::vector<u8>& codes) {
  return {std::move(name),
          [=](Memory& memory) -> std::int64_t {
            return std::ranges::find(codes, memory.read(address)) - codes.begin();
          },
          [=](Machine& machine, std::int64_t value) {
            machine.write(address, codes.at(static_cast<std::size_t>(value)));
          }};
}

// Makes a field for the column or row of a bouncing block, whose sprite is up to 10 px above its cell.
RamField cell_of(std::string name, u32 high, u32 low, int first) {
  const RamField pixel = ram::bytes(name, {high, low});
  return {std::move(name), [=](Memory& memory) { return (pixel.read(memory) + 12) / 16 - first; },
          [=](Machine& machine, std::int64_t cell) { pixel.write(machine, (cell + first) * 16); }};
}

RamMap ram_map(const u32* cell_changes) {
  RamMap map{
      ram::bytes("x", {player_x + 1, player_x, wram + 0x13DA}),
      ram::bytes("y", {wram + 0x97, wram + 0x96, wram + 0x13DC}),
      ram::signed_bytes("vx", {wram + 0x7B, wram + 0x7A}),
      ram::signed_bytes("vy", {wram + 0x7D}),
      ram::bytes("air", {footing}).nonzero(),
      ram::bytes("p", {wram + 0x13E4}),
      {"touch", [](Memory&) -> std::int64_t { return 0; }},
      coded("footing", footing, {0, 0x0B, 0x0C, 0x24}),
      coded("slope", wram + 0x13E1, {0, 0x28, 0x30}),
      ram::bytes("blocked", {wram + 0x77}),
      ram::bytes("near_floor", {wram + 0x13EF}).nonzero(),
      coded("ducking", wram + 0x73, {0, 0x04}),
      ram::bytes("spinning", {wram + 0x140D}),
      coded("sliding", wram + 0x13ED, {0, 0x1C}),
      ram::bits("a_held", wram + 0x0DAC, 0x80),
      ram::bits("b_held", wram + 0x0DAA, 0x80),
      ram::bytes("evicted_slot", {wram + 0x18CD}),
      {"cell_changes", [cell_changes](Memory&) -> std::int64_t { return *cell_changes; }},
  };
  for (u32 n = 0; n < smw::bounce_slots; ++n) {
    map.push_back(coded(smw::slot_field(n, "kind"), bounce::kind + n, {0, bounce::question, bounce::turn}));
    map.push_back(ram::bytes(smw::slot_field(n, "timer"), {bounce::timer + n}));
    map.push_back(ram::bytes(smw::slot_field(n, "spin"), {bounce::spin_timer + n}));
    map.push_back(cell_of(smw::slot_field(n, "column"), bounce::x_high + n, bounce::x_low + n, first_column));
    map.push_back(cell_of(smw::slot_field(n, "row"), bounce::y_high + n, bounce::y_low + n, first_row));
  }
  return map;
}

// Gives the 16 bits that the console reads from a pad: B in bit 15, down to X in bit 6.
int pad_word(Pad pad) {
  int word = 0;
  for (const int button :
       {Pad::b, Pad::y, Pad::select, Pad::start, Pad::up, Pad::down, Pad::left, Pad::right, Pad::a, Pad::x}) {
    word = word << 1 | (pad.any(button) ? 1 : 0);
  }
  return word << 6;
}

class SmwRig final : public Rig {
 public:
  SmwRig(Machine& machine, const Game& game) : Rig(machine, game, ram_map(&cell_changes_)) {}

 private:
  int read_word(u32 address) { return read(address) | read(address + 1) << 8; }
  void write_word(u32 address, int value) {
    write(address, value);
    write(address + 1, value >> 8);
  }

  void boot() override {
    enter_level();
    constexpr u32 no_sprites = 0x7FB000;  // spare RAM, for an empty sprite list
    write_word(no_sprites, 0xFF00);
    write_word(wram + 0xCE, no_sprites & 0xFFFF);
    write(wram + 0xD0, no_sprites >> 16);
    machine().fill(wram + 0x14C8, 12, 0);  // sprites' states
    machine().fill(wram + 0x0F31, 3, 0);   // A clock at zero neither counts nor kills.
    write(wram + 0x1412, 0);               // vertical scrolling
    hold({}, 4);
    constexpr u32 level_cells = 20 * screen_cells;
    machine().fill(map_low, level_cells, empty_block);
    machine().fill(map_high, level_cells, 0);
  }

  // Starts a new game, with another level in place of the opening scene.
  void enter_level() {
    constexpr int title_screen = 0x07;
    constexpr int game_begun = 0x0B;
    constexpr int level_chosen = 0x11;
    constexpr int in_level = 0x14;
    wait_until([&] { return read(game_mode) == title_screen; }, 1200, "the title screen");
    for (int frame = 0; read(game_mode) < game_begun; ++frame) {
      expect(frame < 1200, "a new game to begin");
      machine().step(frame % 8 < 4 ? Pad::start : 0);
    }
    wait_until(
        [&] {
          if (read(game_mode) < level_chosen) write(wram + 0x0109, 0x29);
          return read(game_mode) == in_level;
        },
        1200, "the level to begin");
  }

  void load(const Case& setup) override {
    place(setup.stage);
    write(power_up, setup.player);
    write_start(setup);
    for (u32 slot = 0; slot < smw::bounce_slots; ++slot) {
      if (read(bounce::kind + slot) != 0) resume_bounce(slot);
    }
    constexpr int camera_y = 192;
    for (const u32 camera : {wram + 0x1A, wram + 0x1462}) {
      write_word(camera, read_word(player_x) - 120);
      write_word(camera + 2, camera_y);
    }
  }

  void place(const Stage& stage) {
    cells_ = stage;
    cell_changes_ = 0;
    for (int row = 0; row < stage.rows(); ++row) {
      for (int column = 0; column < stage.columns(); ++column) {
        const Tile symbol = stage.cell(column, row);
        if (symbol == Stage::empty) continue;
        const auto* block = std::ranges::find(blocks, symbol, &std::pair<Tile, u16>::first);
        if (block == blocks.end()) throw Error(std::string("smw has no tile ") + static_cast<char>(symbol));
        write(map_low + map_index(column, row), block->second);
        write(map_high + map_index(column, row), block->second >> 8);
      }
    }
  }

  // The game finds a bouncing block's cell from its sprite's position, so this puts the sprite as far along
  // its arc as the timer says.
  void resume_bounce(u32 slot) {
    const bool turn = read(bounce::kind + slot) == bounce::turn;
    const int timer = read(bounce::timer + slot);
    const int left = read(bounce::x_high + slot) << 8 | read(bounce::x_low + slot);
    const int top = read(bounce::y_high + slot) << 8 | read(bounce::y_low + slot);
    if (!cells_.has(cells_.column_of(left), cells_.row_of(top))) {
      throw Error("the block in slot " + std::to_string(slot) + " is outside the stage");
    }
    int y = top * 16;
    int speed = -64;
    const bool back_in_cell = turn && timer <= 1;
    for (int frame = timer; frame < smw::bounce_frames && !back_in_cell; ++frame) {
      y += speed;
      speed += turn ? 19 : 16;
    }
    write(bounce::y_low + slot, y >> 4);
    write(bounce::y_high + slot, y >> 12);
    write(bounce::y_speed + slot, speed);
    write(bounce::begun + slot, 1);
    write(bounce::becomes + slot, turn ? 0x0C : 0x0D);
  }

  std::string_view step(Pad pad) override {
    const u8 before = read(frame_counter);
    machine().step(pad);
    expect(read(frame_counter) == static_cast<u8>(before + 1) && read(logic_pending) == 0, "one logic frame");
    expect((read(pad_high) << 8 | read(pad_low)) == pad_word(pad), "the game to read the buttons sent");
    note_changed_cells();
    return read(player_animation) == 0 ? "" : "crushed";
  }

  void note_changed_cells() {
    cell_changes_ = 0;
    for (int row = 0; row < cells_.rows(); ++row) {
      for (int column = 0; column < cells_.columns(); ++column) {
        const Tile now = symbol_of(read(map_low + map_index(column, row)));
        cell_changes_ += smw::change_checksum(column, row, cells_.cell(column, row), now);
        cells_.set(column, row, now);
      }
    }
  }

  static Tile symbol_of(u8 low_byte) {
    for (const auto& [symbol, block] : blocks) {
      if ((block & 0xFF) == low_byte) return symbol;
    }
    throw Trouble("the game made a block that the rig does not know");
  }

  Stage cells_;  // This is the game's map as it was after the last frame.
  u32 cell_changes_ = 0;
};

}  // namespace

RigInfo rigs::smw() {
  return {.game = "smw",
          .board = {.console = Console::snes},
          .roms = {{.sha1 = "6b47bb75d16514b6a476aa0c73a683a2a4c18765",
                    .md5 = "cdd3c8c37322978ca8669b34bc89c804"}},
          .make = make_rig<SmwRig>};
}

}  // namespace hbx
