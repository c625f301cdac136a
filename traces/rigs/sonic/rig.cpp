// The three Sonic games, each in its first act with the camera, the clock and the level's objects held still.
// The stage goes into RAM, and its shapes into the ROM's shape tables.
#include <algorithm>
#include <array>

#include "model/error.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/rigs/sonic/bare_cpu.hpp"
#include "traces/rigs/sonic/entering.hpp"
#include "traces/rigs/sonic/level.hpp"
#include "traces/rigs/sonic/placing.hpp"
#include "traces/rigs/sonic/probe.hpp"
#include "traces/rigs/sonic/quick_start.hpp"

namespace hbx {
namespace sonic {
namespace {

struct HitBox {
  int width;
  int height;
  int code;
};
// These are from the games' table of object sizes, with the flag that makes an object a ring.
constexpr std::array<HitBox, 3> hit_boxes{{{13, 13, 0x47}, {9, 33, 0x44}, {41, 33, 0x4C}}};

class SonicRig : public Rig {
 public:
  // `breath` is the object that counts his air under water.
  SonicRig(Machine& machine, const Game& game, const Layout& layout, u32 breath)
      : Rig(machine, game, ram_map(layout)), layout_(layout), breath_(breath) {}

 protected:
  virtual void choose_sonic_alone() {}
  virtual bool act_has_begun() = 0;
  // Removes the act's other objects, and points the game at the rig's table of block shapes.
  virtual void clear_act() = 0;
  // The games test only objects that were near the camera on the frame before.
  virtual void mark_ring_seen() {}

  u32 read_word(u32 address) { return word_at(machine(), address); }
  void write_number(u32 address, u32 size, u32 value) {
    sonic::write_number(machine(), address, size, value);
  }
  void write_word(u32 address, int value) { sonic::write_word(machine(), address, value); }
  void clear(u32 first, u32 end) { machine().fill(first, end - first, 0); }

 private:
  void boot() override {
    start_game(machine(), [&] { choose_sonic_alone(); });
    wait_until([&] { return read(game_mode) == playing_mode && act_has_begun(); }, 3000, "the act to begin");
    write(layout_.camera_lock, 1);
    write(clock_running, 0);
    write_number(layout_.level_limits, 4, 0x2000);     // left and right
    write_number(layout_.level_limits + 4, 4, 0x700);  // top and bottom
    clear_act();
    clear_map();
    make_player_and_ring();
    // The third game's slides do not run while the camera is wholly under water.
    if (layout_.third_game) write_word(layout_.camera + 4, -1);
  }

  void clear_map() {
    clear(work_ram, layout_.third_game ? map_header : layout_.map);
    for (u32 row = 0; row < map_rows(layout_); ++row)
      machine().fill(map_row(layout_, row), layout_.map_columns, 0);
    for (const u32 table : {layout_.block_shapes, layout_.second_block_shapes}) {
      for (u32 block = 0; table != 0 && block <= full_block; ++block)
        machine().write(table + block * layout_.block_shape_stride, static_cast<u8>(block));
    }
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
    Placer placer(machine(), layout_, setup.stage);
    placer.place_tiles();
    const State start = Playback(setup).state().as<State>();
    cause_of_death_ = cause_of_death(start);
    placer.place_zones(start, tables_of(layout_, first_revision()));
    place_support();
    write_start(setup);
  }

  // The rig cannot read the ROM, but the ring's pointer to its pictures tells the revisions apart.
  bool first_revision() const {
    constexpr std::size_t pointer_end = 7;
    return ring_[pointer_end] == (layout_.first_game ? 0x92 : 0xAE);
  }

  // If he stands on an object, it is an empty slot that is marked as having no edge to balance on.
  void place_support() {
    constexpr int no_balancing = 0x80;
    const Slot& slot = layout_.slot;
    const u32 support = layout_.objects_end - slot.size;
    if (layout_.third_game) {
      write_number(layout_.player + slot.support - 1, 2, support);
    } else {
      write_number(layout_.player + slot.support, 1, (support - layout_.player) / slot.size);
    }
    write(support + slot.status, no_balancing);
  }

  // He must not drown, and he takes no ring in the first flashes after a hit.
  void prepare_frame() {
    machine().fill(breath_, layout_.slot.id_size, 0);
    write(layout_.player + layout_.slot.flash_time, 0);
    if (!layout_.first_game) place_switches(machine(), layout_, *stage_);
  }

