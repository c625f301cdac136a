// Plays a case on a source and writes the trace.
#pragma once

#include <string>

#include "traces/sources/source.hpp"

namespace hbx {

struct Replayed {
  std::size_t frames;
  std::string end;  // the game's reason, if it ended the run
};

// The notes that describe the case are kept; those that say where figures came from are replaced.
// A source that can pause is played in pieces, so a long script needs little memory.
Replayed replay(const Trace& original, Source& source, Detail detail, const std::string& output);

// Drops a last row that is outside the arena, where something beyond the tiles may have acted.
void trim_to_arena(Trace& trace);

// Reads a trace's case and notes, without its figures, which are read only to check them.
Trace read_case(const std::string& path);

}  // namespace hbx
