#include "traces/support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <optional>
#include <utility>

#include "model/error.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

// Gives the number of the descriptor that a path stands for, as /proc/self/fd/1 and /dev/fd/1 do.
std::optional<int> own_descriptor(const fs::path& path) {
  std::error_code missing;
  if (!fs::equivalent(path.parent_path(), "/proc/self/fd", missing)) return std::nullopt;
  return parse_integer(path.filename().string());
}

// Follows symbolic links, even to a file that does not exist yet, but stops at a descriptor.
fs::path link_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code missing;
  for (int links = 0; links < most_links && !own_descriptor(path) && fs::is_symlink(path, missing); ++links)
    path = path.parent_path() / fs::read_symlink(path, missing);
  return path;
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (!exists && errno != ENOENT && path_ != "-") fail();
  const fs::path target = link_target(path_);
  if (const std::optional<int> open_already = path_ == "-" ? STDOUT_FILENO : own_descriptor(target)) {
    std::fflush(stdout);
    descriptor_ = fcntl(*open_already, F_DUPFD_CLOEXEC, 0);
  } else if (exists && !S_ISREG(status.st_mode)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || access(path_.c_str(), W_OK) == 0) {
    path_ = target;
    open_temporary();
  }
  if (descriptor_ < 0) fail();
  if (exists && !temporary_.empty()) {
    // Only root may give a file away, so a failure to keep the owner is no error.
    std::ignore = fchown(descriptor_, status.st_uid, status.st_gid) == 0 ||
                  fchown(descriptor_, static_cast<uid_t>(-1), status.st_gid) == 0;
    fchmod(descriptor_, status.st_mode & ACCESSPERMS);
  }
}

void OutputFile::open_temporary() {
  static std::atomic<int> count;
  const fs::path folder = fs::path(path_).has_parent_path() ? fs::path(path_).parent_path() : ".";
  temporary_ = folder / fmt::format(".hbx-{}-{}-{}.part", getpid(), std::time(nullptr), count++);
  descriptor_ = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
  unnamed_ = descriptor_ >= 0;
  // Network file systems have no unnamed files.
  if (!unnamed_)
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
}

OutputFile::~OutputFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0) fail();
  if (unnamed_) {
    unlink(temporary_.c_str());
    const std::string self = fmt::format("/proc/self/fd/{}", descriptor_);
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
  }
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  throw Error(fmt::format("cannot write {}: {}", path_, std::strerror(errno)));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void refuse_overwrite(const std::string& output, const std::vector<std::string>& inputs) {
  std::error_code missing;
  if (output == "-" || !fs::is_regular_file(output, missing)) return;
  for (const std::string& input : inputs) {
    if (fs::equivalent(output, input == "-" ? "/dev/stdin" : input, missing)) {
      throw Error(fmt::format("{} is also an input: name another output file", output));
    }
  }
}

}  // namespace hbx
