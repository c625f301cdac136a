// Finds the rig that fits a user's ROM file.
#pragma once

#include "traces/machines/rom.hpp"

namespace hbx {

// Recognises the game by its hash, with or without a header. `forced_rig`, a game's id, overrules the hash.
Rom identify_rom(const std::string& path, const std::string& forced_rig);

}  // namespace hbx
