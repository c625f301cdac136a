// These are the hints that make Metroid quicker on a bare CPU.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx {

inline constexpr u32 metroid_needless_calls[] = {
    0x1C103,                    // sound
    0x1CB2D, 0x1CB51, 0x1CB54,  // enemies, blocks that grow back, and collisions with objects
    0x1CB57,                    // the status bar
};
constexpr BareCpuHints metroid_on_bare_cpu{.needless_calls = metroid_needless_calls};

}  // namespace hbx
