#include "fuzz/campaign/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "model/error.hpp"
#include "model/registry.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/json_report.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

std::string manifest_of(const std::string& folder) { return folder + "/campaign.json"; }

void require_regular_file(const std::string& path) {
  std::error_code failure;
  if (fs::is_regular_file(path, failure)) return;
  throw Error(fmt::format("cannot read {}: {}", printable(path),
                          failure ? failure.message() : "it is no regular file"));
}

void make_folder(const std::string& path) {
  std::error_code failure;
  fs::create_directories(path, failure);
  if (failure) throw Error(fmt::format("cannot make {}: {}", path, failure.message()));
}

}  // namespace

std::string content_hash(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

Folder::Folder(std::string path, const Game& game) : path_(std::move(path)) {
  make_folder(path_);
  if (!fs::exists(manifest_of(path_))) {
    write_file(manifest_of(path_), json_line({{"hbx-campaign", format_version}, {"game", game.id}}));
  }
  read_manifest();
  if (game_->id != game.id)
    throw Error(fmt::format("{} holds a campaign of {}, not of {}", path_, game_->id, game.id));
  make_folder(path_ + '/' + findings);
}

Folder::Folder(std::string path) : path_(std::move(path)) { read_manifest(); }

void Folder::read_manifest() {
  const std::string manifest = manifest_of(path_);
  if (!fs::exists(manifest)) throw Error(path_ + " is no campaign folder: it has no campaign.json");
  try {
    const Json json = Json::parse(read_bytes(manifest));
    if (json.at("hbx-campaign") != format_version)
      throw Error(manifest + " is of a later format: upgrade hbx");
    game_ = &game_named(json.at("game").get<std::string>());
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{} is damaged: {}", manifest, error.what()));
  }
}

std::vector<std::string> Folder::files(const char* part) const {
  std::vector<std::string> paths;
  const fs::path root = fs::path(path_) / part;
  try {
    if (!fs::exists(fs::symlink_status(root))) return paths;
    for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_symlink() || !entry->is_directory()) {
        paths.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("cannot read {}: {}", printable(root.string()), error.code().message()));
  }
  std::ranges::sort(paths);
  return paths;
}

Trace Folder::read(const std::string& path) {
  require_regular_file(path);
  return read_trace(path);
}

std::string Folder::read_bytes(const std::string& path) {
  require_regular_file(path);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(fmt::format("cannot read {}: {}", printable(path), std::strerror(errno)));
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string Folder::path_of(const char* part, const std::string& name) const {
  make_folder(path_ + '/' + part);
  return fs::path(path_) / part / name;
}

std::string Folder::add(const char* part, const std::string& label, const Trace& trace) const {
  std::string stem = label;
  std::ranges::replace_if(
      stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.' && letter != '_'; },
      '-');
  const bool figures = trace.frames.rows() > 1 || !trace.frames.end.empty() || trace.setup.inputs.empty();
  std::string path =
      path_of(part, fmt::format("{}-{}{}", stem, content_hash(trace_text(trace)).substr(0, hash_digits),
                                figures || part == std::string_view(findings) ? ".zst" : ".case"));
  write_trace(path, trace);
  return path;
}

Folder::Lock::Lock(const Folder& folder) : descriptor_(open(folder.path().c_str(), O_RDONLY | O_CLOEXEC)) {
  // Where a file system has no locks, the worst outcome is two findings of one cause.
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

Folder::Lock::~Lock() { close(descriptor_); }

}  // namespace hbx
