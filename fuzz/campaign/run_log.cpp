#include "fuzz/campaign/run_log.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "model/error.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, frames, cases, differences, unconfirmed, troubles)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunLog, subject, reference, seed, started, seconds, reference_seconds,
                                   tally, rules, behaviours)

Tally& Tally::operator+=(const Tally& other) {
  frames += other.frames;
  cases += other.cases;
  differences += other.differences;
  unconfirmed += other.unconfirmed;
  troubles += other.troubles;
  return *this;
}

void RunLog::write(const std::string& path) const {
  write_file(path,
             nlohmann::json(*this).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

RunLog RunLog::read(const std::string& path) {
  try {
    return nlohmann::json::parse(std::ifstream(path)).get<RunLog>();
  } catch (const nlohmann::json::exception& error) {
    throw Error(path + " is damaged: " + error.what());
  }
}

}  // namespace hbx
