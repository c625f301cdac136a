// Sums up the verdicts of a batch.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "traces/diff/comparison.hpp"
#include "traces/report/style.hpp"

namespace hbx {

// Coverage is how much of each channel was compared, in one comparison or in several.
class Coverage {
 public:
  Coverage() = default;
  explicit Coverage(const Comparison& comparison) { add(comparison); }

  void add(const Comparison& comparison);
  // Gives a line of shares, one of gaps and one of events. It is empty if every figure was compared.
  std::string text() const;

 private:
  struct Share {
    std::string channel;
    std::size_t frames = 0;
    std::size_t compared = 0;
    std::size_t gaps = 0;
  };

  std::vector<Share> shares_;
  std::map<std::string_view, std::size_t> events_;
};

class BatchSummary {
 public:
  // `frames` is the length of the trace.
  void add(const Comparison& comparison, std::size_t frames);

  // A file in trouble is not judged either, but because it could not be read or played.
  std::size_t in_trouble = 0;
  std::size_t skipped = 0;
  std::size_t left_out = 0;  // These are files in a folder that were not taken for traces.

  std::size_t different() const { return steps_.size(); }
  bool all_skipped() const { return skipped > 0 && skipped == traces(); }
  Verdict verdict() const;

  // Gives a line such as "4 traces: 3 match (1,800 frames), 1 differ".
  std::string counts(const Style& style) const;
  // Gives that line, how far the traces stayed in step if any did not, and the coverage.
  std::string text(const Style& style) const;

 private:
  std::size_t traces() const { return same_ + different() + not_judged_ + in_trouble + skipped; }

  std::size_t same_ = 0;
  std::size_t same_frames_ = 0;
  std::size_t not_judged_ = 0;
  std::vector<std::size_t> steps_;  // the frames that each trace which differs stayed in step for
  std::size_t different_frames_ = 0;
  Coverage coverage_;
};

}  // namespace hbx
