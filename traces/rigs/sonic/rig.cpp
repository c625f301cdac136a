// The three Sonic games, each in its first act with the camera, the clock and the level's objects held still.
// The stage goes into RAM, and its shapes into the ROM's shape tables.
#include <algorithm>
#include <array>

#include "model/error.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/rigs/sonic/bare_cpu.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx {
namespace sonic {
namespace {

// Block n has shape n. The stage's shapes are numbered from 1, and this one of the ROM's own is a full tile.
constexpr int full_block = 0xFF;

struct HitBox {
  int width;
  int height;
  int code;
};
// From the games' table of object sizes, with the flag that makes an object a ring.
constexpr std::array<HitBox, 3> hit_boxes{{{13, 13, 0x47}, {9, 33, 0x44}, {41, 33, 0x4C}}};

u8 pad_byte(Pad pad) {
  int byte = 0;
  for (const int button : {Pad::start, Pad::a, Pad::c, Pad::b, Pad::right, Pad::left, Pad::down, Pad::up}) {
    byte = byte << 1 | (pad.any(button) ? 1 : 0);
  }
  return static_cast<u8>(byte);
}

class SonicRig : public Rig {
 public:
  SonicRig(Machine& machine, const Game& game, const Layout& layout)
      : Rig(machine, game, ram_map(layout)), layout_(layout) {}

 protected:
  virtual void choose_sonic_alone() {}
  virtual bool act_has_begun() { return read_word(frame_counter) == 200; }
  // Removes the act's other objects and its map, and points the game at the rig's table of block shapes.
  virtual void clear_act() = 0;
  // The address of a row of the map, which has a chunk's number in each byte.
  virtual u32 map_row(u32 row) = 0;
  virtual u32 chunk_address(u32 number) const { return work_ram + number * 0x80; }
  // The games test only objects that were near the camera on the frame before.
  virtual void mark_ring_seen() {}

  u32 read_word(u32 address) { return static_cast<u32>(read(address) << 8 | read(address + 1)); }
  void write_number(u32 address, u32 size, u32 value) {
    for (u32 n = size; n-- > 0; value >>= 8) machine().write(address + n, static_cast<u8>(value));
  }
  void write_word(u32 address, int value) { write_number(address, 2, static_cast<u32>(value)); }
  void clear(u32 first, u32 end) { machine().fill(first, end - first, 0); }

 private:
  void boot() override {
    constexpr int playing = 0x0C;
    constexpr int loading = 0x80;
    for (int frame = 0; (read(game_mode) & ~loading) != playing; ++frame) {
      expect(frame < 3000, "the title screen to start a game");
      machine().step(frame % 8 == 0 ? Pad::start : 0);
      choose_sonic_alone();
    }
    wait_until([&] { return read(game_mode) == playing && act_has_begun(); }, 3000, "the act to begin");
    write(layout_.camera_lock, 1);
    write(clock_running, 0);
    write_number(layout_.level_limits, 4, 0x2000);     // left and right
    write_number(layout_.level_limits + 4, 4, 0x700);  // top and bottom
    clear_act();
    for (u32 block = 0; block <= full_block; ++block) {
      machine().write(layout_.block_shapes + block * layout_.block_shape_stride, static_cast<u8>(block));
    }
    make_player_and_ring();
  }

  // The game sets up both by itself. The ring is then kept aside, to be copied in wherever a case wants it.
  void make_player_and_ring() {
    const Slot& slot = layout_.slot;
    const u32 ring = layout_.first_object;
    clear(layout_.player + slot.id_size, layout_.player + slot.size);
    move_object(layout_.player, 1024, 512);
    write_number(ring, slot.id_size, layout_.ring_id);
    move_object(ring, static_cast<int>(read_word(layout_.camera)) + 160,
                static_cast<int>(read_word(layout_.camera + 4)) + 112);
    hold({}, 2);
    expect(read(ring + slot.hit_box) == hit_boxes[0].code, "the game to set up a ring");
    ring_.clear();
    for (u32 n = 0; n < slot.size; ++n) ring_.push_back(read(ring + n));
    clear(ring, ring + slot.size);
    hold({}, 1);
    write_word(ring_count, 0);
  }

