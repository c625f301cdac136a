#include "fuzz/find/quest.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <set>

#include "fuzz/campaign/findings.hpp"
#include "fuzz/campaign/journal.hpp"
#include "fuzz/find/causes.hpp"
#include "fuzz/find/chambers.hpp"
#include "fuzz/find/explorer.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/style.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {
namespace {

bool is_model_of(const Source& source, const Game& game) {
  return source.info().notes_rules && source.info().game->id == game.id;
}

class Seeker {
 public:
  Seeker(const Quest& quest, const Folder& folder, std::uint64_t seed, Job& job)
      : quest_(quest),
        job_(job),
        random_(seed),
        model_(quest.game),
        causes_(quest.game),
        journal_(folder, quest.game, {quest.subject.info().name, "--find " + name_of(quest.property), seed}),
        findings_(folder, [&](const Trace& trace) { return quest.stands(trace); }) {}

  void run(const GeneratorOptions& options) {
    Tally& tally = journal_.tally();
    while (job_.goes_on(tally)) {
      Explorer explorer(build_chambers(quest_.game, options.terrain, random_), quest_.property,
                        options.opposing && quest_.game.opposing);
      while (!explorer.spent() && job_.goes_on(tally)) {
        if (const auto found = explorer.burst(random_)) pursue(found->first, found->second);
        ++tally.cases;
        tally.frames += explorer.fired().size();
        journal_.count(explorer.fired());
      }
      journal_.save(job_.elapsed());
    }
    journal_.save(job_.elapsed(), true);
  }

 private:
  // A cause is looked into on its 1st, 4th, 16th ... sighting, which may give a smaller case.
  void pursue(const Sighting& seen, const Case& setup) {
    if (!setup.fits_arena()) return;
    const std::uint64_t sightings = ++sightings_[causes_.name(seen)];
    if (!std::has_single_bit(sightings) || std::countr_zero(sightings) % 2 != 0) return;

    // The cause is named after minimising, when the rules that only happened to fire are gone.
    const Case small = shrink(setup, seen.kind);
    const std::string cause = causes_.name(sight(quest_.property, small).value());
    findings_.rescan();
    const Finding* known = findings_.of_cause(cause);
    if (known != nullptr && known->size <= size_of(small)) return;
    try {
      file(small, cause, known == nullptr);
      troubles_in_a_row_ = 0;
    } catch (const Trouble& trouble) {
      if (journal_.tally().troubles++ == 0) job_.announce(fmt::format("trouble: {}", trouble.what()));
      journal_.keep(Folder::trouble, "trouble", as_trace(small, {{"trouble", trouble.what()}}));
      if (++troubles_in_a_row_ == most_troubles_in_a_row) throw;
    } catch (const Error& error) {
      journal_.save(job_.elapsed(), true);
      const std::string path =
          journal_.folder().add(Folder::trouble, "fatal", trace_on(model_, small, cause));
      throw Error(fmt::format("{}\nThe case in hand is {}", error.what(), path));
    }
  }

  Case shrink(const Case& setup, const std::string& kind) {
    return minimize(setup, [&](const Case& candidate) -> std::optional<std::size_t> {
      const Playback start(candidate);
      if (Job::interrupted() || !can_stand(quest_.game, candidate.stage, start.x(), start.y()))
        return std::nullopt;
      const std::optional<Sighting> again = sight(quest_.property, candidate);
      return again && again->kind == kind ? std::optional(again->frame) : std::nullopt;
    });
  }

  Trace trace_on(Source& source, const Case& setup, const std::string& cause) const {
    // A sibling's hidden fields are its own affair.
    const bool same_game = quest_.subject.info().game->id == quest_.game.id;
    Trace trace = record(source, setup, same_game ? Detail::whole_state : Detail::columns);
    trace.notes.insert(trace.notes.end(), {{"property", name_of(quest_.property)}, {"cause", cause}});
    return trace;
  }

  // The subject's path is judged with the model's poses and tiles, so it must also keep in step with the
  // model.
  void file(const Case& setup, const std::string& cause, bool news) {
    Source& subject = quest_.subject;
    subject.refresh();
    const Trace theirs = trace_on(subject, setup, cause);
    Trace ours = trace_on(model_, setup, cause);
    if (compare(theirs.frames, ours.frames, quest_.options).same() &&
        shows(quest_.property, setup, subject)) {
      if (findings_.file(theirs) && news)
        job_.announce(fmt::format("found {} ({})", cause, counted(setup.inputs.size(), "frame")));
    } else if (unconfirmed_.insert(cause).second) {
      ++journal_.tally().unconfirmed;
      job_.announce(fmt::format("unconfirmed: {} on the model, but not on {}", cause, subject.info().name));
      ours.notes.emplace_back("unconfirmed-by", subject.info().name);
      journal_.keep(Folder::unconfirmed, cause, ours);
    }
  }

  static constexpr int most_troubles_in_a_row = 10;

  const Quest& quest_;
  Job& job_;
  Random random_;
  ModelSource model_;
  Causes causes_;
  Journal journal_;
  Findings findings_;
  std::map<std::string, std::uint64_t> sightings_;
  std::set<std::string> unconfirmed_;
  int troubles_in_a_row_ = 0;
};

}  // namespace

bool Quest::stands(const Trace& finding) const {
  if (property_of(finding) != property || !sight(property, finding.setup)) return false;
  if (is_model_of(subject, game)) return true;
  // An engine may have been mended since; a ROM stays as it was.
  return finding.note("source") == subject.info().name &&
         (!subject.info().rom_sha1.empty() || shows(property, finding.setup, subject));
}

void Quest::run(const Folder& folder, Terrain terrain, std::uint64_t seed, Job& job) const {
  Seeker(*this, folder, seed, job).run(options_for(game, {&subject.info()}, terrain));
}

}  // namespace hbx
