// Follows the test cartridge through its title screen and its one level.
#include "traces/rigs/testcart/probe.hpp"

#include <utility>

namespace hbx::testcart {
namespace {

Stage level_of(const ProbeSetup& setup) {
  const Arena& arena = setup.game.arena;
  if (setup.rom.size() < level_offset + std::size_t{level_edge} * level_edge)
    throw Error("the ROM has no level");
  Stage stage(arena.tile, 0, 0, arena.columns, arena.rows);
  const u8* next = &setup.rom[level_offset];
  for (int row = 0; row < arena.rows; ++row) {
    for (int column = 0; column < level_edge; ++column)
      stage.set(column, row, *next++ != 0 ? Stage::solid : Stage::empty);
  }
  return stage;
}

class CartridgeProbe final : public Probe {
 public:
  explicit CartridgeProbe(const ProbeSetup& setup)
      : memory_(setup.memory),
        recording_(setup.recording),
        state_(setup.game, ram_map()),
        level_(level_of(setup)) {}

  bool observe(u32 record, Pad pad) override {
    const u8 counter = memory_.read(frame_counter);
    if (counter != static_cast<u8>(std::exchange(counter_, counter) + 1)) return false;
    const u8 now = memory_.read(mode);
    if (recording_.in_visit()) {
      recording_.add_frame(pad, state_.read(memory_), record);
      if (memory_.read(bounced) != 0) recording_.add_event("bounce");
      if (now != playing) recording_.end(level_, Recording::death);
      return true;
    }
    recording_.leave_out(now == dying ? "dying" : now == playing ? "level start" : "title screen");
    if (now == playing) recording_.begin("1", 0, state_.read(memory_), record);
    return true;
  }

  void finish(std::string_view why) override { recording_.end(level_, why); }

 private:
  Memory& memory_;
  Recording& recording_;
  StateReader state_;
  Stage level_;
  u8 counter_ = 0;
};

}  // namespace

RamMap ram_map() {
  return {
      ram::bytes("x", {0x01, 0x00}),
      ram::bytes("y", {0x03, 0x02}),
      ram::signed_bytes("vx", {0x05, 0x04}),
      ram::signed_bytes("vy", {0x07, 0x06}),
      ram::bytes("air", {0x08}),
      ram::bytes("grace", {0x09}),
      ram::bits("jump_held", 0x0A, 0x80),
  };
}

std::unique_ptr<Probe> make_probe(const ProbeSetup& setup) { return std::make_unique<CartridgeProbe>(setup); }

}  // namespace hbx::testcart
