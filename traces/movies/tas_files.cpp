#include "traces/movies/tas_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

// Links are followed, so that a path is judged by where it leads. It is empty if it cannot be resolved.
fs::path resolved(const fs::path& path) {
  std::error_code unreadable;
  return fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

// A project is a Git work tree, or a folder with Celeste Studio's settings.
fs::path root_of(const ScriptFolders& folders) {
  if (!folders.root.empty()) return resolved(folders.root);
  std::error_code unreadable;
  for (fs::path folder = resolved(folders.own); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", unreadable) || fs::exists(folder / ".studioconfig.toml", unreadable))
      return folder;
  }
  return resolved(folders.own);
}

// Scripts are mostly written on Windows, so names match in any case. A file's name may also be cut short, as
// 9D_04 is for 9D_04_Curiosity.tas.
std::vector<fs::path> matches_of(const fs::path& folder, const std::string& name, bool is_file) {
  std::error_code unreadable;
  const std::string whole = is_file && !name.ends_with(".tas") ? name + ".tas" : name;
  if (fs::exists(folder / whole, unreadable)) return {folder / whole};
  const std::string prefix = lower_case(fs::path(name).stem().string());
  std::vector<fs::path> exact;
  std::vector<fs::path> longer;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.is_directory(unreadable) == is_file) continue;
    const std::string own = lower_case(entry.path().filename().string());
    if (own == lower_case(whole)) exact.push_back(entry.path());
    if (is_file && own.starts_with(prefix)) longer.push_back(entry.path());
  }
  return exact.empty() ? longer : exact;
}

}  // namespace

fs::path file_to_read(std::string name, const fs::path& from, const ScriptFolders& folders,
                      const TextLines& lines) {
  if (folders.own.empty()) lines.fail("Read needs the script's folder: give the script as a file");
  std::ranges::replace(name, '\\', '/');
  const auto fail = [&](std::string_view cause) {
    lines.fail(fmt::format("Read names {}, {}", in_quotes(name), cause));
  };
  constexpr std::string_view outside =
      "outside the script's folder and project: give --root FOLDER to allow it";
  const fs::path root = root_of(folders);
  const fs::path own = resolved(folders.own);
  const fs::path wanted = (resolved(from) / name).lexically_normal();
  const auto is_allowed = [&](const fs::path& path) { return lies_in(path, root) || lies_in(path, own); };

  fs::path path = wanted.root_path();
  const fs::path steps = wanted.relative_path();
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    if (!is_allowed(path)) {
      path = resolved(path / *step);
      continue;
    }
    const std::vector<fs::path> matches = matches_of(path, step->string(), std::next(step) == steps.end());
    if (matches.empty()) fail("but there is no such file");
    if (matches.size() > 1)
      fail(fmt::format("which may be {} or {}", in_quotes(matches[0].filename().string()),
                       in_quotes(matches[1].filename().string())));
    path = resolved(matches.front());
  }
  if (!is_allowed(path)) fail(outside);
  if (!lies_in(path, own) && lower_case(path.extension().string()) != ".tas") fail("which is no .tas file");
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) fail("but there is no such file");
  return path;
}

}  // namespace hbx
