// A trace's provenance is the kind of source that its figures came from. It decides whether they are
// evidence.
#pragma once

#include <string_view>

#include "traces/format/trace.hpp"

namespace hbx {

enum class Provenance : u8 {
  unknown,    // The trace does not say, as a case does not.
  model,      // One of hbx's models played it.
  engine,     // A user's engine played it, and made no claim to be the real game.
  recording,  // It is from the real game, or from an engine that names itself. Only this is evidence.
};

// Gives the header lines that record where a trace's figures came from.
Notes source_notes(std::string_view name, Provenance provenance, std::string_view rom_sha1);
// Says whether a header line is one of those, and so must go when the figures are replaced.
bool is_source_note(std::string_view key);

// Reads the `provenance` line. Traces from other programs and from hbx 0.1 have none, and go by their
// `source`.
Provenance provenance_of(const Trace& trace);
// Gives what the format takes a `source` line to mean when it stands alone.
Provenance implied_provenance(std::string_view source);

}  // namespace hbx