  // Returns why the game ended the run on the last frame, if it did. With no zones nothing reads the last
  // frame's buttons, and the model does not keep them.
  std::string_view finish_frame() {
    if (stage_->zones().empty()) write(pad_obeyed, 0);
    if (layout_.first_game) write(video_clock, 0);  // so that no gust comes but the start's
    return read(layout_.player + layout_.slot.routine) >= dying ? cause_of_death_ : "";
  }

  std::string_view step(Pad pad) override {
    if (!stage_->objects.empty()) place_ring(stage_->objects.front().box);
    prepare_frame();
    const u32 before = read_word(frame_counter);
    machine().step(pad);
    expect(read_word(frame_counter) == ((before + 1) & 0xFFFF) && read(frame_done) != 0,
           "one whole logic frame");
    expect(read(pad_held) == mega_drive_pad_byte(pad), "the game to read the buttons sent");
    return finish_frame();
  }

  // Each frame gets a fresh ring, so that the count of rings is that frame's verdict.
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
  u32 breath_;
  std::string_view cause_of_death_;
  std::vector<u8> ring_;
  const Stage* stage_ = nullptr;
};

class Sonic1Rig final : public SonicRig {
 public:
  Sonic1Rig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic1_layout, 0xFFD340) {}

 private:
  // Unpacking the art that is queued would make frames lag.
  bool act_has_begun() override {
    constexpr u32 art_queue = 0xFFF680;
    return read_word(frame_counter) >= 2 && read_word(art_queue) == 0 && read_word(art_queue + 2) == 0 &&
           read(frame_done) != 0;
  }
  void clear_act() override {
    clear(0xFFD040, sonic1_layout.objects_end);
    write_number(block_table_pointer, 4, 0xFF000000 | sonic1_layout.block_shapes);
    machine().fill(special_chunks, 4, 0x7F);
    write(0xFFFC02, 0);  // The rig's ring has not been collected yet.
    empty_object_list();
  }
  // A camera that is set free must find no object to load, to either side.
  void empty_object_list() {
    constexpr u32 list = 0xFFB200;
    constexpr u32 entry_size = 6;
    write_word(list - entry_size, 0);
    write_word(list, 0xFFFF);
    for (const u32 cursor : {object_cursors, object_cursors + 4}) write_number(cursor, 4, 0xFF000000 | list);
  }
  void mark_ring_seen() override { write(sonic1_layout.first_object + 1, 0x84); }
};

class Sonic2Rig final : public SonicRig {
 public:
  Sonic2Rig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic2_layout, 0xFFD080) {}

 private:
  void choose_sonic_alone() override { write_word(0xFFFF72, 1); }
  // From the act's very first frames, a case in Oil Ocean lags.
  bool act_has_begun() override { return read_word(frame_counter) == 200; }
  void clear_act() override { clear(0xFFB040, sonic2_layout.objects_end); }
};

class Sonic3kRig final : public SonicRig {
 public:
  Sonic3kRig(Machine& machine, const Game& game) : SonicRig(machine, game, sonic3k_layout, 0xFFCB2C) {}

