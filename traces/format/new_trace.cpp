#include "traces/format/new_trace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>

#include "model/error.hpp"
#include "traces/format/writer.hpp"

namespace hbx {

std::string write_new_trace(const std::string& folder, const std::function<std::string(std::size_t)>& name,
                            const Trace& trace) {
  const std::string draft = fmt::format("{}/.{:08x}-{}", folder, std::random_device()(), name(1));
  TraceWriter(draft, trace, idle_columns(trace.setup, trace.frames)).commit();
  for (std::size_t number = 1;; ++number) {
    const std::string path = folder + '/' + name(number);
    // Making an empty file claims the name on any file system. The trace then takes its place.
    const int claim = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (claim < 0 && errno == EEXIST) continue;
    if (claim < 0) throw Error(fmt::format("{}: {}", path, std::strerror(errno)));
    close(claim);
    std::filesystem::rename(draft, path);
    return name(number);
  }
}

}  // namespace hbx
