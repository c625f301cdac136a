// Judges what a campaign's folder holds now. The summary of `hbx fuzz` and `hbx report` both show this.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fuzz/campaign/findings.hpp"

namespace hbx {

// A cause is the findings of one pair of sources that are put down to one fault.
struct Cause {
  // A finding is unchecked if there was no subject to play it on, and not judged if playing it did not tell.
  enum class Status : u8 { open, not_judged, unchecked, fixed };

  Finding smallest;         // of the files that have this status
  Trace trace;              // This is that finding's trace.
  CampaignOptions options;  // These are what it was judged with.
  Status status;
  std::size_t files = 1;

  std::string command() const { return options.command_for(smallest.path, *trace.setup.game); }
};

struct Audit {
  std::vector<Cause> causes;  // These are in order of status, and then of size.
  // Each of these is a reason why the campaign cannot be called clean, such as a file that cannot be read.
  std::vector<std::string> doubts;
  std::size_t other_findings = 0;  // These belong to other sources than a run's own, and were passed over.

  std::size_t count(Cause::Status status) const;
  Verdict verdict() const;
};

// Judges the files of this run's pair of sources, with this run's options.
Audit audit_run(const Folder& folder, const CampaignOptions& options, Source& subject);

struct AuditOptions {
  Source* subject = nullptr;  // Without one, a finding is played only if its subject was a built-in model.
  SourceRecord record{};      // This describes `subject`.
  SourceOptions sources{};
  std::function<void(CompareOptions&)> adjust;  // This may change the options that a finding remembers.
};

// Judges every file, with the options that it remembers. If the subject is one of several that the folder has
// findings of, it is tried on its own findings alone.
Audit audit_folder(const Folder& folder, const AuditOptions& options);

}  // namespace hbx