 private:
  void choose_sonic_alone() override { write_word(0xFFFF0A, 1); }
  // The opening scene is over once the clock shows three seconds.
  bool act_has_begun() override { return read(0xFFF711) != 0 && read(0xFFFE24) >= 3; }
  void clear_act() override {
    const Layout& layout = sonic3k_layout;
    constexpr int loader_off = 0x0C;
    write(water_present, 0);
    write(object_loader_routine, loader_off);
    clear(layout.player + layout.slot.size, layout.player + 2 * layout.slot.size);  // the second player
    clear(layout.first_object, layout.objects_end);
    for (u32 row = 0; row < map_rows(layout); ++row)
      write_number(map_row_pointers + 4 * row, 4,
                   (map_row(layout, row) & 0xFFFF) * 0x10001);  // and the background's
    write_number(block_table_pointers, 4, 0xFF000000 | layout.block_shapes);
    write_number(block_table_pointers + 4, 4, 0xFF000000 | layout.second_block_shapes);
    drop_act_scripts();
  }
  // The acts that the rig switches to have not been loaded, so their entries in the table of scripts are
  // pointed at a routine that does nothing.
  void drop_act_scripts() {
    constexpr u32 scripts = 0x4E468;
    constexpr std::array<u8, 8> none{0x00, 0x04, 0xF3, 0x66, 0x00, 0x04, 0xF3, 0x66};
    for (const u32 act : {hydrocity_2, ice_cap_1, sandopolis_1})
      machine().patch_rom(scripts + (act >> 8) * 32 + (act & 1) * 8, none);
  }
  // The list of objects to test has its length in bytes, then their addresses.
  void mark_ring_seen() override {
    write_word(0xFFE380, 2);
    write_number(0xFFE382, 2, sonic3k_layout.first_object);
  }
};

// The first two games stop at a red screen if their header's sum is wrong, as it is in a ROM with a byte
// changed.
void mend_checksum(std::span<u8> /*header*/, std::span<u8> rom) {
  constexpr std::size_t checksum = 0x18E;
  constexpr std::size_t last_address = 0x1A4;
  constexpr std::size_t first_summed = 0x200;
  if (rom.size() < first_summed) return;
  const auto word = [&](std::size_t at) { return std::size_t{rom[at]} << 8 | rom[at + 1]; };
  const std::size_t end = std::min(rom.size(), (word(last_address) << 16 | word(last_address + 2)) + 1);
  std::size_t sum = 0;
  for (std::size_t at = first_summed; at + 1 < end; at += 2) sum += word(at);
  rom[checksum] = static_cast<u8>(sum >> 8);
  rom[checksum + 1] = static_cast<u8>(sum);
}

template <const Layout& GameLayout>
const RealPlay* real_play() {
  static const RealPlay play = [] {
    RealPlay made{.make_probe = [](const ProbeSetup& setup) { return make_probe(setup, GameLayout); },
                  .boot = boot_for_acts,
                  .enter =
                      [](Machine& machine, std::span<const u8> /*rom*/, std::size_t level, Random& random) {
                        enter_act(machine, GameLayout, acts_of(GameLayout)[level].number, random);
                      }};
    for (const Act& act : acts_of(GameLayout)) made.levels.push_back(act.name);
    return made;
  }();
  return &play;
}

template <class GameRig>
RigInfo info(std::string_view game, const BareCpuHints& bare_cpu, std::span<const ShortCut> quick_start,
             const RealPlay* play, const std::vector<KnownRom>& roms, std::string_view other_title = {}) {
  return {.game = game,
          .board = {.console = Console::mega_drive,
                    .prepare = game != "sonic3k" ? mend_checksum : nullptr,
                    .frame_done_address = frame_done,
                    .bare_cpu = bare_cpu,
                    .quick_start = quick_start},
          .roms = roms,
          .other_title = other_title,
          .make = make_rig<GameRig>,
          .real_play = play};
}

}  // namespace
}  // namespace sonic

// Sonic 1 and 2 each have two revisions: REV01 is listed first, and then REV00.
RigInfo rigs::sonic1() {
  return sonic::info<sonic::Sonic1Rig>(
      "sonic1", sonic::sonic1_on_bare_cpu, sonic::sonic1_quick_start,
      sonic::real_play<sonic::sonic1_layout>(),
      {{.sha1 = "69e102855d4389c3fd1a8f3dc7d193f8eee5fe5b", .md5 = "09dadb5071eb35050067a32462e39c5f"},
       {.sha1 = "6ddb7de1e17e7f6cdb88927bd906352030daa194", .md5 = "1bc674be034e43c96b86487ac69d9293"}});
}
RigInfo rigs::sonic2() {
  return sonic::info<sonic::Sonic2Rig>(
      "sonic2", sonic::sonic2_on_bare_cpu, sonic::sonic2_quick_start,
      sonic::real_play<sonic::sonic2_layout>(),
      {{.sha1 = "8bca5dcef1af3e00098666fd892dc1c2a76333f9", .md5 = "9feeb724052c39982d432a7851c98d3e"},
       {.sha1 = "14dd06fc3aa19a59a818ea1f6de150c9061b14d4", .md5 = "8e2c29a1e65111fe2078359e685e7943"}});
}
RigInfo rigs::sonic3k() {
  return sonic::info<sonic::Sonic3kRig>(
      "sonic3k", sonic::sonic3k_on_bare_cpu, {}, sonic::real_play<sonic::sonic3k_layout>(),
      {{.sha1 = "cfbf98c36c776677290a872547ac47c53d2761d6", .md5 = "c5b1c655c19f462ade0ac4e17a844d10"}},
      "Sonic & Knuckles + Sonic The Hedgehog 3");
}

}  // namespace hbx
