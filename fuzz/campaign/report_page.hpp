// A campaign's report as an HTML page, with each cause drawn.
#pragma once

#include <string>

#include "fuzz/campaign/report.hpp"

namespace hbx {

// `options` are those that the report was made with.
std::string report_page(const CampaignReport& report, const AuditOptions& options);

}  // namespace hbx
