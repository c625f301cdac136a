#include "traces/rigs/sonic/entering.hpp"

#include <algorithm>

#include "traces/rigs/sonic/placing.hpp"

namespace hbx::sonic {
namespace {

constexpr int longest_wait = 3000;

void wait_for_mode(Machine& machine, u8 mode) {
  for (int frame = 0;
       machine.read(game_mode) != mode || (mode == playing_mode && machine.read(frame_done) == 0); ++frame) {
    if (frame == longest_wait) throw Trouble("the rig expected the act to load");
    machine.step({});
  }
}

// Gives the bits of solidity that the tile under a pixel has on the first layer.
u32 solidity_at(Memory& memory, const Layout& layout, u32 x, u32 y) {
  const auto side = static_cast<u32>(layout.chunk_tiles);
  const u32 entry = memory.read(map_row(layout, y / 16 / side) + x / 16 / side);
  if (entry == 0) return 0;
  const u32 chunk = chunk_address(layout, layout.first_game ? first_game_chunk(entry, 0) : entry);
  return word_at(memory, chunk + 2 * (y / 16 % side * side + x / 16 % side)) >> layout.top_bit & Shape::all;
}

// The camera goes with him, and the game loads the objects around it afresh.
void move_player(Machine& machine, const Layout& layout, int x, int y) {
  constexpr u32 object_loader_routine = 0xFFF76C;
  constexpr int lowest_camera = 0x720;
  const u32 limits = layout.level_limits;
  const int camera_y = std::clamp(y - Camera::level_look, 0, lowest_camera);
  write_word(machine, layout.player + layout.slot.x, x);
  write_word(machine, layout.player + layout.slot.x + 4, y);
  write_word(machine, layout.camera, std::max(x - 160, 0));
  write_word(machine, layout.camera + 4, camera_y);
  write_word(machine, limits + 6, std::max(static_cast<int>(word_at(machine, limits + 6)), camera_y));
  machine.fill(layout.first_object, layout.objects_end - layout.first_object, 0);
  machine.write(object_loader_routine, 0);
  machine.write(layout.player + layout.slot.status, 0);
}

void move_to_some_floor(Machine& machine, const Layout& layout, Random& random) {
  constexpr int most_tries = 400;
  constexpr u32 headroom = 4;  // in tiles
  const auto left = static_cast<int>(word_at(machine, layout.level_limits));
  const int right = std::min(static_cast<int>(word_at(machine, layout.level_limits + 2)), 0x2E00);
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto x = static_cast<u32>(random.between(left + 0x40, right));
    const auto y = static_cast<u32>(16 * random.between(headroom, map_height / 16 - 1));
    bool is_floor = (solidity_at(machine, layout, x, y) & Shape::top) != 0;
    for (u32 up = 1; is_floor && up <= headroom; ++up)
      is_floor = solidity_at(machine, layout, x, y - 16 * up) == 0;
    if (is_floor)
      return move_player(machine, layout, static_cast<int>(x),
                         static_cast<int>(y) - upright_radii.height - 1);
  }
}

}  // namespace

void start_game(Machine& machine, const std::function<void()>& each_frame) {
  for (int frame = 0; (machine.read(game_mode) & ~loading_bit) != playing_mode; ++frame) {
    if (frame == longest_wait) throw Trouble("the rig expected the title screen to start a game");
    machine.step(frame % 8 == 0 ? Pad::start : 0);
    each_frame();
  }
}

void boot_for_acts(Machine& machine) {
  start_game(machine, [] {});
  wait_for_mode(machine, playing_mode | loading_bit);
  wait_for_mode(machine, playing_mode);
}

void enter_act(Machine& machine, const Layout& layout, u32 act_number, Random& random) {
  constexpr u32 restart_flag = 0xFFFE02;
  // Sky Chase and the last acts begin with scenes that must play.
  const bool has_scenes =
      layout.first_game ? act_number == 0x502 : act_number == 0x1000 || act_number == 0xE00;
  write_word(machine, zone_number, static_cast<int>(act_number));
  write_word(machine, restart_flag, 1);
  wait_for_mode(machine, playing_mode | loading_bit);
  wait_for_mode(machine, playing_mode);
  if (!has_scenes && !random.one_in(4)) move_to_some_floor(machine, layout, random);
}

}  // namespace hbx::sonic
