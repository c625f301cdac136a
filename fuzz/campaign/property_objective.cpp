#include "fuzz/campaign/property_objective.hpp"

#include <fmt/format.h>

#include <set>

#include "fuzz/campaign/causes.hpp"
#include "fuzz/find/chambers.hpp"
#include "fuzz/find/explorer.hpp"
#include "traces/sources/model_source.hpp"

namespace hbx {
namespace {

class PropertyObjective final : public Objective {
 public:
  PropertyObjective(Fuzzer& fuzzer, Property property, Source& subject)
      : fuzzer_(fuzzer),
        game_(fuzzer.campaign().folder.game()),
        property_(property),
        subject_(subject),
        options_(options_for(game_, {&subject.info()}, fuzzer.campaign().terrain)),
        random_(fuzzer.campaign().seed),
        model_(game_) {}

  void step() override {
    current_.reset();
    if (!explorer_ || explorer_->spent()) {
      explorer_.emplace(build_chambers(game_, options_.terrain, random_), property_,
                        options_.opposing && game_.opposing);
    }
    const auto found = explorer_->burst(random_);
    fuzzer_.journal().count(explorer_->fired().size(), explorer_->fired());
    if (found) pursue(found->first, found->second);
  }

  void retry(const Case& setup) override {
    if (const std::optional<Sighting> seen = sight(property_, setup)) confirm(setup, cause_of(*seen));
  }

  const Case* current_case() const override { return current_ ? &*current_ : nullptr; }

 private:
  std::string cause_of(const Sighting& seen) const {
    return seen.kind + '.' + telling_rule(folded_names(game_, seen.rules), {&game_});
  }

  void pursue(const Sighting& seen, const Case& setup) {
    if (!setup.fits_arena() || !fuzzer_.due_occurrence(cause_of(seen))) return;
    // The cause is named after minimising, when the rules that only happened to fire are gone.
    const Case small = shrink(setup, seen.kind);
    const std::string cause = cause_of(sight(property_, small).value());
    const Finding* known = fuzzer_.findings().of_cause(cause);
    if (known == nullptr || size_of(small) < known->size) confirm(small, cause);
  }

  Case shrink(const Case& setup, const std::string& kind) {
    const Predicate shows_alike = [&](const Case& candidate) -> std::optional<std::size_t> {
      const Playback start(candidate);
      if (!can_stand(game_, candidate.stage, start.x(), start.y())) return std::nullopt;
      const std::optional<Sighting> again = sight(property_, candidate);
      return again && again->kind == kind ? std::optional(again->frame) : std::nullopt;
    };
    return minimize(setup, shows_alike, fuzzer_.deadline());
  }

  Trace trace_on(Source& source, const Case& setup, const std::string& cause) const {
    Trace trace = record(source, setup, subject_.detail_for(game_));
    trace.notes.insert(trace.notes.end(), {{"property", name_of(property_)}, {"cause", cause}});
    return trace;
  }

  // The subject's path is judged with the model's poses and tiles, so it must also keep in step with the
  // model.
  void confirm(const Case& setup, const std::string& cause) {
    current_ = setup;
    subject_.refresh();
    const Trace theirs = trace_on(subject_, setup, cause);
    Trace ours = trace_on(model_, setup, cause);
    const Comparison comparison = compare(theirs.frames, ours.frames, fuzzer_.campaign().options.compare);
    if (comparison.verdict() == Verdict::not_judged)
      throw Error(subject_.info().name + ": " + comparison.doubt());
    if (comparison.same() && shows(property_, setup, subject_)) return fuzzer_.file(theirs);
    if (!unconfirmed_.insert(cause).second) return;
    fuzzer_.job().announce(
        fmt::format("unconfirmed: {} on the model, but not on {}", cause, subject_.info().name));
    ours.notes.emplace_back("unconfirmed-by", subject_.info().name);
    fuzzer_.set_aside(ours);
  }

  Fuzzer& fuzzer_;
  const Game& game_;
  Property property_;
  Source& subject_;
  GeneratorOptions options_;
  Random random_;
  ModelSource model_;
  std::optional<Explorer> explorer_;
  std::optional<Case> current_;
  std::set<std::string> unconfirmed_;
};

}  // namespace

void fuzz_property(const Campaign& campaign, Property property, Source& subject, Job& job) {
  Fuzzer fuzzer(campaign, subject, campaign.folder.game(), job);
  PropertyObjective objective(fuzzer, property, subject);
  fuzzer.run(objective);
}

}  // namespace hbx
