// Finds the traces and logs that a command line names.
#pragma once

#include <string>
#include <vector>

namespace hbx {

struct FoundFiles {
  struct Remark {
    std::string path;
    std::string text;
  };

  std::vector<std::string> paths{};
  std::vector<Remark> left_out{};  // Each of these could be a trace or a log, or hold one, but is not read.
  std::vector<Remark> problems{};  // Each of these is a folder that cannot be read, or that holds nothing.
};

enum class Wanted : char { traces, traces_and_logs };

// A file stands for itself. A folder stands for the files below it, in order of name, that are named or that
// begin like those wanted. Only regular files are opened, so nothing in a folder can hang the search.
FoundFiles find_traces(const std::vector<std::string>& paths, Wanted wanted = Wanted::traces);

// Says whether this is an existing file that is named or begins like a trace, a case or a log.
bool may_hold_figures(const std::string& path);

}  // namespace hbx
