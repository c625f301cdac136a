#include "fuzz/campaign/property_objective.hpp"

#include <fmt/format.h>

#include "fuzz/campaign/causes.hpp"
#include "fuzz/campaign/confirmation.hpp"
#include "fuzz/find/chambers.hpp"
#include "fuzz/find/explorer.hpp"

namespace hbx {
namespace {

class PropertyObjective final : public Objective {
 public:
  PropertyObjective(Fuzzer& fuzzer, const Query& query, Source& subject)
      : fuzzer_(fuzzer),
        game_(fuzzer.campaign().folder.game()),
        query_(query),
        options_(options_for(game_, {&subject.info()}, fuzzer.campaign().terrain)),
        random_(fuzzer.campaign().seed),
        confirmation_(fuzzer, query, subject) {}

  void step() override {
    if (!explorer_ || explorer_->spent()) query_.start ? explore_start() : explore_new_stage();
    const auto found = explorer_->burst(random_);
    fuzzer_.journal().count(explorer_->fired().size(), explorer_->fired());
    if (found) pursue(found->first, found->second);
  }

  void retry(const Case& setup) override {
    if (const std::optional<Violation> seen = first_violation(query_.property, setup))
      submit(setup, cause_of(*seen));
  }

  const Case* current_case() const override { return confirmation_.current_case(); }

 private:
  void explore_new_stage() {
    explorer_.emplace(build_chambers(game_, options_.terrain, random_), query_.property, query_.restrictions,
                      Explorer::Limits{});
  }

  // Short runs are the most common, since the wall in question is usually near.
  void explore_start() {
    constexpr std::array<std::size_t, 7> run_lengths{80, 80, 160, 160, 160, 320, 1200};
    constexpr std::size_t frames_per_frame_of_run = 4000;
    confirmation_.checkpoint().read();
    hazards_ = confirmation_.checkpoint().hazards(random_.pick(Checkpoint::margins));
    const std::size_t longest_run = random_.pick(run_lengths);
    explorer_.emplace(query_.start->setup(), query_.property, query_.restrictions.with(hazards_),
                      Explorer::Limits{longest_run, longest_run * frames_per_frame_of_run});
  }

  // In a real level, each wall has causes of its own, which are named by the tile where he comes out.
  std::string cause_of(const Violation& seen) const {
    const std::string cause = seen.kind + '.' + telling_rule(folded_names(game_, seen.rules), {&game_});
    return query_.start ? fmt::format("{}.x{}", cause, seen.place.x & -game_.arena.tile) : cause;
  }

  void pursue(const Violation& seen, const Case& setup) {
    if (!query_.start && !setup.fits_arena()) return;
    // Until the subject has confirmed one way from a start, every way is worth a try.
    const bool due = fuzzer_.due_occurrence(cause_of(seen)).has_value();
    if (!due && (!query_.start || fuzzer_.findings().of_cause(cause_of(seen)) != nullptr)) return;
    // The cause is named after minimising, when the rules that only happened to fire are gone.
    const Case small = query_.start ? confirmation_.tidy(setup, hazards_) : shrink(setup, seen.kind);
    const std::string cause = cause_of(first_violation(query_.property, small).value());
    const Finding* known = fuzzer_.findings().of_cause(cause);
    if (known == nullptr || size_of(small) < known->size) submit(small, cause);
  }

  Case shrink(const Case& setup, const std::string& kind) {
    const Predicate shows_alike = [&](const Case& candidate) -> std::optional<std::size_t> {
      const Playback start(candidate);
      if (!can_stand(game_, candidate.stage, start.x(), start.y())) return std::nullopt;
      const std::optional<Violation> again = first_violation(query_.property, candidate);
      return again && again->kind == kind ? std::optional(again->frame) : std::nullopt;
    };
    return minimize(setup, shows_alike, fuzzer_.deadline());
  }

  void submit(const Case& setup, const std::string& cause) {
    if (const std::optional<Trace> confirmed = confirmation_.confirm(setup, cause)) {
      fuzzer_.file(*confirmed);
    } else if (query_.start) {
      explorer_.reset();  // The next one keeps clear of what spoiled this run.
    }
  }

  Fuzzer& fuzzer_;
  const Game& game_;
  const Query& query_;
  GeneratorOptions options_;
  Random random_;
  Confirmation confirmation_;
  std::vector<Hazard> hazards_;
  std::optional<Explorer> explorer_;
};

}  // namespace

void fuzz_property(const Campaign& campaign, const Query& query, Source& subject, Job& job) {
  Fuzzer fuzzer(campaign, subject, campaign.folder.game(), job);
  PropertyObjective objective(fuzzer, query, subject);
  fuzzer.run(objective);
}

}  // namespace hbx
