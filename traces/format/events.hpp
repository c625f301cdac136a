// The `event` cell of a row: a name, then the fields that it sets. A further bare word begins another event.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/case.hpp"

namespace hbx {

// Appends the cell's events as those of `frame`. Throws Error, with the bare cause, at an event that the game
// does not declare, a field that is not the event's to set, or a patch that the stage lacks.
void parse_events(std::string_view cell, std::size_t frame, const Game& game, const Stage& stage,
                  std::vector<Event>& events);

void append_events(std::string& text, std::span<const Event> events);

}  // namespace hbx
