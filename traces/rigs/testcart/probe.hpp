// Where the test cartridge keeps things. tests/cartridge/testcart.s has the addresses.
#pragma once

#include "traces/rigs/probe.hpp"
#include "traces/rigs/ram_map.hpp"

namespace hbx::testcart {

constexpr u32 pad_read = 0x0B;
constexpr u32 frame_counter = 0x0C;
constexpr u32 mode = 0x0F;
constexpr u32 enemy_x = 0x10;  // It is 0 if there is no enemy.
constexpr u32 bounced = 0x12;

enum Mode : u8 { on_title_screen, playing, dying };

constexpr std::size_t level_offset = 0xF000 - 0xC000;
constexpr int level_edge = 16;  // tiles

RamMap ram_map();
std::unique_ptr<Probe> make_probe(const ProbeSetup& setup);

}  // namespace hbx::testcart
