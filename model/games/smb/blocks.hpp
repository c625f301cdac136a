// The cells of Super Mario Bros. that change: blocks hit from below, and loose coins.
#pragma once

#include "model/games/smb/state.hpp"

namespace hbx::smb {

// What the player's test points did to the stage in one frame. Each of these also puts something in the
// game's queue of picture updates, and a struck block is written back only while that queue is empty.
enum class Deed : u8 { none, hit, coin };

// A rising head has met a block of one of the kinds that react, in this cell.
Deed hit_block(State& state, Tick& tick, int column, int row);
Deed take_coin(Blocks& blocks, Tick& tick, int column, int row);
// Runs the blocks at the end of a frame. It does nothing if the blocks are at rest and there was no deed.
void settle_blocks(Blocks& blocks, Tick& tick, Deed deed);

}  // namespace hbx::smb
