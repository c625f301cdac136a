// Plays a trace of real play on a source that knows no events, but can start in any state.
#pragma once

#include "traces/sources/source.hpp"

namespace hbx {

// Each stretch between two events is a case of its own. It starts from the trace's row of the event, with the
// cells and the hidden fields of the game's model. The frame of an event is not played, and gets an empty
// row.
Frames play_stretches(const Trace& trace, Source& source, Detail detail);

}  // namespace hbx
