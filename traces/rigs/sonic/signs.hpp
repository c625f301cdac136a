// Tells a frame's events from the game's memory before and after it.
//
// The games log his position after his own move, so it is known exactly whether an object moved him. They log
// no speeds. An event gives those only where an object that can change them shows that it has, or is within
// reach while he ends with a speed other than the one that he moved by.
#pragma once

#include <vector>

#include "traces/rigs/recording.hpp"
#include "traces/rigs/sonic/snapshot.hpp"

namespace hbx::sonic {

// Adds the events to the recording's last frame, which is `now`.
void add_object_events(Recording& recording, const Layout& layout, const std::vector<Zone>& zones,
                       const Snapshot& before, const Snapshot& now);

}  // namespace hbx::sonic
