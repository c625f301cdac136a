// Small pictures in text: the tiles around the player, and a whole small case.
#pragma once

#include <string>
#include <vector>

#include "model/playback.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// The tiles around the model's player, with his test points, and a legend beside them.
std::string close_up(const Playback& player, const Style& style);

// The stage with the start marked, then the script with repeats folded.
std::string case_picture(const Case& setup);
// "R*12 RA -*3"
std::vector<std::string> script_words(const std::vector<Pad>& inputs);

}  // namespace hbx
