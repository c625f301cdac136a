#include "fuzz/campaign/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/campaign/executor.hpp"
#include "fuzz/campaign/fuzzer.hpp"
#include "fuzz/campaign/grouping.hpp"
#include "fuzz/campaign/recheck.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

struct CampaignFile {
  std::string path;
  Trace trace;
  CampaignOptions options;
  Finding finding{};
};

class Auditor {
 public:
  // The lock keeps a running campaign from replacing a finding between its listing and its reading.
  explicit Auditor(const Folder& folder) {
    const Folder::Lock lock(folder);
    findings = read_part(folder, Folder::findings);
    group_findings(folder);
    trouble = read_part(folder, Folder::trouble);
    unconfirmed = read_part(folder, Folder::unconfirmed);
    std::erase_if(trouble, [](const CampaignFile& file) { return !is_unjudged(file.trace); });
    // That the subject does not clip where the model does leaves nothing in doubt.
    std::erase_if(unconfirmed, [](const CampaignFile& file) { return !file.options.find.empty(); });
  }

  void add_finding(CampaignFile& file, Source* subject) {
    const Recheck result =
        subject != nullptr ? recheck(file.trace, *subject, file.options.compare) : Recheck{};
    add_finding(file, subject == nullptr ? Cause::Status::unchecked : status_of(result.verdict));
    if (result.verdict == Verdict::not_judged) add_doubt(file.path, "not judged: " + result.doubt);
  }

  void add_finding(CampaignFile& file, Cause::Status status) {
    Cause cause{file.finding, std::move(file.trace), file.options, status};
    const auto known = std::ranges::find_if(audit_.causes, [&](const Cause& other) {
      return other.smallest.cause == cause.smallest.cause && other.options.same_pair(cause.options);
    });
    if (known == audit_.causes.end()) {
      audit_.causes.push_back(std::move(cause));
    } else if (cause.files = ++known->files; rank(cause) < rank(*known)) {
      *known = std::move(cause);
    }
  }

  void add_unconfirmed(const CampaignFile& file, Source* subject) {
    if (subject != nullptr && recheck(file.trace, *subject, file.options.compare).verdict == Verdict::same)
      return;
    if (unconfirmed_files_++ > 0) return;
    add_doubt(file.path,
              "the two differ from this injected start, though not from rest, so one of them does not take "
              "up all of the state that it is given. See: " +
                  file.options.command_for(file.path, *file.trace.setup.game));
  }

  void add_trouble(const CampaignFile& file) {
    const std::string what = printable(file.trace.note("trouble"));
    if (std::ranges::count(troubles_, what) > 0) return;
    troubles_.push_back(what);
    add_doubt(file.path, "not judged until a run of 'hbx fuzz' gets through this case: " + what);
  }

  Audit finish() && {
    std::ranges::stable_sort(audit_.causes, {}, rank);
    return std::move(audit_);
  }

  std::vector<CampaignFile> findings;
  std::vector<CampaignFile> unconfirmed;
  std::vector<CampaignFile> trouble;

 private:
  static Cause::Status status_of(Verdict verdict) {
    return verdict == Verdict::same        ? Cause::Status::fixed
           : verdict == Verdict::different ? Cause::Status::open
                                           : Cause::Status::not_judged;
  }
  static std::pair<Cause::Status, Size> rank(const Cause& cause) {
    return {cause.status, cause.smallest.size};
  }

  void add_doubt(const std::string& path, const std::string& reason) {
    audit_.doubts.push_back(printable(path) + ": " + reason);
  }

  // Renames the causes of each pair's findings by all that the pair's runs have seen.
  void group_findings(const Folder& folder) {
    std::map<std::pair<std::string, std::string>, std::vector<Finding*>> by_pair;
    for (CampaignFile& file : findings) {
      if (file.finding.failing_frame)
        by_pair[{file.options.subject.name, file.options.reference.name}].push_back(&file.finding);
    }
    if (by_pair.empty()) return;
    std::map<std::pair<std::string, std::string>, Spectrum> spectra;
    std::vector<std::string> damaged;  // `hbx report` names these.
    for (const RunLog& log : read_run_logs(folder, damaged))
      spectra[{log.subject, log.reference}] += log.spectrum;
    for (const auto& [pair, members] : by_pair) {
      std::vector<FailingFrame> frames;
      for (const Finding* finding : members)
        frames.push_back(finding->failing_frame.value_or(FailingFrame()));
      const std::vector<std::string> causes = causes_of(frames, spectra[pair]);
      for (std::size_t n = 0; n < members.size(); ++n) members[n]->cause = causes[n];
    }
  }

