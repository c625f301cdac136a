// These draw small pictures in text: the tiles around the player, and a whole small case.
#pragma once

#include <string>
#include <vector>

#include "model/playback.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// Draws the tiles around the model's player, with his test points and a legend beside them.
std::string close_up(const Playback& player, const Style& style);

// Draws the stage with the start marked, and then lists the script with its repeats folded.
std::string case_picture(const Case& setup);
// Gives a script as words in which repeats are folded, such as "R*12 RA -*3".
std::vector<std::string> script_words(const std::vector<Pad>& inputs);

}  // namespace hbx
