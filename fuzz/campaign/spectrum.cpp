#include "fuzz/campaign/spectrum.hpp"

#include <algorithm>
#include <bit>

#include "fuzz/campaign/executor.hpp"
#include "fuzz/campaign/spectrum_json.hpp"
#include "fuzz/search/perturber.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::string_view failing_frame_key = "failing-frame";

// Where the other side has a threshold or a test point moved, the rule at fault may not fire in the guide.
RuleSet nearly_fired(Perturber& perturber, const Game& guide, const std::vector<std::string>& differing) {
  constexpr double most_states_of_a_flag = 16;
  std::uint64_t differing_bits = 0;
  for (const std::string& name : differing) {
    if (const Field* field = guide.field(name); field != nullptr && storage_size(*field) > 0)
      differing_bits |= perturber.bit_of(*field);
  }
  RuleSet rules;
  for (const Field& field : guide.fields) {
    if (!field.settable || field.highest - field.lowest <= most_states_of_a_flag * field.step) continue;
    const bool position = field.name == "x" || field.name == "y";
    const double step = position ? 1 : field.step;
    for (const double by : {-step, step}) {
      const Perturber::Effect effect = perturber.perturb(field, by);
      if (position || (effect.fields & differing_bits & ~perturber.bit_of(field)) != 0)
        rules |= effect.gained;
    }
  }
  return rules;
}

}  // namespace

FailingFrame FailingFrame::of(const Counterexample& found, const Game& guide) {
  FailingFrame frame{.channels = found.channels, .symptom = found.symptom, .whole_state = found.whole_state};
  if (found.first.frame == 0) return frame;
  const Case setup = found.setup().for_game(guide);
  Playback player(setup);
  RuleSet before;
  for (std::size_t number = 1; number < setup.inputs.size(); ++number) before = player.step(setup, number);
  Perturber perturber(guide);
  perturber.follow(player, setup.player);
  const RuleSet fired = perturber.step(player, setup.inputs.back());
  frame.rules = folded_names(guide, fired);
  if (!frame.whole_state) frame.before = folded_names(guide, before.without(fired));
  frame.nearly = folded_names(guide, nearly_fired(perturber, guide, frame.channels));
  return frame;
}

std::optional<FailingFrame> FailingFrame::of(const Trace& finding) try {
  const std::string_view note = finding.note(failing_frame_key);
  return note.empty() ? std::nullopt : std::optional(nlohmann::json::parse(note).get<FailingFrame>());
} catch (const nlohmann::json::exception& error) {
  throw Error("its note '" + std::string(failing_frame_key) + "' is damaged: " + printable(error.what()));
}

void FailingFrame::add_to(Notes& notes) const {
  notes.emplace_back(failing_frame_key, nlohmann::json(*this).dump());
}

bool FailureSample::count_one() {
  constexpr std::uint64_t first_few = 8;
  return ++count <= first_few || std::has_single_bit(count);
}

Spectrum& Spectrum::operator+=(const Spectrum& other) {
  constexpr std::size_t most_frames = 64;
  for (const auto& [name, frames] : other.rules) rules[name] += frames;
  for (const auto& [kind, sample] : other.failures) {
    FailureSample& joint = failures[kind];
    joint.count += sample.count;
    if (joint.frames.size() < most_frames)
      joint.frames.insert(joint.frames.end(), sample.frames.begin(), sample.frames.end());
  }
  return *this;
}

}  // namespace hbx
