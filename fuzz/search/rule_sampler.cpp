#include "fuzz/search/rule_sampler.hpp"

namespace hbx {

RuleSampler::Sample RuleSampler::next(Case setup, std::size_t spacing) {
  constexpr std::uint64_t first_quota = 2;
  constexpr std::uint64_t frames_per_pick = 50'000;
  const std::uint64_t quota = first_quota + frames_ / frames_per_pick;
  RuleSet satisfied;
  for (std::size_t rule = 0; rule < picks_.size(); ++rule) {
    if (picks_[rule] >= quota) satisfied.add(static_cast<int>(rule));
  }
  Sample sample{std::make_shared<const Case>(std::move(setup))};
  const std::vector<Pad>& inputs = sample.setup->inputs;
  Playback playback(*sample.setup);
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const RuleSet wanted = playback.step(inputs[input]).without(satisfied);
    if (wanted.empty() || (!sample.inputs.empty() && input < sample.inputs.back() + spacing)) continue;
    sample.inputs.push_back(input);
    satisfied |= wanted;  // One case gives a rule one pick at most.
    wanted.for_each([&](int rule) { sample.has_new_rule |= picks_[static_cast<std::size_t>(rule)]++ == 0; });
  }
  frames_ += inputs.size();
  return sample;
}

}  // namespace hbx
