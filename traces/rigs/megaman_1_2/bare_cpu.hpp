// These are the hints that make Mega Man 1 and 2 quicker on a bare CPU. The calls that draw objects cannot be
// left out, because they also animate them.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx::first_era {

inline constexpr u32 mm1_needless_calls[] = {
    0x1D551,           // sound
    0x1D13E,           // clearing sprites
    0x1D147, 0x1D168,  // the score and the meters
};
constexpr BareCpuHints mm1_on_bare_cpu{.needless_calls = mm1_needless_calls};

inline constexpr u32 mm2_needless_calls[] = {
    0x3D0AA,  // sound
    0x3CC7C,  // clearing sprites
    0x3CF6C,  // his meter
    0x3D023,  // the palette
};
constexpr BareCpuHints mm2_on_bare_cpu{.needless_calls = mm2_needless_calls};

}  // namespace hbx::first_era
