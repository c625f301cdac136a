// What one job of one run has checked. It is a file in the campaign's folder, rewritten as the job goes.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "fuzz/campaign/behaviours.hpp"

namespace hbx {

// The counts that are also shown live.
struct Tally {
  std::uint64_t frames = 0;  // that the reference played
  std::uint64_t cases = 0;
  std::uint64_t differences = 0;
  std::uint64_t unconfirmed = 0;
  std::uint64_t troubles = 0;

  Tally& operator+=(const Tally& other);
};

struct RunLog {
  std::string subject{};
  std::string reference{};
  std::uint64_t seed = 0;
  std::int64_t started = 0;  // seconds since 1970
  double seconds = 0;
  double reference_seconds = 0;  // of those, spent waiting for the reference to play
  Tally tally{};
  std::map<std::string, std::uint64_t> rules{};  // the frames checked that fired each
  Behaviours<std::uint64_t> behaviours{};        // by the frame count

  // Both throw Error.
  void write(const std::string& path) const;
  static RunLog read(const std::string& path);
};

}  // namespace hbx
