// The one loop of a campaign's job. An objective says what is searched for; the fuzzer keeps the budget, the
// log and the findings, and deals with trouble.
#pragma once

#include <map>
#include <string>

#include "fuzz/campaign/findings.hpp"
#include "fuzz/campaign/jobs.hpp"
#include "fuzz/campaign/journal.hpp"
#include "fuzz/generate/generator.hpp"

namespace hbx {

// This is what a job is given to work with.
struct Campaign {
  const Folder& folder;
  CampaignOptions options;
  Terrain terrain;
  std::vector<std::string> earlier_trouble;  // These files were in trouble/ when the run began.
  std::uint64_t seed = 0;                    // Each job has its own.
};

// Both `step` and `retry` may throw Trouble, after which the job goes on, and Error, which ends the campaign.
class Objective {
 public:
  virtual ~Objective() = default;

  // Searches a little further, counts that in the journal, and files what it finds.
  virtual void step() = 0;
  // Does the same with a case that gave trouble before.
  virtual void retry(const Case& setup) = 0;
  // Gives the case that is being played, which is kept if it gives trouble. There may be none.
  virtual const Case* current_case() const = 0;
  // Whether there is nothing left to search.
  virtual bool finished() const { return false; }
};

class Fuzzer {
 public:
  // `guide` is the model whose rules are counted.
  Fuzzer(const Campaign& campaign, Source& subject, const Game& guide, Job& job);

  // Returns when the budget is spent or the objective is finished. Throws Error.
  void run(Objective& objective);

  const Campaign& campaign() const { return campaign_; }
  Journal& journal() { return journal_; }
  Findings& findings() { return findings_; }
  Job& job() { return job_; }

  // Counts one more occurrence of a cause, and returns its number if it is the 1st, 4th, 16th and so on.
  // Only those are looked into, so a shallow fault costs next to nothing.
  std::optional<std::uint64_t> due_occurrence(const std::string& cause);
  // Says that looking into the latest of those settled nothing, so the cause's next occurrence is due too.
  void look_again() { occurrences_.erase(latest_due_cause_); }
  // This tells the minimiser when the time is up.
  ShouldStop deadline();

  // Files a trace that has a note `cause`, as Findings::file does, and announces a cause that is new.
  void file(const Trace& trace);
  // This only files it, and gives the path, which is empty if a finding as small was there. A trace that is
  // still to be minimised is filed as a draft, so that it is not lost if the job is killed meanwhile.
  std::string file_quietly(Trace trace, const std::string& draft = "");
  void announce_finding(const std::string& cause, const Case& setup) const;
  // Keeps a trace that is no finding, because it could not be confirmed.
  void set_aside(Trace trace);

 private:
  void guard(Objective& objective, const std::function<void()>& work);
  void retry_earlier_trouble(Objective& objective);

  const Campaign& campaign_;
  Job& job_;
  Journal journal_;
  Findings findings_;
  std::map<std::string, std::uint64_t> occurrences_;
  std::string latest_due_cause_;
  int troubles_in_a_row_ = 0;
  std::uint64_t cases_not_judged_ = 0;
};

// Keeps the case on which a source failed in trouble/, and returns the path. The campaign is not judged while
// such a file is there. `setup` may be null.
std::string keep_trouble(const Folder& folder, const CampaignOptions& options, const std::string& label,
                         const Case* setup, const std::string& what);

// Whether a file of trouble/ holds a case that no second try got through.
bool is_unjudged(const Trace& trouble);
// Whether a file of trouble/ is these sources' to answer for. One that names no sources is everyone's.
bool is_trouble_of(const Trace& trouble, const CampaignOptions& options);

}  // namespace hbx
