// Which file a Read command of CelesteTAS means.
#pragma once

#include <filesystem>
#include <string>

#include "traces/format/whole_file.hpp"
#include "traces/movies/movie.hpp"

namespace hbx {

// `from` is the folder of the file that holds the command, and `lines` is at that command. Throws Error if
// there is no one such file, or if it lies outside the root.
std::filesystem::path file_to_read(std::string name, const std::filesystem::path& from,
                                   const ScriptFolders& folders, const TextLines& lines);

}  // namespace hbx
