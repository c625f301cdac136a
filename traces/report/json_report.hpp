// A verdict as one line of JSON. docs/commands.md lists the keys.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "traces/diff/diff.hpp"

namespace hbx {

using Json = nlohmann::ordered_json;

std::string json_report(const TraceDiff& result);
// Gives the line for a trace that has no comparison. The key is `error` or `skipped`.
std::string json_unjudged(const std::string& path, const char* key, const std::string& message);

// Both put a replacement character in place of bytes that are not UTF-8.
std::string json_line(const Json& value);
std::string json_string(std::string_view text);

}  // namespace hbx
