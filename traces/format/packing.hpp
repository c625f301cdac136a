// Cases and frames as compact bytes, for worker processes and libFuzzer. The bytes hold indices into a game's
// tables and so mean something to one build only: they are never stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "traces/format/trace.hpp"

namespace hbx {

// Events and patches are left out: neither a rig nor the search plays them.
std::string pack(const Case& setup);
// Gives nothing, unless the bytes are a well-formed case of this game.
std::optional<Case> unpack_case(std::string_view bytes, const Game& game);

std::string pack(const Frames& frames);
// Fills in the figures and the end; the channels are the caller's.
bool unpack_frames(std::string_view bytes, Frames& frames);

// A batch is several packed things in a row. Taking one gives nothing at its end.
void append_part(std::string& batch, std::string_view part);
std::optional<std::string> take_part(std::string_view& batch);

}  // namespace hbx
