// Many frames of Super Mario Bros. in one go, where there is nothing but plain tiles.
#pragma once

#include <span>

#include "model/games/smb/state.hpp"

namespace hbx::smb {

// A Model::short_cut. It runs the same Motion and Collision as a step does.
bool play_on_plain_tiles(State& state, std::span<const Pad> inputs, int player, Stage& stage);

}  // namespace hbx::smb
