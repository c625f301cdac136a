// The findings of one pair of sources, as a running job sees them: one per cause, the smallest known.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/options.hpp"
#include "fuzz/campaign/spectrum.hpp"
#include "fuzz/minimize/minimize.hpp"

namespace hbx {

struct Finding {
  std::string path;
  std::string cause;
  Size size;
  std::optional<FailingFrame> failing_frame;  // A finding without one is a cause by itself.
};

// Throws Error if a note of the trace is damaged.
Finding finding_of(const std::string& path, const Trace& trace);

// A file counts only if it was made with the same sources and options, and still shows its fault. Any other
// is left alone.
class Findings {
 public:
  Findings(const Folder& folder, const CampaignOptions& options, Source& subject);

  // Takes in what other processes have filed or replaced.
  void rescan();

  const Finding* of_cause(const std::string& cause) const;

  std::vector<Finding> open() const;

  // Files the trace unless its cause has a finding as small, and removes a larger one of its cause. `draft`
  // is the path of an earlier form of it, which goes in any case. Returns the new path, if any.
  std::optional<std::string> file(const Trace& trace, const std::string& draft = "");

 private:
  std::optional<Finding> read(const std::string& path) const;

  const Folder& folder_;
  const CampaignOptions& options_;
  Source& subject_;
  std::map<std::string, std::optional<Finding>> by_path_;  // A file that does not count has nothing here.
};

}  // namespace hbx
