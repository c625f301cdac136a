// Cuts a few frames out of a run in a level of any size, and moves them into the game's arena, where a rig
// can place them.
#pragma once

#include <span>
#include <vector>

#include "model/playback.hpp"

namespace hbx {

// Gives cases that play these inputs from the player's present state, with no events, on the tiles near his
// path. Each fits the arena, and he stays within it. They differ in where they are put and in their layers
// and zones.
std::vector<Case> excerpts(const Playback& player, std::span<const Pad> inputs);

// Gives the case's stage without the tiles that the player never comes near.
Stage tiles_near_path(const Case& setup);

// Keeps these cells of the stage, at its origin. The start moves with them.
void crop_case(Case& setup, const Box& cells);

}  // namespace hbx
