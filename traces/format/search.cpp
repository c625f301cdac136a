#include "traces/format/search.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "model/error.hpp"
#include "traces/format/log_table.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

enum class Content : char { trace, log, other };

bool is_among(std::string_view extension, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension) > 0;
}

// Prose may mention the format or have a line of numbers, so a trace needs its own first line here, and a log
// two rows in a row that fit its table and hold a number.
Content content_of(const std::string& path) {
  try {
    Lines lines(path);
    constexpr std::size_t title_lines = 20;
    const std::vector<HeaderLine> keys = header_keys(lines.ahead());
    const auto version = std::ranges::find(keys, "hbx-trace", &HeaderLine::key);
    if (version != keys.end() && version->number <= title_lines) return Content::trace;
    TableReader rows(lines, find_log_table(lines, {}));
    const auto is_number = [](const std::string& cell) {
      return parse_number(cell, true) || parse_hex(cell, false);
    };
    for (int row = 0; row < 2; ++row) {
      if (!rows.next() || std::ranges::none_of(rows.cells(), is_number)) return Content::other;
    }
    return Content::log;
  } catch (const Error&) {
    return Content::other;
  }
}

class Search {
 public:
  Search(Wanted wanted, FoundFiles& found) : wanted_(wanted), found_(found) {}

  void walk(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
      entries.push_back(*entry);
    if (error) found_.problems.push_back({folder, error.message()});
    std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) -> const std::string& {
      return entry.path().native();
    });
    for (const fs::directory_entry& entry : entries) visit(entry);
  }

 private:
  void leave_out(const fs::path& path, std::string why) { found_.left_out.push_back({path, std::move(why)}); }

  void visit(const fs::directory_entry& entry) {
    const fs::path& path = entry.path();
    const bool hidden = path.filename().native().starts_with('.');
    std::error_code broken;
    if (entry.is_directory(broken)) {
      if (entry.is_symlink(broken)) return leave_out(path, "it is a link to a folder");
      return hidden ? leave_out(path, "it is a hidden folder") : walk(path);
    }
    if (!broken && !entry.is_regular_file(broken))
      return leave_out(path, "it is a pipe, a socket or a device");
    const std::string extension = lower_case(path.extension().native());
    if (extension == ".case") return leave_out(path, "it is a case, with no figures to compare");
    if (is_among(extension, {".xz", ".bz2", ".lz4", ".zip", ".7z", ".tar", ".tgz", ".xlsx", ".xls", ".ods"}))
      return leave_out(path, "hbx reads only text, plain or packed with zstd or gzip");
    // A file that cannot be opened is taken, so that its error is reported.
    const bool taken =
        is_among(extension, {".zst", ".csv", ".tsv"}) || access(path.c_str(), R_OK) != 0 ||
        (extension == ".gz" && is_among(lower_case(path.stem().extension().native()), {".csv", ".tsv", ""}));
    const Content content = taken ? Content::trace : content_of(path);
    if (content == Content::other) {
      if (is_among(extension, {".log", ".txt", ".gz", ".dat", ".dump", ".trace"}))
        leave_out(path, "no table was found in it");
    } else if (hidden) {
      leave_out(path, "it is hidden");
    } else if (content == Content::log && wanted_ == Wanted::traces) {
      leave_out(path, "it has no hbx header, so it needs --with or --stage");
    } else {
      found_.paths.push_back(path);
    }
  }

  Wanted wanted_;
  FoundFiles& found_;
};

}  // namespace

bool may_hold_figures(const std::string& path) {
  std::error_code missing;
  if (!fs::is_regular_file(path, missing) || fs::is_empty(path, missing)) return false;
  return is_among(lower_case(fs::path(path).extension().native()),
                  {".zst", ".gz", ".csv", ".tsv", ".case"}) ||
         content_of(path) != Content::other;
}

FoundFiles find_traces(const std::vector<std::string>& paths, Wanted wanted) {
  FoundFiles found;
  for (const std::string& path : paths) {
    std::error_code missing;
    if (path == "-" || !fs::is_directory(path, missing)) {
      found.paths.push_back(path);
      continue;
    }
    const std::size_t before = found.paths.size() + found.problems.size();
    Search(wanted, found).walk(path);
    if (found.paths.size() + found.problems.size() == before)
      found.problems.push_back({path, "there are no traces in this folder"});
  }
  return found;
}

}  // namespace hbx
