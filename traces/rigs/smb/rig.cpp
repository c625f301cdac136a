// Plays cases on Super Mario Bros. and the cartridge port of The Lost Levels by RAM writes alone, in World
// 1-1 with the level decoder, the enemies and the clock held still.
#include <algorithm>
#include <array>
#include <utility>

#include "traces/rigs/registry.hpp"
#include "traces/rigs/smb/bare_cpu.hpp"
#include "traces/rigs/smb/play.hpp"
#include "traces/rigs/smb/ram.hpp"
#include "traces/rigs/smb/ring.hpp"

namespace hbx::smb {
namespace {

constexpr u32 unscrolled = 0x073D;  // While this stays low, the level decoder has nothing to catch up on.
constexpr u32 decoder_task = 0x071F;

// A case without the camera has its own figures in these, which the rig puts back after each frame.
constexpr std::array screen_bytes{at::left_page, at::left, at::drawn_x, at::scroll_lock};

class SmbRig final : public Rig {
 public:
  SmbRig(Machine& machine, const Game& game, const Cartridge& cartridge)
      : Rig(machine, game, ram_map(cartridge, unmapped_)),
        cartridge_(cartridge),
        cells_(machine, cartridge) {}

 private:
  void boot() override {
    start_game(machine());
    write(decoder_task, 0);
    machine().fill(at::in_use, object_slots, 0);
    // The list of enemies becomes an empty one, in spare stack.
    write(0x0739, 0);
    write(0xE9, 0x60);
    write(0xEA, 0x01);
    write(0x0160, 0xFF);
  }

  void load(const Case& setup) override {
    flower_ = setup.stage.objects.empty() ? nullptr : &setup.stage.objects.front().box;
    has_springs_ = setup.get("spring_phase").value_or(0) != 0 ||
                   (!setup.stage.plain() && setup.stage.cells().find(tile::spring) != std::u16string::npos);
    // Once he is fiery, at either size, a flower does nothing to him.
    write(at::status, flower_ != nullptr ? 2 : is_big(setup.player) ? 1 : 0);
    if (cartridge_.lost_levels) write(at::brother, is_luigi(setup.player) ? 1 : 0);
    write_start(setup);
    write(0x0A, read(0x0D));  // A pause reads no pad, and saves these stale buttons as the last frame's.
    unmapped_.cell_changes = 0;
    cells_.load(setup.stage);
    // On land, the game keeps its cannons in the same table.
    if (read(at::swimming) == 0) return;
    for (const Zone& whirlpool : setup.stage.zones()) {
      const auto place = static_cast<u32>(whirlpool.value);
      write(at::whirlpool_page + place, whirlpool.box.x >> 8);
      write(at::whirlpool_x + place, whirlpool.box.x);
      write(at::whirlpool_length + place, whirlpool.box.width - 1);
    }
  }

  std::string_view step(Pad pad) override {
    if (const std::string_view end = ending(routine_in(machine())); !end.empty()) return end;
    const int x = read_place(machine(), at::x_page, at::x);
    cells_.follow(x);
    if (flower_ != nullptr) place_flower(*flower_);
    if (has_springs_) place_springs(x);
    trim_picture_queue();
    write(at::clock_delay, 0x18);
    write(unscrolled, 0);
    if (unmapped_.camera) {
      // Either edge may take him before the tiles are tested.
      const int left = read_place(machine(), at::left_page, at::left);
      if (x < left || x >= left + Screen::width - 32) {
        cells_.follow(left);
        cells_.follow(left + Screen::width - 16);
      }
      play(pad);
    } else {
      play_with_screen_at(std::max(0, x - Screen::trail), pad);
    }
    unmapped_.cell_changes = cells_.read_changes();
    return {};
  }

  void play(Pad pad) {
    if (std::exchange(unmapped_.menu_button, false)) pad = pad.bits | Pad::select;
    const u8 before = read(at::frame_counter);
    machine().step(pad);
    expect(read(at::frame_counter) == static_cast<u8>(before + 1), "one logic frame");
    expect(read(at::raw_pad) == nes_pad_byte(pad), "the game to read the buttons sent");
  }