  std::vector<CampaignFile> read_part(const Folder& folder, const char* part) {
    std::vector<CampaignFile> files;
    for (const std::string& path : folder.files(part)) {
      CampaignFile file{path, {}, {}};
      try {
        file.trace = Folder::read(path);
        file.options = CampaignOptions::of(file.trace);
        file.finding = finding_of(path, file.trace);
        files.push_back(std::move(file));
      } catch (const Error& error) {
        audit_.doubts.emplace_back(file.trace.setup.game == nullptr ? error.what()
                                                                    : printable(path) + ": " + error.what());
      }
    }
    return files;
  }

  Audit audit_;
  std::size_t unconfirmed_files_ = 0;
  std::vector<std::string> troubles_;
};

// Whether a subject that takes another's place gets through the case on which that one failed, twice over.
bool gets_through(const CampaignFile& file, Source& subject) {
  try {
    const std::unique_ptr<Source> reference = file.options.reference.open_model();
    if (!reference) return false;
    DiffExecutor executor(*file.trace.setup.game, subject, *reference, file.options.compare);
    return !executor.confirm(file.trace.setup) && !executor.check(file.trace.setup).counterexample;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::size_t Audit::count(Cause::Status status) const {
  return static_cast<std::size_t>(std::ranges::count(causes, status, &Cause::status));
}

Verdict Audit::verdict() const {
  if (!doubts.empty()) return Verdict::not_judged;
  return count(Cause::Status::fixed) == causes.size() ? Verdict::same : Verdict::different;
}

Audit audit_run(const Folder& folder, const CampaignOptions& options, Source& subject) {
  Auditor auditor(folder);
  std::size_t others = 0;
  for (CampaignFile& file : auditor.findings) {
    // A finding that was made with other options counts only if it shows with the present ones.
    if (file.options.same_pair(options) &&
        (file.options.same_comparison(options) ||
         recheck(file.trace, subject, options.compare).verdict == Verdict::different)) {
      file.options = options;
      auditor.add_finding(file, &subject);
    } else {
      ++others;
    }
  }
  for (const CampaignFile& file : auditor.unconfirmed) {
    if (file.options.same_pair(options) && file.options.same_comparison(options))
      auditor.add_unconfirmed(file, &subject);
  }
  for (const CampaignFile& file : auditor.trouble) {
    if (is_trouble_of(file.trace, options)) auditor.add_trouble(file);
  }
  Audit audit = std::move(auditor).finish();
  audit.other_findings = others;
  return audit;
}

Audit audit_folder(const Folder& folder, const AuditOptions& options) {
  Auditor auditor(folder);
  const auto is_given = [&](const CampaignFile& file) { return file.options.subject.is(options.record); };
  const bool was_fuzzed = options.subject != nullptr && (std::ranges::any_of(auditor.findings, is_given) ||
                                                         std::ranges::any_of(auditor.unconfirmed, is_given) ||
                                                         std::ranges::any_of(auditor.trouble, is_given));
  std::unique_ptr<Source> model;
  const auto subject_for = [&](CampaignFile& file) {
    options.adjust(file.options.compare);
    if (options.subject == nullptr || (was_fuzzed && !is_given(file))) {
      model = file.options.subject.open_model();
      return model.get();
    }
    file.options.sources = options.sources;
    file.options.subject = options.record;
    return options.subject;
  };
  for (CampaignFile& file : auditor.findings) {
    Source* subject = subject_for(file);
    // A clip that the subject confirmed stays open, with no need of the subject, while the model shows it
    // too.
    if (subject == nullptr && !file.options.find.empty()) {
      ModelSource own(*file.trace.setup.game);
      const bool shown = recheck(file.trace, own, file.options.compare).verdict == Verdict::different;
      auditor.add_finding(file, shown ? Cause::Status::open : Cause::Status::unchecked);
    } else {
      auditor.add_finding(file, subject);
    }
  }
  for (CampaignFile& file : auditor.unconfirmed) auditor.add_unconfirmed(file, subject_for(file));
  for (CampaignFile& file : auditor.trouble) {
    options.adjust(file.options.compare);
    if (options.subject == nullptr || was_fuzzed || !gets_through(file, *options.subject))
      auditor.add_trouble(file);
  }
  return std::move(auditor).finish();
}

}  // namespace hbx
