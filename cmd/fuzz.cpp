#include <fmt/format.h>

#include <algorithm>

#include "cmd/common.hpp"
#include "cmd/progress.hpp"
#include "fuzz/campaign/findings.hpp"
#include "fuzz/campaign/hunt.hpp"
#include "fuzz/find/quest.hpp"
#include "model/registry.hpp"
#include "traces/report/style.hpp"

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
        "  hbx fuzz smb1 --find clip --subject rom:smb1.nes --time 30s",
        {{"GAME", "", &game_, "The game whose cases are generated", true},
         {"--against", "SOURCE", &against_, "The reference, which is taken to be right"},
         {"--find", "PROPERTY", &find_, "Search the model for a run that shows it: clip or stuck"},
         {"--subject", "SOURCE", &subject_, "What is tested, or must confirm a --find (the game's model)"},
         {"--time", "TIME", &time_, "Stop after this long: 10s, 5m, 8h (never: Ctrl-C stops cleanly)"},
         {"--frames", "N", &frames_,
          "Stop after this many frames of the reference, or of a --find: 100k, 5M"},
         {"--seed", "N", &seed_, "With one job, --frames and a new folder, a run repeats exactly (random)"},
         {"--out", "DIR", &out_, "The campaign's folder; a run goes on from what is there (hbx-GAME)"},
         jobs_option(jobs_),
         terrain_option(terrain_)}}
        .with(compare_options(compare_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const Game& game = game_named(game_);
    const std::optional<Property> property = property_for(game);
    const Budget budget{time_.empty() ? forever : Seconds(seconds_of(time_)),
                        frames_.empty() ? UINT64_MAX : count_of(frames_)};
    const Terrain terrain = terrain_of(terrain_);
    const std::uint64_t seed = seed_of(seed_);
    const int jobs = job_count(jobs_);
    // Opened here too, so that a wrong name is refused before anything is made.
    const auto subject = open_source(subject_, game, sources_);
    const std::string aim =
        property ? "with --find " + find_ : "against " + open_source(against_, game, sources_)->info().name;
    const Folder folder(out_.empty() ? "hbx-" + game.id : out_, game);
    const std::uint64_t earlier_runs = folder.files(Folder::runs).size();
    fmt::print(stderr, "Fuzzing {} {}: {}, seed {}, in {}\n", subject->info().name, aim,
               counted(static_cast<std::uint64_t>(jobs), "job"), seed, folder.path());

    const JobsOutcome outcome = run_jobs(
        jobs, budget,
        [&](Job& job) {
          // A resumed campaign must not play its first run again.
          const std::uint64_t stream =
              Random(seed).next() + (earlier_runs << 16 | static_cast<std::uint64_t>(job.number()));
          const auto ours = open_source(subject_, game, sources_);
          if (property) return Quest{game, *property, *ours, compare_}.run(folder, terrain, stream, job);
          const auto theirs = open_source(against_, game, sources_);
          Duel duel(game, *ours, *theirs, compare_);
          hunt_differences(duel, folder, terrain, stream, job);
        },
        Progress(folder).watcher());

    const Findings findings(folder, [&](const Trace& trace) {
      if (property) return Quest{game, *property, *subject, compare_}.stands(trace);
      return !outcome.error.empty() || still_differs(trace, *subject, compare_);
    });
    summarise(outcome, folder, findings.open());
    if (!outcome.error.empty()) throw Error(outcome.error);
    return findings.open().empty() ? exit_same : exit_different;
  }

 private:
  // Nothing if the hunt is for differences.
  std::optional<Property> property_for(const Game& game) const {
    if (against_.empty() == find_.empty())
      throw Error("give either --against SOURCE, such as --against rom:FILE, or --find clip or --find stuck");
    if (find_.empty()) return std::nullopt;
    if (game.arena.invent != nullptr)
      throw Error("--find needs a platform game, with floors to start on, and " + game.id + " is not one");
    return property_named(find_);
  }

  void summarise(const JobsOutcome& outcome, const Folder& folder,
                 const std::vector<Finding>& findings) const {
    const Tally& tally = outcome.tally;
    const Style style = Style::of(stdout);
    fmt::print("{} {} in {} ({}): {}\n", outcome.interrupted ? "Stopped after" : "Checked",
               counted(tally.frames, "frame"), counted(tally.cases, "case"), clock_text(outcome.elapsed),
               findings.empty() ? style.good("no findings") : style.bad(counted(findings.size(), "finding")));
    std::vector<std::vector<std::string>> rows;
    rows.reserve(findings.size());
    for (const Finding& finding : findings)
      rows.push_back({finding.cause, counted(finding.size[1], "frame"), finding.path});
    fmt::print("{}", tabulated(rows, "<><", "  "));
    if (tally.unconfirmed > 0 && !find_.empty()) {
      fmt::print("The subject did not confirm {} of the model's: see {}/{}\n",
                 counted(tally.unconfirmed, "case"), folder.path(), Folder::unconfirmed);
    } else if (tally.unconfirmed > 0) {
      fmt::print("{} from an injected start did not come from rest: see {}/{}\n",
                 counted(tally.unconfirmed, "difference"), folder.path(), Folder::unconfirmed);
    }
    if (tally.troubles > 0) {
      fmt::print("The emulator had trouble with {}: see {}/{}\n", counted(tally.troubles, "case"),
                 folder.path(), Folder::trouble);
    }
    if (findings.empty()) return fmt::print("Next: hbx report {}\n", shell_word(folder.path()));
    const std::string smallest = shell_word(std::ranges::min(findings, {}, &Finding::size).path);
    if (!find_.empty()) return fmt::print("Next: hbx show {}\n", smallest);
    fmt::print("Next: hbx diff {}{}{}{}\n", smallest,
               subject_.empty() ? "" : " --subject " + shell_word(subject_),
               compare_.channels.empty() ? "" : " --channels " + shell_word(joined(compare_.channels, ",")),
               compare_.tolerance == 0 ? "" : fmt::format(" --tolerance {}", compare_.tolerance));
  }

  std::string game_;
  std::string against_;
  std::string find_;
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
