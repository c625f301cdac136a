#include "fuzz/campaign/hunt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "fuzz/campaign/findings.hpp"
#include "fuzz/campaign/journal.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/style.hpp"

namespace hbx {
namespace {

class Hunt {
 public:
  Hunt(Duel& duel, const Folder& folder, Terrain terrain, std::uint64_t seed, Job& job)
      : duel_(duel),
        job_(job),
        generator_(duel.guide(),
                   options_for(duel.game(), {&duel.subject().info(), &duel.reference().info()}, terrain)),
        journal_(folder, duel.guide(), {duel.subject().info().name, duel.reference().info().name, seed}),
        findings_(folder,
                  [&](const Trace& trace) { return still_differs(trace, duel.subject(), duel.options()); }),
        scheduler_(generator_, seed, duel.frame_cost(), duel.can_inject(), usable_seeds()) {
    duel.on_checked = [this](const std::vector<RuleSet>& fired) { journal_.count(fired); };
    scheduler_.on_discovery = [this](const Case& setup) { journal_.offer(setup); };
  }

  void run() {
    constexpr int most_troubles_in_a_row = 10;
    Tally& tally = journal_.tally();
    for (int troubles = 0; job_.goes_on(tally);) {
      Probe probe = scheduler_.next(duel_.saw_hidden_state());
      if (probe.played.game != &duel_.game()) probe.played = probe.played.for_game(duel_.game());
      try {
        if (const std::optional<Mismatch> seen = duel_.judge(probe.played)) pursue(probe, *seen);
        troubles = 0;
      } catch (const Trouble& trouble) {
        note_trouble(probe.played, trouble.what());
        if (++troubles == most_troubles_in_a_row) throw;
      } catch (const Error& error) {
        journal_.save(job_.elapsed(), true);
        const std::string path = keep_fatal_case(probe.played, error.what());
        throw Error(fmt::format("{}\nThe case in hand is {}", error.what(), path));
      }
      ++tally.cases;
      tally.frames = duel_.reference().frames_played();
      journal_.log().reference_seconds = duel_.reference_seconds();
      journal_.save(job_.elapsed());
    }
    journal_.save(job_.elapsed(), true);
  }

 private:
  // An earlier run may have had other sources or options.
  std::vector<Case> usable_seeds() const {
    std::vector<Case> seeds;
    for (const Case& setup : journal_.corpus()) {
      if (generator_.could_make(setup)) seeds.push_back(setup.for_game(duel_.guide()));
    }
    return seeds;
  }

  std::string keep_fatal_case(const Case& setup, const std::string& what) const {
    return journal_.folder().add(Folder::trouble, "fatal",
                                 as_trace(setup, {{"trouble", what.substr(0, what.find('\n'))}}));
  }

  void note_trouble(const Case& setup, const std::string& what) {
    if (journal_.tally().troubles++ == 0) job_.announce("trouble, not a difference: " + what);
    journal_.keep(Folder::trouble, "trouble", as_trace(setup, {{"trouble", what}}));
  }

  // A cause is looked into on its 1st, 4th, 16th ... sighting: a known one may turn out to have a smaller
  // case, and one that could not be confirmed may be this time. So a shallow difference costs next to
  // nothing.
  bool worth_pursuing(const Mismatch& seen) {
    const std::uint64_t sightings = ++sightings_[seen.cause];
    if (!std::has_single_bit(sightings) || std::countr_zero(sightings) % 2 != 0) return false;
    findings_.rescan();
    const Finding* known = findings_.of_cause(seen.cause);
    if (known == nullptr) return !findings_.covers(seen.cause, seen.symptom);
    const bool tiny = known->size[0] == 0 && known->size[1] <= 3;
    return !tiny && sightings <= 256 && (known->size[0] > 0 || duel_.frame_cost() < 1000);
  }

