#include "traces/report/json_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

// Through its text, so that a float32 reads as it does in the trace.
Json number(double figure, const Field* field) {
  if (figure == std::floor(figure) && std::abs(figure) < 0x1p53) return static_cast<std::int64_t>(figure);
  return parse_number(figure_text(figure, field)).value_or(figure);
}

Json json_of(const Difference& first, const TraceDiff& result) {
  const Field* field = result.game->field(first.channel);
  const bool end = first.channel == Difference::end_channel;
  return {{"frame", first.frame},
          {"channel", first.channel},
          {"expected", end ? Json(first.expected_end) : number(first.expected, field)},
          {"actual", end ? Json(first.actual_end) : number(first.actual, field)},
          {"rules", result.rules()}};
}

}  // namespace

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_report(const TraceDiff& result) {
  const Comparison& comparison = result.comparison;
  Json channels = Json::array();
  for (const Comparison::Channel& channel : comparison.channels()) channels.push_back(channel.name);
  return json_line({{"path", result.path},
                    {"game", result.game->id},
                    {"frames", result.frames},
                    {"match", result.match()},
                    {"first", comparison.first ? json_of(*comparison.first, result) : Json()},
                    {"differing_frames", comparison.differing_frames},
                    {"channels", channels},
                    {"hints", result.hints},
                    {"notes", result.notes}});
}

std::string json_error(const std::string& path, const std::string& message) {
  return json_line({{"path", path}, {"match", false}, {"error", message}});
}

}  // namespace hbx
