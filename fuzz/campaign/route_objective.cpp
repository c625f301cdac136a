#include "fuzz/campaign/route_objective.hpp"

#include <fmt/format.h>

#include <cmath>

#include "fuzz/campaign/confirmation.hpp"
#include "fuzz/find/route/beam_search.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

constexpr std::size_t first_width = 128;
// After this many routes that the subject spoils, the search moves on to its next margin or width.
constexpr int tries_per_setting = 8;
// A pass that follows the trace searches the last half, third, fifth or eighth of its way.
constexpr std::array<std::size_t, 4> tail_shares{2, 3, 5, 8};

class RouteObjective final : public Objective {
 public:
  RouteObjective(Fuzzer& fuzzer, const Query& query, const RouteResources& resources, Source& subject)
      : fuzzer_(fuzzer),
        query_(query),
        start_(query.start.value()),
        memory_(resources.memory),
        random_(fuzzer.campaign().seed),
        confirmation_(fuzzer, query, subject),
        search_(start_.setup(), query.property.goal.value(), query.restrictions, resources.threads),
        own_way_(start_.own_way(query.property.goal.value())) {
    fuzzer.findings().rescan();
    if (const std::optional<std::size_t> best = best_frames()) {
      fuzzer.journal().count(*best, {});
      fuzzer.job().announce("going on from a route of " + saving_text(query, *best));
    }
    width_ = std::max(first_width, confirmation_.checkpoint().width() * 3 / 2);
  }

  void step() override {
    const std::optional<std::size_t> best = best_frames();
    const std::size_t most_frames = best ? *best - 1 : horizon();
    width_ = std::min(width_, search_.widest(memory_, most_frames));
    BeamSearch::Pass pass{.width = width_,
                          .most_frames = most_frames,
                          .ranking = odd_round_ ? (best ? greedy_ranking : broadest_ranking) : broad_ranking,
                          .hazards = confirmation_.checkpoint().hazards(Checkpoint::margins.at(margin_)),
                          .seed = random_.next()};
    // Until the trace's own way is beaten, every other pass follows it for a while. It is known to get there.
    follows_ = !follows_ && own_way_ && best.value_or(SIZE_MAX) >= *own_way_;
    if (follows_) {
      pass.prefix =
          start_.own_inputs(*own_way_ - 1 - (*own_way_ - 1) / random_.pick(tail_shares), query_.restrictions);
      pass.most_frames = std::min(most_frames, *own_way_);
    }
    Tally& tally = fuzzer_.journal().tally();
    const BeamSearch::Outcome outcome = search_.run(pass, [&](const SearchEffort& effort) {
      tally.frames += effort.frames;
      states_ += effort.states;
      return fuzzer_.job().goes_on(tally);
    });
    Case setup = start_.setup();
    setup.inputs = outcome.route;
    fuzzer_.journal().count(0, ModelSource(*setup.game).play(setup).fired);
    if (outcome.ending == BeamSearch::Ending::stopped) return;

    if (outcome.ending == BeamSearch::Ending::arrived) {
      if (follows_) {
        submit(setup);
      } else if (!submit(confirmation_.tidy(setup, pass.hazards)) && ++tries_ < tries_per_setting) {
        return;
      }
    } else if (!follows_ && !outcome.dropped_states && pass.hazards.empty()) {
      finished_ = best || outcome.ending == BeamSearch::Ending::out_of_states;
    }
    if (follows_) return;
    next_setting(!pass.hazards.empty());
  }

  void retry(const Case& setup) override { submit(setup); }
  const Case* current_case() const override { return confirmation_.current_case(); }
  bool finished() const override { return finished_; }

  void announce_effort() {
    fuzzer_.job().announce(fmt::format(
        "searched {} ({:.1f} million a second), with beams up to {} wide{}", counted(states_, "new state"),
        static_cast<double>(states_) / 1e6 / fuzzer_.job().elapsed().count(),
        with_commas(confirmation_.checkpoint().width()),
        finished_ ? "; the last had room for every state, so a wider one would find no more" : ""));
  }

 private:
  std::optional<std::size_t> best_frames() {
    const Finding* best = fuzzer_.findings().of_cause(name_of(Property::route));
    return best == nullptr ? std::nullopt : std::optional(best->size.frames);
  }

  // While no route is known, each pass looks further ahead than the one before.
  std::size_t horizon() const {
    constexpr std::size_t slack = 200;
    const auto guess = static_cast<double>(std::max(own_way_.value_or(0), search_.estimate()) + slack);
    const double growth = 2 * std::sqrt(static_cast<double>(width_) / first_width);
    return std::min(static_cast<std::size_t>(guess * std::max(growth, 1.0)), BeamSearch::longest_route);
  }

  bool submit(const Case& setup) {
    std::optional<Trace> confirmed = confirmation_.confirm(setup, name_of(Property::route));
    if (!confirmed) return false;
    if (!fuzzer_.file_quietly(std::move(*confirmed)).empty())
      fuzzer_.job().announce("found a route of " + saving_text(query_, setup.inputs.size()));
    return true;
  }

  // At each width, the search first gives what has spoiled routes a wide berth, and then ever less.
  void next_setting(bool has_hazards) {
    tries_ = 0;
    if (has_hazards && ++margin_ < Checkpoint::margins.size()) return;
    margin_ = 0;
    confirmation_.checkpoint().add_width(width_);
    width_ += width_ / 2;
    odd_round_ = !odd_round_;
  }

  Fuzzer& fuzzer_;
  const Query& query_;
  const StartPoint& start_;
  std::size_t memory_;
  Random random_;
  Confirmation confirmation_;
  BeamSearch search_;
  std::optional<std::size_t> own_way_;
  std::size_t width_ = 0;
  std::size_t margin_ = 0;  // an index into Checkpoint::margins
  int tries_ = 0;
  std::uint64_t states_ = 0;
  bool follows_ =
      true;  // This is whether the last pass began with the trace's own inputs. The first does not.
  bool odd_round_ = false;  // Two rankings take turns.
  bool finished_ = false;
};

}  // namespace

void fuzz_route(const Campaign& campaign, const Query& query, const RouteResources& resources,
                Source& subject, Job& job) {
  Fuzzer fuzzer(campaign, subject, campaign.folder.game(), job);
  RouteObjective objective(fuzzer, query, resources, subject);
  fuzzer.run(objective);
  objective.announce_effort();
}

std::string saving_text(const Query& query, std::size_t frames) {
  const std::string length = counted(frames, "frame");
  const std::optional<std::size_t> own_way = query.start.value().own_way(query.property.goal.value());
  if (!own_way) return length + "; the trace itself does not reach the goal";
  if (frames == *own_way) return length + ", as many as the trace's own way";
  if (frames < *own_way)
    return fmt::format("{}, which saves {} of the trace's {}", length, *own_way - frames, *own_way);
  return fmt::format("{}, {} more than the trace's {}", length, frames - *own_way, *own_way);
}

}  // namespace hbx
