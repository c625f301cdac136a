#include "fuzz/campaign/findings.hpp"

#include <algorithm>
#include <filesystem>

#include "fuzz/campaign/recheck.hpp"

namespace hbx {

Finding finding_of(const std::string& path, const Trace& trace) {
  const std::string_view cause = trace.note("cause");
  return {path, cause.empty() ? std::filesystem::path(path).stem().string() : std::string(cause),
          size_of(trace.setup), FailingFrame::of(trace)};
}

Findings::Findings(const Folder& folder, const CampaignOptions& options, Source& subject)
    : folder_(folder), options_(options), subject_(subject) {}

std::optional<Finding> Findings::read(const std::string& path) const {
  try {
    const Trace trace = Folder::read(path);
    const CampaignOptions made_with = CampaignOptions::of(trace);
    if (made_with.same_pair(options_) && made_with.same_comparison(options_) &&
        recheck(trace, subject_, options_.compare).verdict == Verdict::different) {
      return finding_of(path, trace);
    }
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // The run's summary names the file, unless another job has just replaced it.
  }
}

void Findings::rescan() {
  const std::vector<std::string> paths = folder_.files(Folder::findings);
  std::erase_if(by_path_, [&](const auto& entry) { return !std::ranges::binary_search(paths, entry.first); });
  for (const std::string& path : paths) {
    if (!by_path_.contains(path)) by_path_[path] = read(path);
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
  const bool news = rival == nullptr || finding.size < rival->size;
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
