#include "fuzz/campaign/jobs.hpp"

#include <poll.h>

#include <algorithm>
#include <csignal>
#include <memory>
#include <vector>

namespace hbx {
namespace {

// A job's message is one of these letters, then its text or bytes.
enum Message : char { progress = 'P', announcement = 'A', failure = 'E', done = 'D' };

volatile std::sig_atomic_t signals = 0;

class SignalTrap {
 public:
  SignalTrap() {
    signals = 0;
    struct sigaction action {};
    action.sa_handler = [](int) { signals = signals + 1; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &old_interrupt_);
    sigaction(SIGTERM, &action, &old_terminate_);
  }
  SignalTrap(const SignalTrap&) = delete;
  ~SignalTrap() {
    sigaction(SIGINT, &old_interrupt_, nullptr);
    sigaction(SIGTERM, &old_terminate_, nullptr);
  }

 private:
  struct sigaction old_interrupt_ {};
  struct sigaction old_terminate_ {};
};

struct Worker {
  std::unique_ptr<Child> process;
  Tally tally{};
};

void serve(int number, const Budget& budget, const std::function<void(Job&)>& work, const Link& parent) {
  try {
    Job job(number, budget, parent);
    work(job);
    parent.send(std::string(1, done));
  } catch (const std::exception& error) {
    parent.send(static_cast<char>(failure) + std::string(error.what()));
  }
}

// Returns the job's error, if it has ended with one.
std::string hear(Worker& worker, const JobWatcher& watcher) {
  const std::optional<std::string> message = worker.process->link().receive();
  if (message && message->front() == progress) {
    worker.tally = Tally::unpack(message->substr(1));
    return "";
  }
  if (message && message->front() == announcement) {
    watcher.announcement(message->substr(1));
    return "";
  }
  std::string error = message ? message->substr(1) : "a job " + worker.process->finish();
  worker.process.reset();
  return error;
}

}  // namespace

Job::Job(int number, const Budget& budget, const Link& parent)
    : number_(number), budget_(budget), parent_(parent) {}

bool Job::has_time(const Tally& tally) {
  const Seconds now = elapsed();
  if (now - reported_ > Seconds(0.1)) report(tally);
  return !interrupted() && now < budget_.time;
}

void Job::report(const Tally& tally) {
  reported_ = elapsed();
  parent_.send(static_cast<char>(progress) + tally.pack());
}

bool Job::interrupted() { return signals > 0; }

void Job::announce(const std::string& line) const { parent_.send(static_cast<char>(announcement) + line); }

JobsOutcome run_jobs(int count, const Budget& budget, const std::function<void(Job&)>& work,
                     const JobWatcher& watcher) {
  const SignalTrap trap;
  const auto start = std::chrono::steady_clock::now();
  const Budget share{budget.time, (budget.frames - 1) / static_cast<std::uint64_t>(count) + 1};
  std::vector<Worker> workers;
  workers.reserve(static_cast<std::size_t>(count));
  for (int number = 0; number < count; ++number) {
    workers.push_back(
        {std::make_unique<Child>([&](const Link& parent) { serve(number, share, work, parent); })});
  }

  JobsOutcome outcome{};
  const auto running = [](const Worker& worker) { return worker.process != nullptr; };
  // One Ctrl-C can arrive twice at once, when a wrapper such as timeout passes it on.
  for (Seconds asked = forever;
       std::ranges::any_of(workers, running) && (signals < 2 || outcome.elapsed < asked + Seconds(5));) {
    std::vector<pollfd> links;
    links.reserve(workers.size());
    for (const Worker& worker : workers)
      links.push_back({running(worker) ? worker.process->link().descriptor() : -1, POLLIN, 0});
    poll(links.data(), links.size(), 200);
    outcome.tally = {};
    for (std::size_t n = 0; n < workers.size(); ++n) {
      const std::string error = links[n].revents != 0 ? hear(workers[n], watcher) : "";
      if (outcome.error.empty()) outcome.error = error;
      outcome.tally += workers[n].tally;
    }
    outcome.elapsed = std::chrono::steady_clock::now() - start;
    outcome.interrupted = signals > 0;
    if ((outcome.interrupted || !outcome.error.empty()) && asked == forever) {
      asked = outcome.elapsed;
      for (const Worker& worker : workers) {
        if (running(worker)) worker.process->signal(SIGTERM);
      }
    }
    watcher.progress(outcome.tally, outcome.elapsed);
  }
  return outcome;
}

}  // namespace hbx
