// Work on several threads, with the results taken in order.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace hbx {

// Each thread calls make_worker() once, and that worker with one index after another. take(result) is called
// for indices 0 .. count - 1 in turn, never twice at once. The first exception stops the work and is thrown
// on.
template <class MakeWorker, class Take>
void in_order(std::size_t count, int jobs, MakeWorker make_worker, Take take) {
  using Result = decltype(make_worker()(count));
  constexpr std::size_t most_waiting = 1024;
  std::mutex mutex;
  std::condition_variable progress;
  std::map<std::size_t, Result> waiting;
  std::size_t next = 0;
  std::size_t taken = 0;
  std::exception_ptr failure;

  const auto work = [&] {
    try {
      auto worker = make_worker();
      for (std::unique_lock lock(mutex); next < count && !failure;) {
        const std::size_t index = next++;
        progress.wait(lock, [&] { return index < taken + most_waiting || failure; });
        lock.unlock();
        Result result = worker(index);
        lock.lock();
        waiting.emplace(index, std::move(result));
        while (auto due = waiting.extract(taken)) {
          take(due.mapped());
          ++taken;
        }
        progress.notify_all();
      }
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
      progress.notify_all();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t n = 1; n < std::min(count, static_cast<std::size_t>(jobs)); ++n)
      threads.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hbx
