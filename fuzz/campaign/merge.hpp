// Joins campaigns of one game.
#pragma once

#include <vector>

#include "fuzz/campaign/folder.hpp"

namespace hbx {

// Copies every file whose content `joint` lacks, and returns how many that was. Nothing is overwritten but a
// job's log, by a later state of that same log. Throws Error.
std::size_t merge_campaigns(const std::vector<Folder>& folders, const Folder& joint);

}  // namespace hbx
