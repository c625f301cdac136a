// The names that traces of real levels use: the kinds of zone and the kinds of event.
#pragma once

#include <vector>

#include "model/games/sonic/state.hpp"

namespace hbx::sonic {

// The list is the same for each game, so that one can play another's stages.
std::vector<ZoneKind> zone_kinds();
std::vector<EventKind> event_kinds(const Traits& traits);

}  // namespace hbx::sonic
