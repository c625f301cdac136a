#include "traces/format/search.hpp"

#include <algorithm>
#include <filesystem>

#include "model/error.hpp"
#include "traces/format/lines.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

bool begins_like_trace(const std::string& path) {
  try {
    Lines lines(path);
    while (const auto line = lines.next()) {
      if (lower_case(line->substr(0, 16)).find("hbx-trace") != std::string::npos) return true;
      if (lines.number() == 5) break;
    }
  } catch (const Error&) {
    return false;
  }
  return false;
}

bool is_trace(const fs::directory_entry& entry) {
  const std::string extension = lower_case(entry.path().extension().string());
  std::error_code broken_link;
  if (entry.is_directory(broken_link) || extension == ".case") return false;
  if (extension == ".zst" || extension == ".csv" || extension == ".tsv") return true;
  return entry.is_regular_file(broken_link) && begins_like_trace(entry.path());
}

std::vector<std::string> traces_below(const std::string& folder) {
  std::vector<std::string> found;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_trace(*entry)) {
      found.push_back(entry->path());
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<std::string> find_traces(const std::vector<std::string>& paths,
                                     std::vector<std::string>& problems) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (path == "-" || !fs::is_directory(path, missing)) {
      files.push_back(path);
      continue;
    }
    try {
      const std::vector<std::string> found = traces_below(path);
      if (found.empty()) problems.push_back(path + ": there are no traces in this folder");
      files.insert(files.end(), found.begin(), found.end());
    } catch (const fs::filesystem_error& error) {
      problems.push_back(path + ": " + error.code().message());
    }
  }
  return files;
}

}  // namespace hbx
