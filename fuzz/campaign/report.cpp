#include "fuzz/campaign/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "fuzz/campaign/hunt.hpp"
#include "fuzz/find/property.hpp"
#include "model/registry.hpp"
#include "traces/format/reader.hpp"
#include "traces/report/json_report.hpp"
#include "traces/report/scene.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

using Cause = CampaignReport::Cause;
using Status = Cause::Status;

Status status_of(const Trace& trace, Source* subject, const CompareOptions& options) {
  if (const std::optional<Property> property = property_of(trace)) {
    const bool shown = subject != nullptr ? shows(*property, trace.setup, *subject)
                                          : sight(*property, trace.setup).has_value();
    return shown ? Status::open : Status::fixed;
  }
  const std::unique_ptr<Source> model = subject == nullptr ? fuzzed_model(trace) : nullptr;
  if (model) subject = model.get();
  if (subject == nullptr) return Status::unchecked;
  return still_differs(trace, *subject, options) ? Status::open : Status::fixed;
}

void add_findings(CampaignReport& report, const Folder& folder, Source* subject,
                  const CompareOptions& options) {
  const auto rank = [](const Cause& cause) { return std::tie(cause.status, cause.smallest.size); };
  for (const std::string& path : folder.files(Folder::findings)) {
    try {
      const Trace trace = read_trace(path);
      Cause cause{finding_of(path, trace), trace, status_of(trace, subject, options), 1};
      const auto known = std::ranges::find(report.causes, cause.smallest.cause,
                                           [](const Cause& one) { return one.smallest.cause; });
      if (known == report.causes.end()) {
        report.causes.push_back(std::move(cause));
      } else if (cause.files = ++known->files; rank(cause) < rank(*known)) {
        *known = std::move(cause);
      }
    } catch (const Error& error) {
      report.problems.emplace_back(error.what());
    }
  }
  std::ranges::stable_sort(report.causes, {}, rank);
}

// A behaviour counts as new at the earliest time that any job checked it.
void add_runs(CampaignReport& report, const Folder& folder) {
  std::vector<RunLog> logs;
  for (const std::string& path : folder.files(Folder::runs)) {
    try {
      logs.push_back(RunLog::read(path));
    } catch (const Error& error) {
      report.problems.emplace_back(error.what());
    }
  }
  std::set<std::string> matchups;
  std::map<std::string, std::uint64_t> rules;
  Behaviours<double> first_seen;  // in seconds of the campaign's running time, with pauses left out
  double elapsed = 0;
  double clock = 0;
  for (const RunLog& log : logs) {
    const bool alone = log.reference.starts_with("--find ");
    matchups.insert(printable(log.subject + (alone ? " with " : " against ") + log.reference));
    report.tally += log.tally;
    report.seconds += log.seconds;
    for (const auto& [name, frames] : log.rules) rules[name] += frames;
    const double begin = elapsed - std::clamp(clock - static_cast<double>(log.started), 0.0, elapsed);
    for (const auto& [behaviour, frames] : log.behaviours) {
      const double time =
          begin + log.seconds * static_cast<double>(frames) / static_cast<double>(log.tally.frames + 1);
      note_behaviour(first_seen, behaviour, time);
    }
    elapsed = std::max(elapsed, begin + log.seconds);
    clock = std::max(clock, static_cast<double>(log.started) + log.seconds);
  }
  report.runs = logs.size();
  report.matchups.assign(matchups.begin(), matchups.end());
  for (const auto& [name, frames] : rules) {
    if (frames == 0) report.unreached_rules.push_back(printable(name));
  }
  const auto late =
      std::ranges::count_if(first_seen, [&](const auto& seen) { return seen.second > elapsed * 3 / 4; });
  report.behaviours =
      static_cast<std::size_t>(weight_of(first_seen) * static_cast<double>(first_seen.size()));
  report.late_behaviours = static_cast<std::size_t>(weight_of(first_seen) * static_cast<double>(late));
}

