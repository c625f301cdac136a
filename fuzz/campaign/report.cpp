#include "fuzz/campaign/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "traces/report/json_report.hpp"
#include "traces/report/scene.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

using Status = Cause::Status;

// A behaviour counts as new at the earliest time that any job checked it.
void add_runs(CampaignReport& report, const Folder& folder) {
  const std::vector<RunLog> logs = read_run_logs(folder, report.audit.doubts);
  std::set<std::string> pairs;
  std::map<std::string, std::uint64_t> rules;
  Behaviours<double> first_seen;  // in seconds of the campaign's running time, with pauses left out
  double elapsed = 0;
  double clock = 0;
  for (const RunLog& log : logs) {
    const bool alone = log.reference.starts_with("--find ");
    pairs.insert(printable(log.subject + (alone ? " with " : " against ") + log.reference));
    report.tally += log.tally;
    report.seconds += log.seconds;
    for (const auto& [name, frames] : log.spectrum.rules) rules[name] += frames;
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
  report.pairs.assign(pairs.begin(), pairs.end());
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
  const bool found = !cause.options.find.empty();
  std::string text =
      fmt::format("{} {}: {}{}\n", cause.status == Status::fixed ? style.good(status) : style.bad(status),
                  style.bold(printable(cause.smallest.cause)), counted(setup.inputs.size(), "frame"),
                  found                            ? ", on " + printable(cause.trace.note("source"))
                  : cause.smallest.size.injected() ? ", from an injected start"
                                                   : "");
  if (cause.status == Status::fixed) return text;
  constexpr int most_rows = 16;
  constexpr int most_columns = 96;
  const bool small = setup.stage.rows() <= most_rows && setup.stage.columns() <= most_columns;
  return text + (small ? case_picture(setup) : folded("  script:", script_words(setup.inputs))) + "  " +
         cause.command() + "\n\n";
}

}  // namespace

CampaignReport report_on(const Folder& folder, const AuditOptions& options) {
  CampaignReport report{folder.path(), &folder.game(), audit_folder(folder, options)};
  add_runs(report, folder);
  if (report.tally.frames == 0 && report.audit.causes.empty())
    report.audit.doubts.push_back(printable(folder.path()) + ": no frame has been checked");
  return report;
}

std::string played_text(const Tally& tally) {
  std::vector<std::string> parts;
  parts.reserve(tally.played.size());
  for (const auto& [name, frames] : tally.played)
    parts.push_back(counted(frames, "frame") + " on " + printable(name));
  return joined(parts);
}

std::string_view status_text(Status status) {
  switch (status) {
    case Status::open: return "open";
    case Status::not_judged: return "not judged";
    case Status::unchecked: return "unchecked";
    case Status::fixed: return "fixed";
  }
  return {};
}

std::vector<std::vector<std::string>> report_facts(const CampaignReport& report) {
  const Tally& tally = report.tally;
  const std::size_t unchecked = report.audit.count(Status::unchecked);
  const std::size_t not_judged = report.audit.count(Status::not_judged);
  std::vector<std::vector<std::string>> rows{
      {"causes",
       fmt::format("{} open, {} fixed{}{}", report.audit.count(Status::open),
                   report.audit.count(Status::fixed),
                   not_judged == 0 ? "" : fmt::format(", {} not judged", not_judged),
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
  if (!tally.played.empty()) rows.push_back({"played", played_text(tally)});
  if (tally.unconfirmed > 0)
    rows.push_back(
        {"unconfirmed", fmt::format("{}, in {}/", counted(tally.unconfirmed, "case"), Folder::unconfirmed)});
  if (tally.troubles > 0)
    rows.push_back({"trouble", fmt::format("{}, in {}/", counted(tally.troubles, "case"), Folder::trouble)});
  return rows;
}

std::string report_text(const CampaignReport& report, const Style& style) {
  std::string text = fmt::format("{}: {}, {}\n\n", style.bold(printable(report.path)), report.game->id,
                                 joined(report.pairs, "; "));
  for (const Cause& cause : report.audit.causes) text += cause_text(cause, style);
  if (report.audit.count(Status::fixed) > 0) text += '\n';
  return text + tabulated(report_facts(report), "<<");
}

std::string report_json(const CampaignReport& report) {
  Json findings = Json::array();
  for (const Cause& cause : report.audit.causes) {
    findings.push_back({{"cause", cause.smallest.cause},
                        {"status", status_text(cause.status)},
                        {"path", cause.smallest.path},
                        {"frames", cause.trace.setup.inputs.size()},
                        {"injected", cause.smallest.size.injected()},
                        {"files", cause.files},
                        {"command", cause.command()}});
  }
  return json_line({{"path", report.path},
                    {"game", report.game->id},
                    {"sources", report.pairs},
                    {"findings", findings},
                    {"doubts", report.audit.doubts},
                    {"frames", report.tally.frames},
                    {"played", report.tally.played},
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
