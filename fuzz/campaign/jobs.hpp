// Runs a campaign's jobs, each in a process of its own, until a limit or a signal.
#pragma once

#include <functional>
#include <string>

#include "fuzz/campaign/run_log.hpp"
#include "traces/support/child.hpp"

namespace hbx {

struct Budget {
  Seconds time = forever;
  std::uint64_t frames = UINT64_MAX;  // of all jobs together
};

// A job watches its budget and reports to the process that runs it through this.
class Job {
 public:
  Job(int number, const Budget& budget, const Link& parent);

  int number() const { return number_; }
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  // Both report progress now and then. Work in hand may pass the budget of frames, but not that of time.
  bool goes_on(const Tally& tally) { return has_time(tally) && tally.frames < budget_.frames; }
  bool has_time(const Tally& tally);
  void report(const Tally& tally);
  // Whether the user has asked for a stop, so that even work in hand should be cut short.
  static bool interrupted();
  void announce(const std::string& line) const;

 private:
  int number_;
  Budget budget_;
  const Link& parent_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds reported_{0};
};

struct JobWatcher {
  std::function<void(const Tally&, Seconds)> progress;  // a few times a second
  std::function<void(const std::string&)> announcement;
};

struct JobsOutcome {
  Tally tally;
  Seconds elapsed;
  bool interrupted;
  std::string error;  // of the first job that failed, which stops the others
};

// SIGINT and SIGTERM ask the jobs to stop; a second signal kills them.
JobsOutcome run_jobs(int count, const Budget& budget, const std::function<void(Job&)>& work,
                     const JobWatcher& watcher);

}  // namespace hbx
