// The report of a campaign: what it found, how much it checked, and whether it was still learning.
#pragma once

#include <string>
#include <vector>

#include "fuzz/campaign/audit.hpp"
#include "fuzz/campaign/run_log.hpp"
#include "traces/report/style.hpp"

namespace hbx {

struct CampaignReport {
  std::string path;
  const Game* game;
  Audit audit;
  std::vector<std::string> pairs{};  // Each is "SUBJECT against REFERENCE".
  std::size_t runs = 0;
  double seconds = 0;  // of all jobs together
  Tally tally{};
  std::vector<std::string> unreached_rules{};
  std::size_t behaviours = 0;       // This is exact while they are few, and then estimated from a sample.
  std::size_t late_behaviours = 0;  // These first came in the last quarter of the time.
};

CampaignReport report_on(const Folder& folder, const AuditOptions& options);

std::string_view status_text(Cause::Status status);
// Gives "N frames on SOURCE" for each source in the tally's `played`.
std::string played_text(const Tally& tally);
// Gives the campaign's figures, each as a name and a text.
std::vector<std::vector<std::string>> report_facts(const CampaignReport& report);
std::string report_text(const CampaignReport& report, const Style& style);
std::string report_json(const CampaignReport& report);

}  // namespace hbx
