#include "fuzz/campaign/difference_objective.hpp"

#include <algorithm>
#include <deque>

#include "fuzz/campaign/grouping.hpp"

namespace hbx {
namespace {

class DifferenceObjective final : public Objective {
 public:
  DifferenceObjective(Fuzzer& fuzzer, DiffExecutor& executor)
      : fuzzer_(fuzzer),
        findings_(fuzzer.findings()),
        executor_(executor),
        generator_(executor.guide(),
                   options_for(executor.game(), {&executor.subject().info(), &executor.reference().info()},
                               fuzzer.campaign().terrain)),
        scheduler_(generator_, fuzzer.campaign().seed, executor.frame_cost(), executor.can_inject(),
                   usable_seeds()) {
    scheduler_.on_discovery = [this](const Case& setup) { fuzzer_.journal().offer(setup); };
  }

  void step() override {
    window_.reset();
    if (batch_.empty()) plan_batch();
    Window next = std::move(batch_.front());
    batch_.pop_front();
    check(std::move(next));
  }
  void retry(const Case& setup) override { check({setup.for_game(executor_.game())}); }
  const Case* current_case() const override { return window_ ? &window_->played : nullptr; }

 private:
  // An earlier run may have had other sources or options.
  std::vector<Case> usable_seeds() const {
    std::vector<Case> seeds;
    for (const Case& setup : fuzzer_.journal().corpus()) {
      if (generator_.could_make(setup)) seeds.push_back(setup.for_game(executor_.guide()));
    }
    return seeds;
  }

  // A batch takes a few milliseconds. The first is one window, which shows what the sources can be compared
  // on.
  void plan_batch() {
    constexpr std::size_t most_windows = 32;
    constexpr std::size_t most_cost = 100'000;
    const bool is_first = fuzzer_.journal().tally().cases == 0;
    std::vector<const Case*> cases;
    std::size_t cost = 0;
    do {
      Case& played = batch_.emplace_back(scheduler_.next(executor_.saw_hidden_state())).played;
      if (played.game != &executor_.game()) played = played.for_game(executor_.game());
      cases.push_back(&played);
      cost += played.inputs.size() * static_cast<std::size_t>(executor_.frame_cost());
    } while (!is_first && cost < most_cost && cases.size() < most_windows);
    executor_.prefetch(cases);
  }

  void check(Window next) {
    Window& window = window_.emplace(std::move(next));
    Journal& journal = fuzzer_.journal();
    const DiffExecutor::Result result = executor_.check(window.played);
    journal.count(result.frames, result.fired);
    if (result.counterexample) {
      ++journal.tally().differences;
      sample(*result.counterexample);
      if (worth_pursuing(*result.counterexample)) pursue(window, *result.counterexample);
    }
    journal.log().reference_seconds = executor_.reference_seconds();
    executor_.count_frames_played(journal.tally().played);
  }

  void sample(const Counterexample& seen) {
    if (seen.one_sided) return;
    FailureSample& sample = fuzzer_.journal().log().spectrum.failures[seen.cause];
    if (sample.count_one()) sample.frames.push_back(FailingFrame::of(seen, executor_));
  }

  // Counts the findings that are put down to the same fault as this, and gives that cause's name.
  std::pair<std::ptrdiff_t, std::string> findings_like(const Counterexample& seen) {
    if (seen.one_sided) return {findings_.of_cause(seen.cause) != nullptr ? 1 : 0, seen.cause};
    std::vector<FailingFrame> frames{FailingFrame::of(seen, executor_)};
    for (const Finding& known : findings_.open()) {
      if (known.failing_frame) frames.push_back(*known.failing_frame);
    }
    const std::vector<std::string> causes = causes_of(frames, fuzzer_.journal().spectrum());
    return {std::ranges::count(causes, causes.front()) - 1, causes.front()};
  }

  // A cause keeps a few findings, since further evidence may show them to be different faults after all.
  bool is_covered(const Counterexample& seen) {
    constexpr std::ptrdiff_t most_findings = 3;
    return findings_.of_cause(seen.cause) != nullptr || findings_like(seen).first >= most_findings;
  }

