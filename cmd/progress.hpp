// This shows a campaign's progress on standard error: a live line on a terminal, and otherwise a line now and
// then.
#pragma once

#include <string>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/jobs.hpp"

namespace hbx {

class Progress {
 public:
  explicit Progress(const Folder& folder);
  Progress(const Progress&) = delete;
  ~Progress();

  JobWatcher watcher();

 private:
  void show(const Tally& tally, Seconds elapsed);
  void clear() const;

  const Folder& folder_;
  bool live_;
  Seconds shown_{0};
};

// Formats a time as in "1:02:03".
std::string clock_text(Seconds time);

}  // namespace hbx
