// Where the first two games keep the state that only real levels bring into play.
#include <algorithm>
#include <array>
#include <utility>

#include "model/games/sonic/state.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx::sonic {
namespace {

using Figure = std::int64_t;
using Condition = std::function<bool(Memory&)>;

RamField unsigned_word(std::string name, u32 address) {
  return ram::bytes(std::move(name), {address, address + 1});
}

// The field is 1 while RAM holds `on`.
RamField either(const RamField& inner, Figure off, Figure on) {
  return {inner.name, [=](Memory& memory) -> Figure { return inner.read(memory) == on ? 1 : 0; },
          [=](Machine& machine, Figure value) { inner.write(machine, value != 0 ? on : off); }};
}

// The game keeps this even where it has no effect. The model leaves it at rest there.
RamField only_if(const Condition& matters, const RamField& inner, Figure at_rest) {
  return {inner.name, [=](Memory& memory) { return matters(memory) ? inner.read(memory) : at_rest; },
          inner.write};
}

// Writing the field also writes the other place.
RamField along_with(const RamField& inner, const RamField& other) {
  return {inner.name, inner.read, [=](Machine& machine, Figure value) {
            inner.write(machine, value);
            other.write(machine, value);
          }};
}

RamField pace() {
  constexpr u32 speeds = 0xFFF760;
  return {"pace",
          [](Memory& memory) -> Figure {
            const auto* found = std::ranges::find(speeds_by_pace, word_at(memory, speeds), &Speeds::top);
            return found == speeds_by_pace.end() ? 0 : found - speeds_by_pace.begin();
          },
          [](Machine& machine, Figure value) {
            // The game has set its own dry speeds, and a changed ROM must keep them.
            if (value == 0) return;
            const auto [top, acceleration, braking] = speeds_by_pace.at(static_cast<std::size_t>(value));
            for (u32 address = speeds; const int speed : {top, acceleration, braking}) {
              unsigned_word("", std::exchange(address, address + 2)).write(machine, speed);
            }
          }};
}

// This must be written after the sensors' own fields, which fill the buffer too.
RamField unkept(const Layout& layout) {
  const RamField kept = unsigned_word("", layout.player + layout.slot.sensed);
  const RamField buffer = ram::bytes("", {sensor_buffer, sensor_buffer + 2});
  return {"unkept", [=](Memory& memory) { return kept.read(memory) ^ buffer.read(memory); },
          [=](Machine& machine, Figure value) { buffer.write(machine, kept.read(machine) ^ value); }};
}

// The timer runs only while a flag is set.
RamField shoes_time(u32 timer, const RamField& flag) {
  const RamField time = unsigned_word("shoes_time", timer);
  return {time.name, [=](Memory& memory) { return flag.read(memory) != 0 ? time.read(memory) : 0; },
          [=](Machine& machine, Figure value) {
            time.write(machine, value);
            flag.write(machine, value != 0 ? 1 : 0);
          }};
}

void add_water(RamMap& map, const Layout& layout) {
  constexpr u32 oscillator_directions = 0xFFFE5E;
  constexpr u32 swell = 0xFFFE60;
  const Condition wet = [first = layout.first_game](Memory& memory) {
    const bool present = first ? memory.read(zone_number) == labyrinth : memory.read(water_present) != 0;
    return present && word_at(memory, water_level) != nowhere;
  };
  const Water rest;
  map.insert(map.end(),
             {only_if(wet, unsigned_word("water", water_level), rest.level),
              only_if(wet, unsigned_word("swell", swell), rest.swell),
              only_if(wet, ram::signed_bytes("swell_rate", {swell + 2, swell + 3}), rest.swell_rate),
              only_if(wet, ram::bits("ebbing", oscillator_directions, 0x80), 0)});
}

// The bottom limit drifts toward a target, which is kept just before the limits.
void add_limits(RamMap& map, const Layout& layout) {
  const u32 limits = layout.level_limits;
  map.insert(map.end(), {unsigned_word("left_limit", limits), unsigned_word("right_limit", limits + 2),
                         either(unsigned_word("wraps", limits + 4), 0, static_cast<u16>(top_of_wrap)),
                         along_with(unsigned_word("bottom_limit", limits + 6), unsigned_word("", limits - 2)),
                         ram::bytes("boss", {0xFFF7AA}).nonzero()});
}

void add_first_game(RamMap& map, const Layout& layout) {
  const u32 player = layout.player;
  const Condition wraps = [top = layout.level_limits + 4](Memory& memory) {
    return static_cast<i16>(word_at(memory, top)) == top_of_wrap;
  };
  const Camera rest;
  map.insert(map.end(),
             {ram::bits("layer", player + 1, 0x40), ram::bits("held", 0xFFF7C8, 0x01),
              ram::bytes("sliding", {0xFFF7CA}).nonzero(), ram::bytes("sticks", {player + 0x38}).nonzero(),
              shoes_time(player + 0x34, ram::bytes("", {0xFFFE2E})),
              either(ram::bits("gust", video_clock, gust_period - 1), 0, gust_period - 1),
              only_if(wraps, ram::signed_bytes("camera_y", {layout.camera + 4, layout.camera + 5}), rest.y),
              only_if(wraps, unsigned_word("look", 0xFFF73E), rest.look)});
}

void add_second_game(RamMap& map, const Layout& layout) {
  const u32 player = layout.player;
  const u32 more_status = player + 0x2B;
  // The rig chooses the zone, and with it whether the water is calm.
  RamField calm = either(ram::bytes("calm", {zone_number}), 0, aquatic_ruin);
  calm.write = [](Machine& /*machine*/, Figure /*value*/) {};
  // The layer is kept as the numbers of its two bits of solidity.
  map.insert(map.end(), {either(unsigned_word("layer", player + 0x3E), 0x0C0D, 0x0E0F),
                         ram::bits("held", player + 0x2A, 0x01), ram::bits("sliding", more_status, 0x80),
                         shoes_time(player + 0x34, ram::bits("", more_status, 0x04)), calm});
}

}  // namespace

RamMap level_fields(const Layout& layout) {
  const u32 status = layout.player + layout.slot.status;
  RamMap map{
      ram::bits("on_object", status, on_object_bit),
      ram::bits("underwater", status, underwater_bit),
      either(ram::bytes("hurt", {layout.player + routine_offset}), in_control, recoiling),
      ram::bits("last_held", pad_obeyed, 0x0F),
      ram::bytes("windy", {in_wind}).nonzero(),
      unkept(layout),
      ram::bytes("wind_blocked", {0xFFF7C9}).nonzero(),
      pace(),
  };
  add_water(map, layout);
  add_limits(map, layout);
  if (layout.first_game) {
    add_first_game(map, layout);
  } else {
    add_second_game(map, layout);
  }
  return map;
}

}  // namespace hbx::sonic