  void load(const Case& setup) override {
    stage_ = &setup.stage;
    if (!stage_->shapes().empty()) place_shapes();
    place_tiles();
    write_start(setup);
  }

  std::string_view step(Pad pad) override {
    if (!stage_->objects.empty()) place_ring(stage_->objects.front().box);
    const u32 before = read_word(frame_counter);
    machine().step(pad);
    expect(read_word(frame_counter) == ((before + 1) & 0xFFFF) && read(frame_done) != 0,
           "one whole logic frame");
    expect(read(pad_held) == pad_byte(pad), "the game to read the buttons sent");
    return {};
  }

  void place_shapes() {
    std::vector<u8> angles;
    std::vector<u8> heights;
    std::vector<u8> widths;
    for (const Shape& shape : stage_->shapes()) {
      angles.push_back(shape.angle);
      heights.insert(heights.end(), shape.heights.begin(), shape.heights.end());
      widths.insert(widths.end(), shape.widths.begin(), shape.widths.end());
    }
    machine().patch_rom(layout_.shapes_in_rom + 1, angles);
    machine().patch_rom(layout_.shapes_in_rom + 0x100 + 16, heights);
    machine().patch_rom(layout_.shapes_in_rom + 0x1100 + 16, widths);
  }

  // Each chunk of the stage gets a number of its own.
  void place_tiles() {
    const int side = layout_.chunk_tiles;
    u32 number = 0;
    for (int row = 0; row < stage_->rows(); row += side) {
      const u32 map = map_row(static_cast<u32>((stage_->origin_y() / 16 + row) / side));
      for (int column = 0; column < stage_->columns(); column += side) {
        write_number(map + static_cast<u32>((stage_->origin_x() / 16 + column) / side), 1, ++number);
        place_chunk(chunk_address(number), column, row);
      }
    }
  }

  void place_chunk(u32 address, int left, int top) {
    for (int row = top; row < top + layout_.chunk_tiles; ++row) {
      for (int column = left; column < left + layout_.chunk_tiles; ++column, address += 2) {
        const Tile symbol = stage_->cell(column, row);
        if (symbol != Stage::empty) write_word(address, tile_word(symbol));
      }
    }
  }

  int tile_word(Tile symbol) const {
    const Shape* shape = stage_->shape(symbol);
    if (shape == nullptr) return Shape::all << layout_.top_bit | full_block;
    return shape->solid << layout_.top_bit | static_cast<int>(shape - stage_->shapes().data() + 1);
  }

  // A fresh ring for every frame, so that the count of rings is that frame's verdict.
  void place_ring(const Box& box) {
    const auto* size = std::ranges::find_if(hit_boxes, [&](const HitBox& known) {
      return known.width == box.width && known.height == box.height;
    });
    if (size == hit_boxes.end())
      throw Error("the real game can be given an object of 13 x 13, 9 x 33 or 41 x 33 px only");
    const u32 ring = layout_.first_object;
    for (u32 n = 0; n < layout_.slot.size; ++n) write(ring + n, ring_[n]);
    write(ring + layout_.slot.hit_box, size->code);
    move_object(ring, box.x + box.width / 2, box.y + box.height / 2);
    mark_ring_seen();
    write_word(ring_count, 0);
  }

  void move_object(u32 object, int x, int y) {
    write_word(object + layout_.slot.x, x);
    write_word(object + layout_.slot.x + 4, y);
  }

  Layout layout_;
  std::vector<u8> ring_;
  const Stage* stage_ = nullptr;
};

class Sonic1Rig final : public SonicRig {
 public:
  Sonic1Rig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic1_layout) {}

