// The diff engine: a trace against a source, or against another trace, in bounded memory.
#pragma once

#include <string>
#include <vector>

#include "traces/diff/comparison.hpp"
#include "traces/format/reader.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

// Both runs around the first difference: thousands of frames either side, and so usually the whole.
// Of two runs that match, it holds the last stretch.
struct Excerpt {
  std::size_t base = 0;  // the frame that row 0 is
  Trace expected;
  Trace actual;
};

struct TraceDiff {
  std::string path;
  const Game* game;
  std::size_t frames;  // in the trace
  Comparison comparison;
  Excerpt excerpt;
  std::vector<std::string> hints{};  // likely causes, a sentence each
  std::vector<std::string> notes{};  // how a bare log was read, and how much of it was compared

  bool match() const { return comparison.same(); }
  // The rules that the subject fired on the frame of the first difference, if it notes any.
  std::vector<std::string> rules() const;
  // The trace's columns that the other side lacks.
  std::vector<std::string> uncompared() const;
};

// Both throw Error at bad input, and if there is nothing to compare.
TraceDiff diff(const std::string& path, TraceReader& trace, Source& subject,
               const CompareOptions& options = {});
TraceDiff diff(const std::string& path, TraceReader& trace, TraceReader& other,
               const CompareOptions& options = {});

}  // namespace hbx