std::string cause_text(const Cause& cause, const Style& style) {
  const std::string_view status = status_text(cause.status);
  const Case& setup = cause.trace.setup;
  const bool found = property_of(cause.trace).has_value();
  std::string text =
      fmt::format("{} {}: {}{}\n", cause.status == Status::fixed ? style.good(status) : style.bad(status),
                  style.bold(printable(cause.smallest.cause)), counted(setup.inputs.size(), "frame"),
                  found                        ? ", on " + printable(cause.trace.note("source"))
                  : cause.smallest.size[0] > 0 ? ", from an injected start"
                                               : "");
  if (cause.status == Status::fixed) return text;
  const bool small = setup.stage.rows() <= 16 && setup.stage.columns() <= 96;
  return text + (small ? case_picture(setup) : folded("  script:", script_words(setup.inputs))) +
         (found ? "  hbx show " : "  hbx diff ") + shell_word(cause.smallest.path) +
         (cause.status == Status::unchecked ? " --subject SOURCE" : "") + "\n\n";
}

}  // namespace

std::size_t CampaignReport::count(Status status) const {
  return static_cast<std::size_t>(std::ranges::count(causes, status, &Cause::status));
}

// A file names its subject, but only a built-in model is ever played on its word.
std::unique_ptr<Source> fuzzed_model(const Trace& finding) {
  const std::string_view name = finding.note("subject");
  return name.starts_with("model ") ? std::make_unique<ModelSource>(game_named(name.substr(6))) : nullptr;
}

CampaignReport report_on(const Folder& folder, Source* subject, const CompareOptions& options) {
  CampaignReport report{folder.path(), &folder.game()};
  add_findings(report, folder, subject, options);
  add_runs(report, folder);
  return report;
}

std::string_view status_text(Status status) {
  return status == Status::open ? "open" : status == Status::fixed ? "fixed" : "unchecked";
}

std::vector<std::vector<std::string>> report_facts(const CampaignReport& report) {
  const Tally& tally = report.tally;
  const std::size_t unchecked = report.count(Status::unchecked);
  std::vector<std::vector<std::string>> rows{
      {"causes",
       fmt::format("{} open, {} fixed{}", report.count(Status::open), report.count(Status::fixed),
                   unchecked == 0 ? "" : fmt::format(", {} unchecked (give --subject)", unchecked))},
      {"checked",
       fmt::format("{} in {}, by {} in {:.1f} job-minutes", counted(tally.frames, "frame"),
                   counted(tally.cases, "case"), counted(report.runs, "job"), report.seconds / 60)},
      {"rules never reached", report.runs == 0                 ? "all"
                              : report.unreached_rules.empty() ? "none"
                                                               : joined(report.unreached_rules)},
      {"new behaviour",
       fmt::format("{}: {}{} of {} combinations of rules first came in the last quarter of the time",
                   report.late_behaviours > 0 ? "still turning up" : "had stopped",
                   report.behaviours < behaviours_sampled ? "" : "about ",
                   with_commas(report.late_behaviours), with_commas(report.behaviours))}};
  if (tally.unconfirmed > 0)
    rows.push_back(
        {"unconfirmed", fmt::format("{}, in {}/", counted(tally.unconfirmed, "case"), Folder::unconfirmed)});
  if (tally.troubles > 0)
    rows.push_back(
        {"emulator trouble", fmt::format("{}, in {}/", counted(tally.troubles, "case"), Folder::trouble)});
  return rows;
}

std::string report_text(const CampaignReport& report, const Style& style) {
  std::string text =
      fmt::format("{}: {}, {}\n\n", style.bold(report.path), report.game->id, joined(report.matchups, "; "));
  for (const Cause& cause : report.causes) text += cause_text(cause, style);
  if (report.count(Status::fixed) > 0) text += '\n';
  return text + tabulated(report_facts(report), "<<");
}

std::string report_json(const CampaignReport& report) {
  Json findings = Json::array();
  for (const Cause& cause : report.causes) {
    findings.push_back({{"cause", cause.smallest.cause},
                        {"status", status_text(cause.status)},
                        {"path", cause.smallest.path},
                        {"frames", cause.trace.setup.inputs.size()},
                        {"injected", cause.smallest.size[0] > 0},
                        {"files", cause.files}});
  }
  return json_line({{"path", report.path},
                    {"game", report.game->id},
                    {"sources", report.matchups},
                    {"findings", findings},
                    {"frames", report.tally.frames},
                    {"cases", report.tally.cases},
                    {"jobs", report.runs},
                    {"job_seconds", report.seconds},
                    {"unconfirmed", report.tally.unconfirmed},
                    {"troubles", report.tally.troubles},
                    {"unreached_rules", report.unreached_rules},
                    {"behaviours", report.behaviours},
                    {"late_behaviours", report.late_behaviours}});
}

}  // namespace hbx
