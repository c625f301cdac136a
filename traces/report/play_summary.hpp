// Where a recorded run went. It makes a desync plain to see.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "traces/rigs/recording.hpp"

namespace hbx {

struct PlaySummary {
  struct Entry {
    std::string file;
    std::string level;
    std::string ending;
    std::size_t frames;
    std::size_t events;
    u32 first_record;  // Both are 0 if no movie was played.
    u32 last_record;
  };

  std::string played{};  // what was played, and on which emulator
  std::string folder{};
  bool by_level = false;  // whether to list levels, and not each visit
  std::vector<Entry> visits{};
  std::size_t video_frames = 0;
  std::size_t lag_frames = 0;
  std::map<std::string, std::size_t> left_out{};
  // If the movie has a lag log, this is the first record on which the game disagreed with it, or 0.
  std::optional<u32> first_lag_mismatch{};

  void add(const Visit& visit, std::string file);
};

// The text has no final line feed.
std::string summary_text(const PlaySummary& summary);

}  // namespace hbx
