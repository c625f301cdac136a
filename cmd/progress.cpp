#include "cmd/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "traces/report/style.hpp"

namespace hbx {

Progress::Progress(const Folder& folder) : folder_(folder), live_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { clear(); }

JobWatcher Progress::watcher() {
  return {[this](const Tally& tally, Seconds elapsed) { show(tally, elapsed); },
          [this](const std::string& line) {
            clear();
            std::fputs((line + '\n').c_str(), stderr);
          }};
}

void Progress::show(const Tally& tally, Seconds elapsed) {
  if (elapsed - shown_ < (live_ ? Seconds(0.2) : std::clamp(shown_, Seconds(5), Seconds(600)))) return;
  shown_ = elapsed;
  clear();
  const auto rate = static_cast<std::uint64_t>(static_cast<double>(tally.frames) / elapsed.count());
  std::fputs(
      fmt::format("{}  {} ({}/s)  {}  {}{}", clock_text(elapsed), counted(tally.frames, "frame"),
                  with_commas(rate), counted(tally.cases, "case"),
                  counted(folder_.files(Folder::findings).size(), "finding") + " on file", live_ ? "" : "\n")
          .c_str(),
      stderr);
}

void Progress::clear() const {
  if (live_) std::fputs("\r\x1B[K", stderr);
}

std::string clock_text(Seconds time) {
  const auto seconds = static_cast<long>(time.count());
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace hbx
