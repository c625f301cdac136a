#include <fmt/format.h>

#include "cmd/common.hpp"
#include "cmd/find_options.hpp"
#include "cmd/progress.hpp"
#include "fuzz/campaign/difference_objective.hpp"
#include "fuzz/campaign/property_objective.hpp"
#include "fuzz/campaign/report.hpp"
#include "fuzz/campaign/route_objective.hpp"
#include "model/registry.hpp"
#include "traces/report/style.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

class Fuzz final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "fuzz",
        "Generate cases until two sources differ or the player clips, and minimise what is found",
        "  hbx fuzz sonic1 --against model:sonic2 --time 10s\n"
        "  hbx fuzz smb1 --against rom:smb1.nes --time 8h --out night\n"
        "  hbx fuzz sonic1 --subject exec:./engine --against model:sonic1 --tolerance 0.01\n"
        "  hbx fuzz smb1 --find clip --subject rom:smb1.nes --time 30s\n"
        "  hbx fuzz smb1 --find route --start run/03-1-2.zst --at 380 --goal 'x>=2700,y<100' --time 30s",
        {{"GAME", "", &game_, "The game whose cases are generated", true},
         {"--against", "SOURCE", &against_, "The reference, which is taken to be right"},
         {"--find", "PROPERTY", &find_, "Search the model for a run that shows it: clip, stuck or route"},
         {"--subject", "SOURCE", &subject_, "What is tested, or must confirm a --find (the game's model)"},
         {"--time", "TIME", &time_, "Stop after this long: 10s, 5m, 8h (never: Ctrl-C stops cleanly)"},
         {"--frames", "N", &frames_, "Stop when this many frames have been checked: 100k, 5M"},
         {"--seed", "N", &seed_, "With one job, --frames and a new folder, a run repeats exactly (random)"},
         {"--out", "DIR", &out_, "The campaign's folder; a run goes on from what is there (hbx-GAME)"},
         {"--emulator-only", "", &sources_.emulator_only,
          "Play every case of a rom: in its emulator, and none on a bare CPU"},
         jobs_option(jobs_),
         terrain_option(terrain_)}}
        .with(find_options(find_options_))
        .with(compare_options(compare_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const Game& game = game_named(game_);
    if (against_.empty() == find_.empty())
      throw Error("give either --against SOURCE, such as --against rom:FILE, or --find clip, stuck or route");
    Budget budget{time_.empty() ? forever : Seconds(seconds_of(time_)),
                  frames_.empty() ? UINT64_MAX : count_of(frames_)};
    const Terrain terrain = terrain_of(terrain_);
    const std::uint64_t seed = seed_of(seed_);
    const int jobs = job_count(jobs_);
    // The sources are opened here too, so that a wrong name is refused before anything is made.
    std::optional<Query> query = query_of(find_, find_options_, game, compare_);
    const auto opened = std::chrono::steady_clock::now();
    const auto subject = open_subject(game, query);
    // Each job must also play the movie up to the start. The budget is extended so that this costs it no time
    // to search.
    if (!find_options_.movie.empty()) budget.time += std::chrono::steady_clock::now() - opened;
    const bool route = query && query->property.kind == Property::route;
    const RouteResources resources{jobs, memory_of(find_options_)};
    CampaignOptions options{
        SourceRecord::of(subject_, *subject), {}, query ? query->name() : "", compare_, sources_};
    if (!query) options.reference = SourceRecord::of(against_, *open_source(against_, game, sources_));
    if (query && !(game.opposing && subject->info().passes_opposing)) query->restrictions.forbid_opposing();
    const Folder folder(out_.empty() ? "hbx-" + game.id : out_, game);
    Campaign campaign{folder, options, terrain, folder.files(Folder::trouble)};
    const std::uint64_t earlier_runs = folder.files(Folder::runs).size();
    fmt::print(stderr, "Fuzzing {}: {}, seed {}, in {}\n", options.pair_text(),
               counted(static_cast<std::uint64_t>(jobs), "job"), seed, printable(folder.path()));

    const JobsOutcome outcome = run_jobs(
        route ? 1 : jobs, budget,
        [&](Job& job) {
          // The seed depends on the earlier runs, so that a resumed campaign does not repeat them.
          campaign.seed =
              Random(seed).next() + (earlier_runs << 16 | static_cast<std::uint64_t>(job.number()));
          const auto ours = open_subject(game, query);
          if (route) return fuzz_route(campaign, *query, resources, *ours, job);
          if (query) return fuzz_property(campaign, *query, *ours, job);
          const auto theirs = open_source(against_, game, sources_);
          DiffExecutor executor(game, *ours, *theirs, compare_);
          fuzz_differences(campaign, executor, job);
        },
        Progress(folder).watcher());
    return conclude(outcome, campaign, *subject, query);
  }

 private:
  std::unique_ptr<Source> open_subject(const Game& game, const std::optional<Query>& query) const {
    return query && query->start ? open_subject_from(*query->start, find_options_, subject_, sources_)
                                 : open_source(subject_, game, sources_);
  }

  ExitStatus conclude(const JobsOutcome& outcome, const Campaign& campaign, Source& subject,
                      const std::optional<Query>& query) const {
    Audit audit = audit_run(campaign.folder, campaign.options, subject);
    std::erase_if(audit.causes, [](const Cause& cause) { return cause.status == Cause::Status::fixed; });
    const bool on_record = !audit.doubts.empty();
    std::string error = outcome.error;
    if (error.empty() && outcome.tally.filed > 0 && audit.causes.empty())
      error = "what this run found does not show when it is played again: " + subject.info().name +
              " does not repeat";
    if (!error.empty()) {
      audit.doubts = {error};
    } else if (outcome.tally.frames == 0) {
      audit.doubts.emplace_back("the run ended before any frame was checked");
    }
    summarise(outcome, campaign, audit);
    if (audit.causes.empty()) {
      fmt::print("Next: hbx report {}\n", path_word(campaign.folder.path()));
    } else if (query && query->start) {
      fmt::print("{}", advice_on(audit.causes.front().smallest, *query, find_options_));
    } else {
      fmt::print("Next: {}\n", audit.causes.front().command());
    }
    for (const std::string& doubt : audit.doubts) complain(doubt);
    if (!error.empty() && !on_record)
      keep_trouble(campaign.folder, campaign.options, "fatal", nullptr, error);
    return static_cast<ExitStatus>(audit.verdict());
  }

  static void summarise(const JobsOutcome& outcome, const Campaign& campaign, const Audit& audit) {
    const Tally& tally = outcome.tally;
    const Style style = Style::of(stdout);
    const std::string folder = printable(campaign.folder.path());
    fmt::print("{} {} in {} ({}): {}\n", outcome.interrupted ? "Stopped after" : "Checked",
               counted(tally.frames, "frame"), counted(tally.cases, "case"), clock_text(outcome.elapsed),
               !audit.causes.empty()  ? style.bad(counted(audit.causes.size(), "finding"))
               : audit.doubts.empty() ? style.good("no findings")
                                      : style.bad("not judged"));
    std::vector<std::vector<std::string>> rows;
    rows.reserve(audit.causes.size());
    for (const Cause& cause : audit.causes) {
      rows.push_back({printable(cause.smallest.cause), counted(cause.smallest.size.frames, "frame"),
                      printable(cause.smallest.path)});
    }
    fmt::print("{}", tabulated(rows, "<><", "  "));
    if (!tally.played.empty()) fmt::print("Played {}\n", played_text(tally));
    if (tally.unconfirmed > 0) {
      const std::string cases = counted(tally.unconfirmed, "case");
      fmt::print("{}: see {}/{}\n",
                 campaign.options.find.empty() ? cases + " differed only from an injected start"
                                               : "The subject did not confirm " + cases + " of the model's",
                 folder, Folder::unconfirmed);
    }
    if (tally.troubles > 0)
      fmt::print("{} gave trouble: see {}/{}\n", counted(tally.troubles, "case"), folder, Folder::trouble);
    if (audit.other_findings > 0) {
      fmt::print("{} also holds {} of other sources or options\n", folder,
                 counted(audit.other_findings, "finding"));
    }
  }

  std::string game_;
  std::string against_;
  std::string find_;
  FindOptions find_options_;
  std::string subject_;
  std::string time_;
  std::string frames_;
  std::string seed_;
  std::string out_;
  std::string terrain_;
  int jobs_ = 0;
  CompareOptions compare_;
  SourceOptions sources_;
};

}  // namespace

std::unique_ptr<Command> commands::fuzz() { return std::make_unique<Fuzz>(); }

}  // namespace hbx
