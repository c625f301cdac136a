// How the two Super Mario Bros. games run on a bare CPU.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx::smb {

inline constexpr u32 smb1_needless_calls[] = {
    0x00C3,                          // sending the picture queue
    0x00E4,                          // sound
    0x00EA, 0x00ED,                  // the pause button and the top score
    0x014A, 0x014D,                  // clearing and shuffling sprites
    0x2F08,                          // floating points
    0x2F10, 0x6FE4, 0x6F4D,          // the player's sprites, but not his animation or his place on the screen
    0x2F29, 0x2F2C, 0x2F35, 0x2F38,  // jumping coins and hammers, cannons, the clock and the palette
};
constexpr BareCpuHints smb1_on_bare_cpu{.needless_calls = smb1_needless_calls};

inline constexpr u32 smb2j_needless_calls[] = {
    0x80D5,                          // sending the picture queue
    0x80F6,                          // sound
    0x80FC, 0x80FF,                  // the pause button and the top score
    0x815C, 0x815F,                  // clearing and shuffling sprites
    0x9A7A,                          // floating points
    0x9A82, 0xDCF7, 0xDC60,          // the player's sprites, but not his animation or his place on the screen
    0x9A9B, 0x9A9E, 0x9AA7, 0x9AAA,  // jumping coins and hammers, cannons, the clock and the palette
};
constexpr BareCpuHints smb2j_on_bare_cpu{.needless_calls = smb2j_needless_calls};

}  // namespace hbx::smb