 private:
  void clear_act() override {
    clear(0xFFD040, 0xFFF000);
    clear(work_ram, 0xFFA400);
    for (u32 row = 0; row < 8; ++row) clear(map_row(row), map_row(row) + 0x40);
    write_number(0xFFF796, 4, 0xFF000000 | sonic1_layout.block_shapes);
    machine().fill(0xFFF7AC, 4, 0x7F);  // the chunks that act as loops or force a roll
    write(0xFFFC02, 0);                 // the rig's ring has not been collected yet
  }
  u32 map_row(u32 row) override { return 0xFFA400 + row * 0x80; }
  u32 chunk_address(u32 number) const override { return work_ram + (number - 1) * 0x200; }
  void mark_ring_seen() override { write(sonic1_layout.first_object + 1, 0x84); }
};

class Sonic2Rig final : public SonicRig {
 public:
  Sonic2Rig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic2_layout) {}

 private:
  void choose_sonic_alone() override { write_word(0xFFFF72, 1); }
  void clear_act() override {
    clear(0xFFB040, 0xFFD000);
    clear(work_ram, 0xFF8000);
    for (u32 row = 0; row < 16; ++row) clear(map_row(row), map_row(row) + 0x80);
  }
  u32 map_row(u32 row) override { return 0xFF8000 + row * 0x100; }
};

class Sonic3kRig final : public SonicRig {
 public:
  Sonic3kRig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic3k_layout) {}

 private:
  void choose_sonic_alone() override { write_word(0xFFFF0A, 1); }
  // Three seconds on the clock, after the opening scene.
  bool act_has_begun() override { return read(0xFFF711) != 0 && read(0xFFFE24) >= 3; }
  void clear_act() override {
    write(0xFFF730, 0);         // water
    clear(0xFFB04A, 0xFFB094);  // the second player
    clear(sonic3k_layout.first_object, 0xFFCAE2);
    clear(work_ram, 0xFF8000);
    const u32 width = read_word(0xFF8000);
    const u32 height = read_word(0xFF8004);
    for (u32 row = 0; row < height; ++row) clear(map_row(row), map_row(row) + width);
    write_number(0xFFF7B4, 4, 0xFF000000 | sonic3k_layout.block_shapes);
  }
  u32 map_row(u32 row) override { return work_ram + read_word(0xFF8008 + 4 * row); }
  // The list of objects to test: its length in bytes, then their addresses.
  void mark_ring_seen() override {
    write_word(0xFFE380, 2);
    write_number(0xFFE382, 2, sonic3k_layout.first_object);
  }
};

template <class GameRig>
RigInfo info(std::string_view game, const BareCpuHints& bare_cpu, const std::vector<KnownRom>& roms,
             std::string_view other_title = {}) {
  return {.game = game,
          .board = {.console = Console::mega_drive, .frame_done_address = frame_done, .bare_cpu = bare_cpu},
          .roms = roms,
          .other_title = other_title,
          .make = make_rig<GameRig>};
}

}  // namespace
}  // namespace sonic

// Sonic 1 and 2 each have two revisions: REV01 is listed first, and then REV00.
RigInfo rigs::sonic1() {
  return sonic::info<sonic::Sonic1Rig>(
      "sonic1", sonic::sonic1_on_bare_cpu,
      {{.sha1 = "69e102855d4389c3fd1a8f3dc7d193f8eee5fe5b", .md5 = "09dadb5071eb35050067a32462e39c5f"},
       {.sha1 = "6ddb7de1e17e7f6cdb88927bd906352030daa194", .md5 = "1bc674be034e43c96b86487ac69d9293"}});
}
RigInfo rigs::sonic2() {
  return sonic::info<sonic::Sonic2Rig>(
      "sonic2", sonic::sonic2_on_bare_cpu,
      {{.sha1 = "8bca5dcef1af3e00098666fd892dc1c2a76333f9", .md5 = "9feeb724052c39982d432a7851c98d3e"},
       {.sha1 = "14dd06fc3aa19a59a818ea1f6de150c9061b14d4", .md5 = "8e2c29a1e65111fe2078359e685e7943"}});
}
RigInfo rigs::sonic3k() {
  return sonic::info<sonic::Sonic3kRig>(
      "sonic3k", sonic::sonic3k_on_bare_cpu,
      {{.sha1 = "cfbf98c36c776677290a872547ac47c53d2761d6", .md5 = "c5b1c655c19f462ade0ac4e17a844d10"}},
      "Sonic & Knuckles + Sonic The Hedgehog 3");
}

}  // namespace hbx
