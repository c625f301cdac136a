#include "traces/rigs/sonic/snapshot.hpp"

namespace hbx::sonic {
namespace {

constexpr u32 pad_pressed = 0xFFF605;
constexpr u32 controls_locked = 0xFFF7CC;

constexpr u32 status_log = 0xFFE402;
constexpr u32 visible_bumpers = 0xFFF71C;  // the first, and then the end

int signed_word(Memory& memory, u32 address) { return static_cast<i16>(word_at(memory, address)); }

std::string_view mode_lacking(Memory& memory, const Layout& layout) {
  constexpr u32 debug_placement = 0xFFFE08;
  constexpr u32 super_form = 0xFFFE19;
  constexpr u32 two_players = 0xFFFFD8;
  constexpr u8 sonic_id = 1;
  constexpr u8 tails_id = 2;
  const u8 id = memory.read(layout.player);
  const u8 routine = memory.read(layout.player + routine_offset);
  if (!layout.first_game && word_at(memory, two_players) != 0) return "two players";
  if (id != sonic_id || routine < in_control) return id == tails_id ? "Tails" : "menus and cut scenes";
  if (word_at(memory, debug_placement) != 0) return "debug mode";
  if (routine >= dying) return "dying";
  return !layout.first_game && memory.read(super_form) != 0 ? "Super Sonic" : "";
}

Actor actor_at(Memory& memory, u32 address, const Slot& slot) {
  const u8 id = memory.read(address);
  if (id == 0) return {};
  return {.id = id,
          .x = signed_word(memory, address + slot.x),
          .y = signed_word(memory, address + slot.x + 4),
          .vy = signed_word(memory, address + slot.vx + 2),
          .routine = memory.read(address + routine_offset),
          .animation = memory.read(address + slot.animation),
          .hit_box = memory.read(address + slot.hit_box),
          .pushed = (memory.read(address + slot.status) & pushing_bit) != 0};
}

void add_wall_bumpers(Memory& memory, std::vector<Actor>& actors) {
  constexpr u32 entry_size = 6;
  constexpr u32 most_bumpers = 64;
  const u32 first = pointer_at(memory, visible_bumpers);
  const u32 end = std::min(pointer_at(memory, visible_bumpers + 4), first + most_bumpers * entry_size);
  for (u32 entry = first; entry < end; entry += entry_size) {
    actors.push_back({.id = Actor::wall_bumper + signed_word(memory, entry) / 2,
                      .x = signed_word(memory, entry + 2),
                      .y = signed_word(memory, entry + 4)});
  }
}

}  // namespace

Snapshot::Snapshot(Memory& memory, const Layout& layout)
    : counter(word_at(memory, frame_counter)),
      clock(memory.read(video_clock)),
      held(pad_of(memory.read(pad_held))),
      pressed(pad_of(memory.read(pad_pressed))),
      lacking(mode_lacking(memory, layout)),
      locked(memory.read(controls_locked) != 0),
      status(memory.read(layout.player + layout.slot.status)),
      routine(memory.read(layout.player + routine_offset)),
      animation(memory.read(layout.player + layout.slot.animation)),
      support(memory.read(layout.player + support_offset)),
      flash_time(word_at(memory, layout.player + flash_offset)) {
  const u32 entry = (word_at(memory, layout.log_index) - 4) & 0xFF;
  own_x = signed_word(memory, layout.position_log + entry);
  own_y = signed_word(memory, layout.position_log + entry + 2);
  own_status = layout.first_game ? status : memory.read(status_log + entry);

  const auto overwritten = [&](u32 sensor) {
    return (memory.read(layout.player + layout.slot.sensed + sensor) == nothing_sensed) !=
           (memory.read(sensor_buffer + 2 * sensor) == nothing_sensed);
  };
  sensors_overwritten = overwritten(0) || overwritten(1);

  actors.reserve((layout.objects_end - layout.first_object) / layout.slot.size);
  for (u32 address = layout.first_object; address < layout.objects_end; address += layout.slot.size) {
    actors.push_back(actor_at(memory, address, layout.slot));
  }
  if (!layout.first_game && memory.read(zone_number) == casino_night) add_wall_bumpers(memory, actors);
}

}  // namespace hbx::sonic
