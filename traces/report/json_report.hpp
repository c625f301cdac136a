// A verdict as one line of JSON. docs/commands.md lists the keys.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "traces/diff/diff.hpp"

namespace hbx {

using Json = nlohmann::ordered_json;

std::string json_report(const TraceDiff& result);
std::string json_error(const std::string& path, const std::string& message);

// On one line, with any bytes that are not UTF-8 replaced.
std::string json_line(const Json& value);
// Likewise replaced: in quotes, and bare.
std::string json_string(std::string_view text);
std::string valid_utf8(std::string_view text);

}  // namespace hbx
