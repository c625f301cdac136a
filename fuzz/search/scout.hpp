// The scout is libFuzzer searching on the model alone, in a worker process. It reports the cases that did
// something new, in an order that depends only on the seed.
#pragma once

#include <cstdint>
#include <vector>

#include "fuzz/generate/generator.hpp"
#include "traces/support/child.hpp"

namespace hbx {

class Scout {
 public:
  struct Discovery {
    Case setup;
    std::vector<u32> scores;  // by input: see Novelty
  };

  Scout(const Generator& generator, std::uint64_t seed, std::uint64_t round, const std::vector<Case>& seeds);

  // Gives what the next stretch of the search found; a stretch is the work of scoring a few thousand frames.
  // Throws Error.
  std::vector<Discovery> advance();

  std::uint64_t frames() const { return frames_; }
  // libFuzzer's corpus never shrinks, and a long search finds ever less, so a scout is then replaced.
  bool spent() const { return discoveries_ >= 20'000 || frames_ >= 20'000'000; }

 private:
  const Game& game_;
  Child worker_;
  std::uint64_t frames_ = 0;
  std::size_t discoveries_ = 0;
};

}  // namespace hbx
