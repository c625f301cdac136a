// The table of moves that `hbx measure` prints. Its columns may be of different games.
#pragma once

#include <span>
#include <string>

#include "traces/diff/moves.hpp"
#include "traces/report/json_report.hpp"

namespace hbx::movement {

std::string moves_text(std::span<const Measurements> columns);
std::string moves_csv(std::span<const Measurements> columns);
Json moves_json(std::span<const Measurements> columns);

// A model's column is called by its game's id, and any other by its source's name.
std::string heading_of(const Measurements& column);

// These give "px" and "73.7", or "none" for a missing figure, for people to read.
std::string_view unit_text(Unit unit);
std::string value_text(Unit unit, std::optional<double> value);
// This gives a number, true, false or null.
Json value_json(Unit unit, std::optional<double> value);

}  // namespace hbx::movement
