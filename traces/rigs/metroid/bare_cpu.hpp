// These are the hints that make Metroid quicker on a bare CPU.
#pragma once

#include "traces/machines/board.hpp"

namespace hbx::metroid {

// UpdateEnemies must stay: it marks which of the rig's objects are in view, and a door removes the others.
inline constexpr u32 needless_calls[] = {
    0x1C0BF,  // UpdateTimer, for fanfares and lifts
    0x1C0D3,  // RandomNumbers
    0x1C0F4,  // CheckPalWrite, which sends the palette
    0x1C0FA,  // WritePPUCtrl
    0x1C0FD,  // WriteScroll
    0x1C103,  // SoundEngine
    0x1C106,  // UpdateAge, the clock that picks the ending
    0x1C2D6,  // ProcessPPUStr, which sends the picture queue; the queue is still emptied
    0x1CB36,  // AreaRoutine, which only returns in Brinstar
    0x1CB3C,  // UpdateStatues
    0x1CB3F,  // the explosions of enemies
    0x1CB42,  // the swarms of small fliers
    0x1CB45,  // enemies' shots
    0x1CB48,  // the shards of a Skree
    0x1CB57,  // DisplayBar, the status bar
    0x1CB5A,  // the pipes that enemies come out of
    0x1CB60,  // UpdateItems
    0x1CB63,  // the record of the time bomb and of dead Zebetites
    0x1EF59,  // UpdateAttrib, a room's colours
};
inline constexpr ShortCut short_cuts[] = {
    {0x1C21C, 0xE8E6, 0x60E6},  // the second pad
    {0x1CB66, 0xA65B, 0x605B},  // clearing the unused sprites
    {0x1DEDE, 0xA65B, 0xD003},  // an object's sprites, but not its size or whether it is on the screen
    {0x1F03B, 0xA218, 0xA200},  // contacts with three of a swarm's four fliers
    {0x1F09D, 0xA250, 0xA220},  // contacts with the three enemy slots that hold none of the rig's objects
    {0x1F0F2, 0xA060, 0xA0B0},  // contacts with five of the six enemies' shots
};
constexpr BareCpuHints on_bare_cpu{
    .idle_jump = 0xC0D0, .needless_calls = needless_calls, .short_cuts = short_cuts};

}  // namespace hbx::metroid
