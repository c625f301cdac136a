#include "fuzz/campaign/fuzzer.hpp"

#include <fmt/format.h>

#include <bit>
#include <filesystem>

#include "fuzz/campaign/executor.hpp"
#include "traces/format/writer.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

constexpr int most_troubles_in_a_row = 10;
constexpr const char* recovered = "recovered";

// A part holds only so many files, but each job may add its first, so that no pair's doubt goes unrecorded.
bool has_room(const Folder& folder, const char* part, std::uint64_t kept_by_job) {
  constexpr std::size_t most_files = 32;
  return kept_by_job == 0 || folder.files(part).size() < most_files;
}

// An emulator that crashed by chance gets through the case when it is started again.
bool gets_through(Objective& objective, const Case& setup) {
  try {
    objective.retry(setup);
    return true;
  } catch (const Trouble&) {
    return false;
  }
}

RunLog new_log(const Campaign& campaign) {
  const CampaignOptions& options = campaign.options;
  return {options.subject.name, options.find.empty() ? options.reference.name : "--find " + options.find,
          campaign.seed};
}

}  // namespace

std::string keep_trouble(const Folder& folder, const CampaignOptions& options, const std::string& label,
                         const Case* setup, const std::string& what) {
  Notes notes{{"trouble", what.substr(0, what.find('\n'))}};
  if (label == recovered) notes.emplace_back(recovered, "the case was judged on a second try");
  options.add_to(notes);
  Random random(0);
  return folder.add(
      Folder::trouble, label,
      as_trace(setup != nullptr ? *setup
                                : Generator(folder.game(), {Terrain::never, false, false}).invent(random, 1),
               std::move(notes)));
}

bool is_unjudged(const Trace& trouble) { return trouble.note(recovered).empty(); }

bool is_trouble_of(const Trace& trouble, const CampaignOptions& options) {
  const CampaignOptions made_with = CampaignOptions::of(trouble);
  return made_with.subject.name.empty() || made_with.same_pair(options);
}

Fuzzer::Fuzzer(const Campaign& campaign, Source& subject, const Game& guide, Job& job)
    : campaign_(campaign),
      job_(job),
      journal_(campaign.folder, guide, new_log(campaign)),
      findings_(campaign.folder, campaign.options, subject) {}

void Fuzzer::run(Objective& objective) {
  const auto finish = [&] {
    job_.report(journal_.tally());
    journal_.save(job_.elapsed(), true);
  };
  try {
    if (job_.number() == 0) retry_earlier_trouble(objective);
    while (!objective.finished() && job_.goes_on(journal_.tally())) {
      guard(objective, [&] { objective.step(); });
      journal_.save(job_.elapsed());
    }
  } catch (const Error& error) {
    finish();
    const Case* setup = objective.current_case();
    if (setup == nullptr) throw;
    throw Error(fmt::format(
        "{}\nThe case in hand is {}", error.what(),
        path_word(keep_trouble(campaign_.folder, campaign_.options, "fatal", setup, error.what()))));
  }
  finish();
}

void Fuzzer::guard(Objective& objective, const std::function<void()>& work) {
  try {
    work();
    troubles_in_a_row_ = 0;
  } catch (const Trouble& trouble) {
    const bool first = journal_.tally().troubles++ == 0;
    if (first) job_.announce(fmt::format("trouble, not a difference: {}", trouble.what()));
    if (objective.current_case() == nullptr) throw;
    const Case setup = *objective.current_case();
    look_again();
    const bool judged =
        dynamic_cast<const Unrepeatable*>(&trouble) == nullptr && gets_through(objective, setup);
    if (!judged) look_again();
    if (has_room(campaign_.folder, Folder::trouble, judged ? 1 : cases_not_judged_++))
      keep_trouble(campaign_.folder, campaign_.options, judged ? recovered : "trouble", &setup,
                   trouble.what());
    if (++troubles_in_a_row_ == most_troubles_in_a_row) throw;
  }
}

// A case that can now be judged leaves trouble/, and becomes a finding if it is one.
void Fuzzer::retry_earlier_trouble(Objective& objective) {
  for (const std::string& path : campaign_.earlier_trouble) {
    if (!job_.has_time(journal_.tally())) return;
    Trace trouble;
    try {
      trouble = Folder::read(path);
      if (!is_unjudged(trouble) || !is_trouble_of(trouble, campaign_.options)) continue;
    } catch (const Error&) {
      continue;  // The run's summary names the file.
    }
    guard(objective, [&] {
      objective.retry(trouble.setup);
      std::error_code already_gone;
      std::filesystem::remove(path, already_gone);
    });
  }
}

std::optional<std::uint64_t> Fuzzer::due_occurrence(const std::string& cause) {
  const std::uint64_t number = ++occurrences_[cause];
  if (!std::has_single_bit(number) || std::countr_zero(number) % 2 != 0) return std::nullopt;
  latest_due_cause_ = cause;
  findings_.rescan();
  return number;
}

ShouldStop Fuzzer::deadline() {
  return [this] { return !job_.has_time(journal_.tally()); };
}

std::string Fuzzer::file_quietly(Trace trace, const std::string& draft) {
  campaign_.options.add_to(trace.notes);
  const std::optional<std::string> path = findings_.file(trace, draft);
  if (path) ++journal_.tally().filed;
  return path.value_or("");
}

void Fuzzer::file(const Trace& trace) {
  const std::string cause(trace.note("cause"));
  findings_.rescan();
  const bool known = findings_.of_cause(cause) != nullptr;
  if (!file_quietly(trace).empty() && !known) announce_finding(cause, trace.setup);
}

void Fuzzer::announce_finding(const std::string& cause, const Case& setup) const {
  job_.announce(fmt::format("found {} ({})", cause, counted(setup.inputs.size(), "frame")));
}

void Fuzzer::set_aside(Trace trace) {
  campaign_.options.add_to(trace.notes);
  if (has_room(campaign_.folder, Folder::unconfirmed, journal_.tally().unconfirmed++))
    campaign_.folder.add(Folder::unconfirmed, std::string(trace.note("cause")), trace);
}

}  // namespace hbx
