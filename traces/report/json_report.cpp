#include "traces/report/json_report.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

// A figure goes through its text, so that a float32 reads as it does in the trace. JSON has no nan or
// infinity, so those stay text.
Json number(double figure, const Field* field) {
  if (!std::isfinite(figure)) return figure_text(figure);
  if (figure == std::floor(figure) && std::abs(figure) < 0x1p53) return static_cast<std::int64_t>(figure);
  return parse_number(figure_text(figure, field)).value_or(figure);
}

Json json_of(const Difference& first, const TraceDiff& result) {
  const Field* field = result.game->field(first.channel);
  const bool end = first.channel == Difference::end_channel;
  const std::optional<ModelFrame> model = result.model_frame();
  Json json{{"frame", first.frame},
            {"channel", first.channel},
            {"expected", end ? Json(first.expected_end) : number(first.expected, field)},
            {"actual", end ? Json(first.actual_end) : number(first.actual, field)},
            {"rules", model ? model->rules : std::vector<std::string>()}};
  if (const std::optional<u32> record = result.first_record()) json["record"] = *record;
  return json;
}

}  // namespace

std::string json_line(const Json& value) {
  // With all but ASCII escaped, no name can steer a terminal.
  return value.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_report(const TraceDiff& result) {
  const Comparison& comparison = result.comparison;
  Json channels = Json::array();
  Json compared = Json::object();
  for (const Comparison::Channel& channel : comparison.channels()) {
    channels.push_back(channel.name);
    compared[channel.name] = comparison.compared(channel);
  }
  Json events = Json::object();
  for (const auto& [name, count] : comparison.events()) events[std::string(name)] = count;
  Json left_out = Json::array();
  for (const auto& [channel, frames, why] : comparison.left_out())
    left_out.push_back({{"channel", channel}, {"frames", frames}, {"why", why}});
  Json json{{"path", result.path},
            {"game", result.game->id},
            {"frames", result.frames},
            {"match", result.match()},
            {"verdict", verdict_name(comparison.verdict())},
            {"first", comparison.first ? json_of(*comparison.first, result) : Json()},
            {"differing_frames", comparison.differing_frames},
            {"in_step", comparison.frames_in_step()},
            {"channels", channels},
            {"compared", compared},
            {"events", events},
            {"left_out", left_out},
            {"hints", result.hints},
            {"notes", result.notes}};
  if (comparison.verdict() == Verdict::not_judged) json["error"] = result.path + ": " + comparison.doubt();
  return json_line(json);
}

std::string json_unjudged(const std::string& path, const char* key, const std::string& message) {
  return json_line(
      {{"path", path}, {"match", false}, {"verdict", verdict_name(Verdict::not_judged)}, {key, message}});
}

}  // namespace hbx
