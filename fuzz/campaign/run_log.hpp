// What one job of one run has checked. It is a file in the campaign's folder, rewritten as the job goes.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "fuzz/campaign/behaviours.hpp"
#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/spectrum.hpp"

namespace hbx {

// These counts are also shown while a job runs.
struct Tally {
  std::uint64_t frames = 0;  // that were checked: confirming and minimising do not count
  std::uint64_t cases = 0;
  std::uint64_t differences = 0;
  std::uint64_t unconfirmed = 0;
  std::uint64_t troubles = 0;
  std::uint64_t filed = 0;  // findings, including those that were later replaced
  // Where a fast stand-in checks the cases, this has all frames that it and its source played, by name.
  std::map<std::string, std::uint64_t> played{};

  Tally& operator+=(const Tally& other);

  // These carry a tally from a job to the process that runs it.
  std::string pack() const;
  static Tally unpack(std::string_view bytes);
};

struct RunLog {
  std::string subject{};
  std::string reference{};
  std::uint64_t seed = 0;
  std::int64_t started = 0;  // seconds since 1970
  double seconds = 0;
  double reference_seconds = 0;  // of those, spent waiting for the reference to play
  Tally tally{};
  Spectrum spectrum{};
  Behaviours<std::uint64_t> behaviours{};  // by the frame count

  // Both throw Error.
  void write(const std::string& path) const;
  static RunLog read(const std::string& path);
};

// Reads the logs of a campaign in the order in which they began, and adds a line to `problems` for each that
// is damaged.
std::vector<RunLog> read_run_logs(const Folder& folder, std::vector<std::string>& problems);

}  // namespace hbx
