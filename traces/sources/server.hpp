// The engine's side of the protocol, for a built-in model.
#pragma once

#include <iosfwd>

#include "model/game.hpp"

namespace hbx {

// Returns at the end of the input. Throws Error at a request that is out of order or malformed.
void serve(const Game& game, std::istream& in, std::ostream& out);

}  // namespace hbx
