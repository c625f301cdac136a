// The same beam search with QuickNES in place of Mario's model, and a savestate for each state.
#pragma once

#include "tests/bench/routes/movies.hpp"

namespace hbx::bench {

// Gives the new states for each CPU second. The stretch must be of smb1, and its movie have a record for each
// frame.
double emulated_states_a_second(const Stretch& stretch);

}  // namespace hbx::bench
