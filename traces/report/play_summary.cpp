#include "traces/report/play_summary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "traces/report/style.hpp"

namespace hbx {
namespace {

using Visits = std::vector<PlaySummary::Entry>;
using Tallies = std::map<std::string, std::size_t>;

// The highest count comes first.
std::string tallies_text(const Tallies& tallies) {
  std::vector<std::pair<std::string, std::size_t>> sorted(tallies.begin(), tallies.end());
  std::ranges::stable_sort(sorted, std::greater{}, &std::pair<std::string, std::size_t>::second);
  std::vector<std::string> parts;
  parts.reserve(sorted.size());
  for (const auto& [name, count] : sorted) parts.push_back(fmt::format("{} {}", name, with_commas(count)));
  return joined(parts);
}

std::string visit_table(const Visits& visits) {
  std::vector<std::vector<std::string>> rows{{"trace", "records", "frames", "events", "ends with"}};
  for (const auto& visit : visits) {
    rows.push_back({visit.file, fmt::format("{}-{}", visit.first_record, visit.last_record),
                    with_commas(visit.frames), with_commas(visit.events), visit.ending});
  }
  return tabulated(rows, "<>>><");
}

std::string level_table(const Visits& visits) {
  std::vector<std::vector<std::string>> rows{{"level", "traces", "frames", "events", "end with"}};
  for (auto visit = visits.begin(); visit != visits.end();) {
    const auto first = visit;
    std::size_t frames = 0;
    std::size_t events = 0;
    Tallies endings;
    for (; visit != visits.end() && visit->level == first->level; ++visit) {
      frames += visit->frames;
      events += visit->events;
      ++endings[visit->ending];
    }
    rows.push_back({first->level, std::to_string(visit - first), with_commas(frames), with_commas(events),
                    tallies_text(endings)});
  }
  return tabulated(rows, "<>>><");
}

std::string lag_log_text(u32 first_mismatch) {
  if (first_mismatch == 0) return "agrees on every record that it marks";
  return fmt::format("first disagrees at record {}, so the movie may desync from there: see --from",
                     first_mismatch);
}

}  // namespace

void PlaySummary::add(const Visit& visit, std::string file) {
  const std::vector<u32>& records = visit.trace.frames.records;
  const Case& setup = visit.trace.setup;
  visits.push_back({std::move(file), visit.level, visit.ending, visit.trace.frames.rows() - 1,
                    setup.events.size(), records.empty() ? 0 : records.front(),
                    records.empty() ? 0 : records.back()});
}

std::string summary_text(const PlaySummary& summary) {
  std::size_t frames = 0;
  std::size_t deaths = 0;
  std::vector<std::string> levels;
  for (const auto& visit : summary.visits) {
    frames += visit.frames;
    deaths += visit.ending == Recording::death ? 1U : 0U;
    if (levels.empty() || levels.back() != visit.level) levels.push_back(visit.level);
  }
  Tallies left_out = summary.left_out;
  if (summary.lag_frames > 0) left_out["lag"] += summary.lag_frames;
  std::vector<std::vector<std::string>> facts{
      {"played", fmt::format("{}: {}", summary.played, counted(summary.video_frames, "frame"))}};
  if (!summary.by_level) facts.push_back({"levels", levels.empty() ? "none" : joined(levels, " ")});
  facts.push_back({"deaths", with_commas(deaths)});
  facts.push_back({"recorded", fmt::format("{} in {}", counted(frames, "frame"),
                                           counted(summary.visits.size(), "trace"))});
  facts.push_back({"left out", left_out.empty() ? "nothing" : tallies_text(left_out)});
  if (summary.first_lag_mismatch) facts.push_back({"lag log", lag_log_text(*summary.first_lag_mismatch)});
  if (summary.visits.empty()) {
    return "the player never had control, so there is no trace\n" + tabulated(facts, "<<") +
           "If a movie should have got further, it desynced: --from shifts it by a record or two.";
  }
  return (summary.by_level ? level_table : visit_table)(summary.visits) + '\n' + tabulated(facts, "<<") +
         "Next: hbx diff " + shell_word(summary.folder);
}

}  // namespace hbx