  // A known cause is looked into again for a while, since it may turn out to have a smaller case.
  bool worth_pursuing(const Counterexample& seen) {
    constexpr std::size_t few_frames = 3;
    constexpr std::uint64_t last_occurrence = 256;
    constexpr int costly_frame = 1000;
    const std::optional<std::uint64_t> occurrence = fuzzer_.due_occurrence(seen.cause);
    if (!occurrence) return false;
    const Finding* known = findings_.of_cause(seen.cause);
    if (known == nullptr) return !is_covered(seen);
    return *occurrence <= last_occurrence &&
           (known->size.injected() ||
            (known->size.frames > few_frames && executor_.frame_cost() < costly_frame));
  }

  void pursue(const Window& window, const Counterexample& seen) {
    const std::optional<Counterexample> confirmed =
        window.whole ? executor_.confirm(case_from_rest(window, seen, executor_.game()))
                     : executor_.reproduce(seen);
    if (!confirmed) {
      const std::optional<Counterexample> injected = window.whole ? executor_.reproduce(seen) : std::nullopt;
      if (!injected) return fuzzer_.look_again();
      if (fuzzer_.journal().tally().unconfirmed == 0)
        fuzzer_.job().announce("a difference from an injected start did not come from rest: " +
                               injected->cause);
      return fuzzer_.set_aside(finding_trace(*injected, executor_));
    }
    const bool earlier = confirmed->first.frame < window.from + seen.first.frame;
    if (!earlier || !is_covered(*confirmed)) file(*confirmed, {});
    // Where another difference bars the way from rest, the window is filed, so that it is not hidden.
    if (earlier && window.whole && findings_.of_cause(seen.cause) == nullptr &&
        findings_like(seen).first == 0) {
      if (const std::optional<Counterexample> injected = executor_.reproduce(seen))
        file(*injected, {{"start", "injected: another difference comes first on the way from rest"}});
    }
  }

  void file(const Counterexample& confirmed, const Notes& notes) {
    const auto trace_of = [&](const Counterexample& found) {
      Trace trace = finding_trace(found, executor_);
      trace.notes.insert(trace.notes.end(), notes.begin(), notes.end());
      return trace;
    };
    const bool known = findings_.of_cause(confirmed.cause) != nullptr || findings_like(confirmed).first > 0;
    const std::string draft = fuzzer_.file_quietly(trace_of(confirmed));
    const Counterexample small = executor_.minimize(confirmed, fuzzer_.deadline());
    if (!fuzzer_.file_quietly(trace_of(small), draft).empty() && !known)
      fuzzer_.announce_finding(findings_like(small).second, small.setup());
  }

  Fuzzer& fuzzer_;
  Findings& findings_;
  DiffExecutor& executor_;
  Generator generator_;
  Scheduler scheduler_;
  std::deque<Window> batch_;
  std::optional<Window> window_;
};

}  // namespace

void fuzz_differences(const Campaign& campaign, DiffExecutor& executor, Job& job) {
  Fuzzer fuzzer(campaign, executor.subject(), executor.guide(), job);
  executor.announce = [&](const std::string& line) { job.announce(line); };
  DifferenceObjective objective(fuzzer, executor);
  fuzzer.run(objective);
}

Case case_from_rest(const Window& window, const Counterexample& seen, const Game& game) {
  Case setup = window.whole ? window.whole->for_game(game) : window.played;
  setup.inputs.resize(window.from + seen.setup().inputs.size());
  return setup;
}

Trace finding_trace(const Counterexample& found, DiffExecutor& executor) {
  Trace trace = found.reference;
  trace.notes.insert(trace.notes.end(), {{"subject", executor.subject().info().name},
                                         {"cause", found.cause},
                                         {"channel", found.first.channel}});
  if (!found.one_sided) FailingFrame::of(found, executor).add_to(trace.notes);
  return trace;
}

}  // namespace hbx
