#include "fuzz/campaign/findings.hpp"

#include <algorithm>
#include <filesystem>

#include "model/error.hpp"
#include "traces/format/reader.hpp"

namespace hbx {

Finding finding_of(const std::string& path, const Trace& trace) {
  const std::string_view cause = trace.note("cause");
  return {path, cause.empty() ? std::filesystem::path(path).stem().string() : std::string(cause),
          std::string(trace.note("symptom")), size_of(trace.setup)};
}

Findings::Findings(const Folder& folder, StillFails still_fails)
    : folder_(folder), still_fails_(std::move(still_fails)) {
  rescan();
}

void Findings::rescan() {
  const std::vector<std::string> paths = folder_.files(Folder::findings);
  std::erase_if(by_path_, [&](const auto& entry) { return !std::ranges::binary_search(paths, entry.first); });
  for (const std::string& path : paths) {
    if (by_path_.contains(path)) continue;
    try {
      const Trace trace = read_trace(path);
      by_path_[path] = still_fails_(trace) ? std::optional(finding_of(path, trace)) : std::nullopt;
    } catch (const Error&) {
      by_path_[path] = std::nullopt;  // `hbx report` names it
    }
  }
}

const Finding* Findings::of_cause(const std::string& cause) const {
  const Finding* smallest = nullptr;
  for (const auto& [path, finding] : by_path_) {
    if (finding && finding->cause == cause && (smallest == nullptr || finding->size < smallest->size))
      smallest = &*finding;
  }
  return smallest;
}

bool Findings::covers(const std::string& cause, const std::string& symptom) const {
  constexpr std::ptrdiff_t causes_per_symptom = 3;
  const auto alike = [&](const auto& entry) { return entry.second && entry.second->symptom == symptom; };
  return of_cause(cause) != nullptr ||
         (!symptom.empty() && std::ranges::count_if(by_path_, alike) >= causes_per_symptom);
}

std::vector<Finding> Findings::open() const {
  std::vector<Finding> findings;
  for (const auto& [path, finding] : by_path_) {
    if (finding && of_cause(finding->cause) == &*finding) findings.push_back(*finding);
  }
  return findings;
}

std::optional<std::string> Findings::file(const Trace& trace, const std::string& draft) {
  const Folder::Lock lock(folder_);
  rescan();
  by_path_.erase(draft);
  Finding finding = finding_of("", trace);
  const Finding* rival = of_cause(finding.cause);
  const bool news = rival != nullptr ? finding.size < rival->size : !covers(finding.cause, finding.symptom);
  std::vector<std::string> replaced{draft};
  if (news) {
    if (rival != nullptr) replaced.push_back(rival->path);
    finding.path = folder_.add(Folder::findings, finding.cause, trace);
    by_path_[finding.path] = finding;
  }
  for (const std::string& path : replaced) {
    if (path.empty() || path == finding.path) continue;
    std::error_code already_gone;
    std::filesystem::remove(path, already_gone);
    by_path_.erase(path);
  }
  return news ? std::optional(finding.path) : std::nullopt;
}

}  // namespace hbx