  void pursue(const Probe& probe, const Mismatch& seen) {
    ++journal_.tally().differences;
    if (!worth_pursuing(seen)) return;
    const std::optional<Mismatch> confirmed = duel_.confirm(whole_case(probe, seen, duel_.game()));
    if (!confirmed) {
      if (!probe.whole)
        return note_trouble(probe.played, "a difference did not come again from a fresh start");
      if (journal_.tally().unconfirmed++ == 0)
        job_.announce("a difference from an injected start did not come from rest: " + seen.cause);
      return journal_.keep(Folder::unconfirmed, seen.cause, finding_trace(seen, duel_));
    }
    const bool earlier = confirmed->first.frame < probe.from + seen.first.frame;
    if (!earlier || !findings_.covers(confirmed->cause, confirmed->symptom)) file(*confirmed, false);
    // The way from rest is barred by another difference. Rather than let that hide this one, its window is
    // filed.
    if (earlier && probe.whole && stands_apart(seen)) {
      if (const std::optional<Mismatch> again = duel_.confirm(seen.reference.setup)) file(*again, true);
    }
  }

  // A fault that spoils every run from rest also shows in windows, beside any rule at all. So a window's
  // difference counts as another only if no finding in its channel names a rule that it fired, and few exist.
  bool stands_apart(const Mismatch& seen) const {
    constexpr int most_in_a_channel = 3;
    int in_channel = 0;
    for (const Finding& known : findings_.open()) {
      if (!known.cause.ends_with('.' + seen.first.channel)) continue;
      const std::string rule = known.cause.substr(0, known.cause.size() - seen.first.channel.size() - 1);
      if (++in_channel == most_in_a_channel || std::ranges::count(seen.fired, rule) > 0) return false;
    }
    return !findings_.covers(seen.cause, seen.symptom);
  }

  // It is filed before it is minimised, so that nothing is lost if the job is killed meanwhile.
  void file(const Mismatch& mismatch, bool injected) {
    const auto trace_of = [&](const Mismatch& one) {
      Trace trace = finding_trace(one, duel_);
      if (injected)
        trace.notes.emplace_back("start", "injected: another difference comes first on the way from rest");
      return trace;
    };
    const bool known = findings_.of_cause(mismatch.cause) != nullptr;
    const std::string draft = findings_.file(trace_of(mismatch)).value_or("");
    const Mismatch small = duel_.minimize(mismatch, [this] {
      job_.goes_on(journal_.tally());
      return Job::interrupted();
    });
    if (findings_.file(trace_of(small), draft) && !known) {
      job_.announce(fmt::format("found {} ({})", small.cause, counted(small.first.frame, "frame")));
    }
  }

  Duel& duel_;
  Job& job_;
  Generator generator_;
  Journal journal_;
  Findings findings_;
  Scheduler scheduler_;
  std::map<std::string, std::uint64_t> sightings_;
};

}  // namespace

Case whole_case(const Probe& probe, const Mismatch& seen, const Game& game) {
  Case setup = probe.whole ? probe.whole->for_game(game) : probe.played;
  setup.inputs.resize(probe.from + seen.first.frame);
  return setup;
}

bool still_differs(const Trace& finding, Source& subject, const CompareOptions& options) {
  const bool same_game = subject.info().game->id == finding.setup.game->id;
  const Frames played = subject.play(finding.setup, same_game ? Detail::whole_state : Detail::columns);
  return !compare(finding.frames, played, options).same();
}

Trace finding_trace(const Mismatch& mismatch, const Duel& duel) {
  Trace trace = mismatch.reference;
  trace.notes.insert(
      trace.notes.end(),
      {{"subject", duel.subject().info().name}, {"cause", mismatch.cause}, {"symptom", mismatch.symptom}});
  return trace;
}

void hunt_differences(Duel& duel, const Folder& folder, Terrain terrain, std::uint64_t seed, Job& job) {
  Hunt(duel, folder, terrain, seed, job).run();
}

}  // namespace hbx
