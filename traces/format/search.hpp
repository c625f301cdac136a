// Finds the traces that a command line names.
#pragma once

#include <string>
#include <vector>

namespace hbx {

// A file stands for itself. A folder stands for the traces below it, in order of name: every .zst, .csv and
// .tsv file, and any other that begins like a trace, but no .case file and nothing hidden. A folder that
// holds none, or cannot be read, adds a message to `problems`.
std::vector<std::string> find_traces(const std::vector<std::string>& paths,
                                     std::vector<std::string>& problems);

}  // namespace hbx
