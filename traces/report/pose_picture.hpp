// A game's poses as SVG: the box against objects, and each test point with its name.
#pragma once

#include <span>
#include <string>

#include "model/game.hpp"

namespace hbx {

// These colours are those of every picture of a pose, and they suit a dark ground.
std::string_view pose_legend();

// Draws a pose about the origin, which is the top left corner of the pixel (x, y), at `scale` units to a px.
std::string pose_shapes(const Pose& pose, int scale);
// Draws the points' names in a column on each side of those shapes. `offsets` adds each point's figures.
std::string pose_labels(const Pose& pose, int scale, bool offsets);
// The pixels that a pose's points and box cover.
Box pose_extent(const Pose& pose);

// A whole SVG file, with every pose of the games at one scale.
std::string pose_sheet(std::span<const Game* const> games);

}  // namespace hbx