  void play_with_screen_at(int left, Pad pad) {
    std::array<u8, screen_bytes.size()> kept{};
    std::ranges::transform(screen_bytes, kept.begin(), [&](u32 address) { return read(address); });
    write(at::scroll_lock, 1);
    write(at::left_page, left >> 8);
    write(at::left, left);
    write(at::right_page, (left + Screen::width - 1) >> 8);
    write(at::right, left + Screen::width - 1);
    play(pad);
    for (std::size_t n = 0; n < kept.size(); ++n) write(screen_bytes[n], kept[n]);
  }

  // The game removes an object that is far off the screen, so every frame gets new ones.
  void place_object(u32 slot, u8 id, int x, int y) {
    write(at::in_use + slot, 1);
    write(at::object_id + slot, id);
    write(at::object_page + slot, x >> 8);
    write(at::object_x + slot, x);
    write(at::object_y_page + slot, (y >> 8) + 1);
    write(at::object_y + slot, y);
  }

  void place_springs(int x) {
    for (u32 slot = 0; slot < unmapped_.spring_objects; ++slot) place_object(slot, spring_id, x, 0);
  }

  void place_flower(const Box& box) {
    constexpr u32 power_up_slot = 5;
    constexpr u8 power_up_id = 0x2E;
    place_object(power_up_slot, power_up_id, box.x - 2, box.y - 9);
    write(0x23, 0x80);  // It has risen from its block.
    write(0x39, 1);     // It is a flower.
    write(0x049F, 3);   // It has the usual box.
    write(at::power_up_points, 0);
  }

  // Coins taken on frame after frame overflow the game's queue of picture updates. Where a coin has held it
  // up, this cuts it to one entry, which holds a write-back up just the same.
  void trim_picture_queue() {
    if (read(at::queue_choice) != coin_queue) return;
    // These are its length, one blank tile for the top left of the screen, and the end mark.
    constexpr std::array<u8, 6> queue{4, 0x20, 0x00, 1, 0x24, 0};
    for (u32 n = 0; n < queue.size(); ++n) write(0x0300 + n, queue[n]);
  }

  const Cartridge& cartridge_;
  Unmapped unmapped_;
  CellRing cells_;
  const Box* flower_ = nullptr;
  bool has_springs_ = false;
};

template <const Cartridge& Which>
std::unique_ptr<Rig> make_smb_rig(Machine& machine, const Game& game) {
  return std::make_unique<SmbRig>(machine, game, Which);
}

}  // namespace
}  // namespace hbx::smb

namespace hbx {

RigInfo rigs::smb1() {
  return {.game = "smb1",
          .board = {.console = Console::nes, .ines = {2, 1, 0x01, 0}, .bare_cpu = smb::smb1_on_bare_cpu},
          .roms = {{.sha1 = "facee9c577a5262dbe33ac4930bb0b58c8c037f7",
                    .md5 = "8e3630186e35d477231bf8fd50e54cdd",
                    .ines_sha1 = "ea343f4e445a9050d4b4fbac2c77d0693b1d0922"}},
          .make = smb::make_smb_rig<smb::original>,
          .real_play = &smb::original_play()};
}

RigInfo rigs::smb2j() {
  return {.game = "smb2j",
          .board = {.console = Console::nes, .ines = {4, 2, 0x13, 0}, .bare_cpu = smb::smb2j_on_bare_cpu},
          .roms = {{.sha1 = "9805fed0ec0cbae1f583492307e91a5bda5ec35f",
                    .md5 = "eb22ef47a173289775c00a36f0c71e58",
                    .ines_sha1 = "396992fc415ac9ace6ad1dad8463a789a7f35ee3"}},
          .make = smb::make_smb_rig<smb::lost_levels>,
          .real_play = &smb::lost_levels_play()};
}

}  // namespace hbx
