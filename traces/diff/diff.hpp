// The diff engine: a trace against a source, or against another trace, in bounded memory.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/playback.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/format/reader.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

// An excerpt has both runs for thousands of frames either side of the first difference, and so usually whole.
// Of two runs that match, it holds the last stretch.
struct Excerpt {
  std::size_t base = 0;  // the frame that row 0 is
  Trace expected;
  Trace actual;
};

// This is what a model did on the frame of the first difference.
struct ModelFrame {
  Playback before;
  Playback after;
  std::vector<std::string> rules;
  bool lent;  // The subject is no model, so the trace's own model stands in for it.
};

struct TraceDiff {
  std::string path;
  const Game* game;
  std::size_t frames;  // in the trace
  Comparison comparison;
  Excerpt excerpt;
  std::vector<std::string> hints{};  // likely causes, a sentence each
  std::vector<std::string> notes{};  // how the runs were read and played

  bool match() const { return comparison.same(); }
  // Gives the movie's record on the frame of the first difference, if the trace has one.
  std::optional<u32> first_record() const;
  // There is none if nothing differs, or if a model that stands in is not where the trace is.
  std::optional<ModelFrame> model_frame() const;
};

// A trace is skipped if it needs what the subject does not claim to do.
class Skipped : public Error {
 public:
  using Error::Error;
};

// Both throw Error at bad input, and the first may throw Skipped. The verdict is in the result's comparison.
TraceDiff diff(const std::string& path, TraceReader& trace, Source& subject,
               const CompareOptions& options = {});
TraceDiff diff(const std::string& path, TraceReader& trace, TraceReader& other,
               const CompareOptions& options = {});

}  // namespace hbx
