#include "fuzz/campaign/run_log.hpp"

#include <nlohmann/json.hpp>

#include "fuzz/campaign/spectrum_json.hpp"
#include "model/error.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tally, frames, cases, differences, unconfirmed, troubles,
                                                filed, played)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunLog, subject, reference, seed, started, seconds, reference_seconds,
                                   tally, behaviours)

Tally& Tally::operator+=(const Tally& other) {
  frames += other.frames;
  cases += other.cases;
  differences += other.differences;
  unconfirmed += other.unconfirmed;
  troubles += other.troubles;
  filed += other.filed;
  for (const auto& [name, count] : other.played) played[name] += count;
  return *this;
}

std::string Tally::pack() const {
  std::string bytes;
  nlohmann::json::to_cbor(*this, bytes);
  return bytes;
}

Tally Tally::unpack(std::string_view bytes) { return nlohmann::json::from_cbor(bytes).get<Tally>(); }

void RunLog::write(const std::string& path) const {
  nlohmann::json json = *this;
  json["rules"] = spectrum.rules;
  json["failures"] = spectrum.failures;
  write_file(path, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

RunLog RunLog::read(const std::string& path) {
  try {
    const auto json = nlohmann::json::parse(Folder::read_bytes(path));
    auto log = json.get<RunLog>();
    json.at("rules").get_to(log.spectrum.rules);
    if (json.contains("failures")) json.at("failures").get_to(log.spectrum.failures);
    return log;
  } catch (const nlohmann::json::exception& error) {
    throw Error(printable(path + " is damaged: " + error.what()));
  }
}

std::vector<RunLog> read_run_logs(const Folder& folder, std::vector<std::string>& problems) {
  std::vector<RunLog> logs;
  for (const std::string& path : folder.files(Folder::runs)) {
    try {
      logs.push_back(RunLog::read(path));
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  }
  return logs;
}

}  // namespace hbx
