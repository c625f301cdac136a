// The morning's page: what a campaign found, how much it checked, and whether it was still learning.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzz/campaign/findings.hpp"
#include "fuzz/campaign/run_log.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/report/style.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

struct CampaignReport {
  struct Cause {
    enum class Status : u8 { open, fixed, unchecked };

    Finding smallest;  // of those that are still open, if any is
    Trace trace;       // its trace
    Status status;
    std::size_t files;
  };

  std::string path;
  const Game* game;
  std::vector<Cause> causes{};          // open ones first
  std::vector<std::string> matchups{};  // "SUBJECT against REFERENCE"
  std::size_t runs = 0;
  double seconds = 0;  // of all jobs together
  Tally tally{};
  std::vector<std::string> unreached_rules{};
  std::size_t behaviours = 0;           // exact while they are few, then estimated from a sample
  std::size_t late_behaviours = 0;      // those that first came in the last quarter of the time
  std::vector<std::string> problems{};  // files that could not be read

  std::size_t count(Cause::Status status) const;
};

// The model that was a finding's subject, if it was a model.
std::unique_ptr<Source> fuzzed_model(const Trace& finding);

// Each finding is played on `subject`; without one, on the model that was its subject, if it was a model.
// A finding of --find is open while that still clips or sticks.
CampaignReport report_on(const Folder& folder, Source* subject, const CompareOptions& options);

std::string_view status_text(CampaignReport::Cause::Status status);
// The campaign's figures, each as a name and a text.
std::vector<std::vector<std::string>> report_facts(const CampaignReport& report);
std::string report_text(const CampaignReport& report, const Style& style);
std::string report_json(const CampaignReport& report);

}  // namespace hbx
