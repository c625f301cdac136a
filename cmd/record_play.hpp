// `hbx record --movie` and `--level`: real play, recorded in a worker process.
#pragma once

#include <string>

#include "cmd/command.hpp"
#include "traces/sources/recorder.hpp"

namespace hbx {

struct PlayOutput {
  std::string folder;
  bool near_path = false;  // whether only the tiles near the path are kept
  double timeout = 0;      // seconds that the emulator may stay silent
};

// Each writes a trace per visit, shows its progress, and ends with where the run went. Both throw Error.
ExitStatus record_movie(const RealGame& real, const Playlist& movie, std::size_t last_record,
                        const PlayOutput& output);

struct RandomPlay {
  std::string level;  // a level's name, or `all`
  std::size_t count;  // of tries in each level
  std::size_t frames;
  std::uint64_t seed;
};

ExitStatus record_levels(const RealGame& real, const RandomPlay& play, const PlayOutput& output);

}  // namespace hbx
