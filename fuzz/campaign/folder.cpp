#include "fuzz/campaign/folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "model/error.hpp"
#include "model/registry.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/json_report.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

std::string manifest_of(const std::string& folder) { return folder + "/campaign.json"; }

std::string hash_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void make_folder(const std::string& path) {
  std::error_code failure;
  fs::create_directories(path, failure);
  if (failure) throw Error(fmt::format("cannot make {}: {}", path, failure.message()));
}

}  // namespace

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
    const Json json = Json::parse(bytes_of(manifest));
    if (json.at("hbx-campaign") != format_version)
      throw Error(manifest + " is of a later format: upgrade hbx");
    game_ = &game_named(json.at("game").get<std::string>());
  } catch (const Json::exception& error) {
    throw Error(fmt::format("{} is damaged: {}", manifest, error.what()));
  }
}

std::vector<std::string> Folder::files(const char* part) const {
  std::vector<std::string> paths;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ + '/' + part, missing)) {
    if (!entry.path().filename().string().starts_with('.')) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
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
      path_of(part, fmt::format("{}-{}{}", stem, hash_of(trace_text(trace)).substr(0, 8),
                                figures || part == std::string_view(findings) ? ".zst" : ".case"));
  write_trace(path, trace);
  return path;
}

std::size_t Folder::merge(const Folder& other) const {
  std::size_t copied = 0;
  for (const char* part : {findings, unconfirmed, trouble, corpus, runs}) {
    std::set<std::string> present;
    for (const std::string& file : files(part)) present.insert(hash_of(bytes_of(file)));
    for (const std::string& file : other.files(part)) {
      const std::string bytes = bytes_of(file);
      if (!present.insert(hash_of(bytes)).second) continue;
      // A name holds a hash or a run's id, so one that is here already is the same thing at an earlier time.
      write_file(path_of(part, fs::path(file).filename()), bytes);
      ++copied;
    }
  }
  return copied;
}

Folder::Lock::Lock(const Folder& folder) : descriptor_(open(folder.path().c_str(), O_RDONLY | O_CLOEXEC)) {
  // Where a file system has no locks, the worst outcome is two findings of one cause.
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

Folder::Lock::~Lock() { close(descriptor_); }

}  // namespace hbx
