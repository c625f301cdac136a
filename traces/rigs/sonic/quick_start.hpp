// What a rig leaves out on the way from power-on to the first act. The ROM is whole again before any case.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx::sonic {

inline constexpr ShortCut sonic1_quick_start[] = {
    {0x031C, 0x207C, 0x6020}, {0x033A, 0x6600, 0x6002},  // the checksum
    {0x0384, 0x0000, 0x0004},                            // the maker's logo
    {0x1DC4, 0x0015, 0x0000}, {0x1E52, 0x0015, 0x0000},  // all but one frame of each fade
    {0x1438, 0x48E7, 0x4E75},                            // unpacking art
    {0x1578, 0x48E7, 0x4E75}, {0x15AA, 0x48E7, 0x4E75},  // queueing it
    {0x306A, 0x6100, 0x6002},                            // the title screen's level
    {0x3934, 0x66DC, 0x4E71},                            // the wait for the title card
};

inline constexpr ShortCut sonic2_quick_start[] = {
    {0x0328, 0x207C, 0x6020}, {0x0346, 0x6600, 0x6002},  // the checksum
    {0x0390, 0x0000, 0x0004},                            // the maker's logo
    {0x23E6, 0x0015, 0x0000}, {0x2472, 0x0015, 0x0000},  // all but one frame of each fade
    {0x14DE, 0x48E7, 0x4E75},                            // unpacking art
    {0x161E, 0x48E7, 0x4E75}, {0x1650, 0x48E7, 0x4E75},  // queueing it
    {0x3C5C, 0x6700, 0x6002},                            // the wait for the title screen's scene
};

}  // namespace hbx::sonic
