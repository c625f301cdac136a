// How the three Sonic games run on a bare CPU.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx::sonic {

inline constexpr u32 sonic1_needless_calls[] = {
    0x0B5E,                            // sound
    0x0D84,  0x0D88,  0x0D8E, 0x0D94,  // sending tiles, art and the status display
    0x62AA,                            // scrolling the background
    0x13354, 0x1338E,                  // the player's trail and art
    0x3B18,                            // sprites
    0x3B1E,                            // loading the level's objects
    0x3B24,  0x3B28,  0x3B30, 0x3B34,  // palettes, art and shared animations
};
constexpr BareCpuHints sonic1_on_bare_cpu{.needless_calls = sonic1_needless_calls};

inline constexpr u32 sonic2_needless_calls[] = {
    0x07A0,                                     // sound
    0x079C,  0x07E6,  0x07EA,  0x07F0,          // sending tiles, art and the status display
    0x4388,  0x438C,                            // the camera and the water's surface
    0x1A084, 0x1A0BA, 0x1A0D4,                  // the player's trail, art and sprite
    0x43BC,                                     // sprites
    0x4390,  0x43C2,                            // loading the level's rings and objects
    0x43A4,  0x43A8,  0x43AC,  0x43B4, 0x43B8,  // palettes, art and shared animations
};
constexpr BareCpuHints sonic2_on_bare_cpu{.needless_calls = sonic2_needless_calls};

inline constexpr u32 sonic3k_needless_calls[] = {
    0x0916,  0x0920,  0x0926,  0x095A, 0x0966,                  // sending tiles, art and the status display
    0x652E,  0x6548,  0x654E,                                   // the level's events and the camera
    0x10C3C, 0x10C7A, 0x10CA6,                                  // the player's trail, art and sprite
    0x6584,                                                     // sprites
    0x6534,  0x6558,                                            // loading the level's objects and rings
    0x6516,  0x6528,  0x656C,  0x6572, 0x6576, 0x657C, 0x6580,  // palettes, art and shared animations
};
constexpr BareCpuHints sonic3k_on_bare_cpu{.needless_calls = sonic3k_needless_calls};

}  // namespace hbx::sonic
