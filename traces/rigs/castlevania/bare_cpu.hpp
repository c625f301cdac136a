// These are the hints that make Castlevania quicker on a bare CPU.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx {

inline constexpr u32 castlevania_needless_calls[] = {
    0x1C08A,           // the split below the status bar
    0x1C097,           // sound
    0x1C0AC,           // sprites
    0x1CF02, 0x1CF19,  // objects other than the player
};
constexpr BareCpuHints castlevania_on_bare_cpu{.idle_jump = 0xC03C,
                                               .needless_calls = castlevania_needless_calls};

}  // namespace hbx
