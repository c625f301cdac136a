// Where the three Sonic games keep the player and the level.
#pragma once

#include "traces/rigs/ram_map.hpp"

namespace hbx::sonic {

constexpr u32 work_ram = 0xFF0000;

// The same in all three games.
constexpr u32 game_mode = 0xFFF600;
constexpr u32 pad_held = 0xFFF604;
constexpr u32 frame_done = 0xFFF62A;
constexpr u32 frame_counter = 0xFFFE04;
constexpr u32 clock_running = 0xFFFE1E;
constexpr u32 ring_count = 0xFFFE20;

// Offsets into an object's slot. The y of each pair follows its x.
struct Slot {
  u32 size;
  u32 id_size;  // an object is named by a byte, or by a pointer to its code
  u32 x;        // 16.16
  u32 vx;       // then vy and the ground speed
  u32 height;   // then the width; both are radii
  u32 animation;
  u32 picture;  // then the place in the animation
  u32 picture_timer;
  u32 hit_box;
  u32 status;
  u32 control_lock;
  u32 sensed;
  u32 charging;  // then the charge
  u32 jumping;
};

struct Layout {
  u32 player;
  Slot slot;
  u32 first_object;  // the first of the level's own
  u32 ring_id;
  u32 camera;  // x, then y; 16.16
  u32 camera_lock;
  u32 level_limits;
  int chunk_tiles;  // along a side
  int top_bit;      // of a tile's word; the next bit makes it solid from the other sides
  u32 block_shapes;
  u32 block_shape_stride;
  std::size_t shapes_in_rom;  // 0x100 angles, then 0x1000 heights, then 0x1000 widths
};

constexpr Layout sonic1_layout{
    .player = 0xFFD000,
    .slot = {.size = 0x40,
             .id_size = 1,
             .x = 0x08,
             .vx = 0x10,
             .height = 0x16,
             .animation = 0x1C,
             .picture = 0x1A,
             .picture_timer = 0x1E,
             .hit_box = 0x20,
             .status = 0x22,
             .control_lock = 0x3E,
             .sensed = 0x36,
             .charging = 0,
             .jumping = 0x3C},
    .first_object = 0xFFD800,
    .ring_id = 0x25,
    .camera = 0xFFF700,
    .camera_lock = 0xFFF744,
    .level_limits = 0xFFF728,
    .chunk_tiles = 16,
    .top_bit = 13,
    .block_shapes = 0xFFB000,
    .block_shape_stride = 1,
    .shapes_in_rom = 0x62900,
};

constexpr Layout sonic2_layout{
    .player = 0xFFB000,
    .slot = {.size = 0x40,
             .id_size = 1,
             .x = 0x08,
             .vx = 0x10,
             .height = 0x16,
             .animation = 0x1C,
             .picture = 0x1A,
             .picture_timer = 0x1E,
             .hit_box = 0x20,
             .status = 0x22,
             .control_lock = 0x2E,
             .sensed = 0x36,
             .charging = 0x39,
             .jumping = 0x3C},
    .first_object = 0xFFB400,
    .ring_id = 0x25,
    .camera = 0xFFEE00,
    .camera_lock = 0xFFEEDC,
    .level_limits = 0xFFEEC8,
    .chunk_tiles = 8,
    .top_bit = 12,
    .block_shapes = 0xFFD600,
    .block_shape_stride = 1,
    .shapes_in_rom = 0x42D50,
};

constexpr Layout sonic3k_layout{
    .player = 0xFFB000,
    .slot = {.size = 0x4A,
             .id_size = 4,
             .x = 0x10,
             .vx = 0x18,
             .height = 0x1E,
             .animation = 0x20,
             .picture = 0x22,
             .picture_timer = 0x24,
             .hit_box = 0x28,
             .status = 0x2A,
             .control_lock = 0x32,
             .sensed = 0x3A,
             .charging = 0x3D,
             .jumping = 0x40},
    .first_object = 0xFFB0DE,
    .ring_id = 0x1A51A,
    .camera = 0xFFEE78,
    .camera_lock = 0xFFEE30,
    .level_limits = 0xFFEE14,
    .chunk_tiles = 8,
    .top_bit = 12,
    .block_shapes = 0xFF9000,
    .block_shape_stride = 2,
    .shapes_in_rom = 0x96000,
};

// It has the fields of all three games; a rig takes those that its game names.
RamMap ram_map(const Layout& layout);

}  // namespace hbx::sonic
