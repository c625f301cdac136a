// A campaign's report as an HTML page, with each cause drawn.
#pragma once

#include <string>

#include "fuzz/campaign/report.hpp"

namespace hbx {

// `subject` and `options` are those that the report was made with.
std::string report_page(const CampaignReport& report, Source* subject, const CompareOptions& options);

}  // namespace hbx
