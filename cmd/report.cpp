#include "fuzz/campaign/report.hpp"

#include <fmt/format.h>

#include "cmd/common.hpp"
#include "cmd/diff_files.hpp"
#include "fuzz/campaign/report_page.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

class Report final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "report",
        "Sum up a campaign: findings by cause, which are fixed, and how much was checked",
        "  hbx report night\n  hbx report night --subject exec:./engine --tolerance 0.01 --json",
        {{"DIR", "", &folder_, "A campaign's folder", true},
         {"--subject", "SOURCE", &subject_, "What the findings are tried on (the model that was fuzzed)"},
         {"--json", "", &json_, "Print one JSON object"},
         {"--html", "FILE", &html_, "Also write a page that shows each finding, frame by frame"}}}
        .with(compare_options(compare_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const Folder folder(folder_);
    check_markup_file("--html", html_, {file_of_source(subject_)});
    const auto subject = subject_.empty() ? nullptr : open_source(subject_, folder.game(), sources_);
    const AuditOptions options{subject.get(), subject ? SourceRecord::of(subject_, *subject) : SourceRecord{},
                               sources_, [&](CompareOptions& remembered) { adjust(remembered); }};
    const CampaignReport report = report_on(folder, options);
    fmt::print("{}", json_ ? report_json(report) : report_text(report, Style::of(stdout)));
    if (!html_.empty()) write_file(html_, report_page(report, options));
    for (const std::string& doubt : report.audit.doubts) complain(doubt);
    return static_cast<ExitStatus>(report.audit.verdict());
  }

 private:
  // An option that is given takes the place of the one that a finding remembers.
  void adjust(CompareOptions& remembered) const {
    if (!compare_.channels.empty()) remembered.channels = compare_.channels;
    if (compare_.tolerance != not_given || !compare_.tolerances.empty()) {
      remembered.tolerance = std::max(compare_.tolerance, 0.0);
      remembered.tolerances = compare_.tolerances;
    }
    if (!compare_.resolutions.empty()) remembered.resolutions = compare_.resolutions;
    remembered.partial = remembered.partial || compare_.partial;
  }

  std::string folder_;
  std::string subject_;
  bool json_ = false;
  std::string html_;
  static constexpr double not_given = -1;
  CompareOptions compare_{.tolerance = not_given};
  SourceOptions sources_;
};

}  // namespace

std::unique_ptr<Command> commands::report() { return std::make_unique<Report>(); }

}  // namespace hbx
