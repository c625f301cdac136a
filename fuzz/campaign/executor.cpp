#include "fuzz/campaign/executor.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "traces/support/wording.hpp"

namespace hbx {
namespace {

RuleNames fired_on(const Game& game, const std::vector<RuleSet>& fired, std::size_t frame) {
  return frame < fired.size() ? folded_names(game, fired[frame]) : RuleNames{};
}

// Between two games, spin-dash-rev is no other cause than spin-dash.
std::string stem_of(const std::string& rule, const std::function<bool(const std::string&)>& only_one_has) {
  for (auto hyphen = rule.find('-'); hyphen != std::string::npos; hyphen = rule.find('-', hyphen + 1)) {
    if (only_one_has(rule.substr(0, hyphen))) return rule.substr(0, hyphen);
  }
  return rule;
}

const Game& guide_of(const Game& game, const Source& subject, const Source& reference) {
  return subject.info().notes_rules     ? *subject.info().game
         : reference.info().notes_rules ? *reference.info().game
                                        : game;
}

void describe_symptom(Counterexample& found, const Comparison& comparison) {
  const Difference& first = found.first;
  found.channels = {first.channel};
  for (const Comparison::Channel& channel : comparison.channels()) {
    if (channel.name != first.channel &&
        channel.differs(found.reference.frames.figure(first.frame, channel.name),
                        found.actual.figure(first.frame, channel.name))) {
      found.channels.push_back(channel.name);
    }
  }
  const std::string text =
      fmt::format("{} {}", std::abs(first.actual - first.expected), joined(found.channels));
  found.symptom = fmt::format("{:08x}", static_cast<u32>(XXH3_64bits(text.data(), text.size())));
}

// A case keeps at least one frame, since a file with only row 0 is no trace.
void cut_after_difference(Counterexample& found) {
  found.reference.setup.keep_frames(std::max<std::size_t>(found.first.frame, 1));
  const std::vector<Pad>& inputs = found.setup().inputs;
  for (Frames* frames : {&found.reference.frames, &found.actual}) {
    if (frames->rows() <= inputs.size()) continue;
    frames->keep_rows(inputs.size() + 1);
    frames->end.clear();
  }
}

}  // namespace

DiffExecutor::DiffExecutor(const Game& game, Source& subject, Source& reference, CompareOptions options)
    : game_(game),
      subject_{subject, subject.fast()},
      reference_{reference, reference.fast()},
      options_(std::move(options)),
      guide_(guide_of(game, subject, reference)),
      detail_(std::min(subject.detail_for(game), reference.detail_for(game))) {}

bool DiffExecutor::can_inject() const {
  return detail_ == Detail::whole_state && subject().info().injects && reference().info().injects;
}

int DiffExecutor::frame_cost() const {
  return std::max(checker(subject_).info().frame_cost, checker(reference_).info().frame_cost);
}

void DiffExecutor::count_frames_played(std::map<std::string, std::uint64_t>& played) const {
  played.clear();
  for (const Side* side : {&subject_, &reference_}) {
    if (!side->fast) continue;
    played[side->fast->info().name] += side->fast->frames_played();
    played[side->real.info().name] += side->real.frames_played();
  }
}

bool DiffExecutor::trusts_stand_ins() const {
  constexpr int most_mistakes = 10;
  return (subject_.fast || reference_.fast) && stand_in_mistakes_ < most_mistakes;
}

// A fresh stand-in tests its own short cuts on its first case, so it is given the one that it got wrong.
void DiffExecutor::blame_stand_ins(const Case& setup, const std::string& mistake) {
  ++stand_in_mistakes_;
  for (const Side* side : {&subject_, &reference_}) {
    if (!side->fast) continue;
    if (!trusts_stand_ins() && announce) {
      announce(fmt::format("{} now plays every case, in place of {}: {}", side->real.info().name,
                           side->fast->info().name, mistake));
    }
    side->fast->refresh();
    try {
      side->fast->play(setup, detail_);
    } catch (const Error&) {
      continue;  // The source itself has judged the case.
    }
  }
}

DiffExecutor::Result DiffExecutor::execute(const Case& setup, Source& subject, Source& reference) {
  Frames actual = subject.play(setup, detail_);
  const auto start = std::chrono::steady_clock::now();
  Frames expected = reference.play(setup, detail_);
  reference_time_ += std::chrono::steady_clock::now() - start;
  const Comparison comparison = compare(expected, actual, options_, setup.events);
  if (comparison.verdict() == Verdict::not_judged) {
    const std::string doubt =
        fmt::format("{} against {}: {}", subject.info().name, reference.info().name, comparison.doubt());
    if (expected.left_arena || actual.left_arena) throw Trouble(doubt);
    throw Error(doubt);
  }
  saw_hidden_state_ = comparison.channels().size() == game_.fields.size();

  // A run that ends on its first frame has still had that frame compared.
  Result result{std::max<std::size_t>(comparison.frames(), 1), actual.model != nullptr ? actual.fired
                                                               : expected.model != nullptr
                                                                   ? expected.fired
                                                                   : guide_.play(setup).fired};
  if (!comparison.first) return result;
  result.fired.resize(std::min(result.fired.size(), comparison.first->frame + 1));
  Counterexample& found = result.counterexample.emplace(Counterexample{
      {setup, std::move(expected), reference.info().notes()}, std::move(actual), *comparison.first});
  name_cause(found, result.fired);
  describe_symptom(found, comparison);
  found.whole_state = saw_hidden_state_;
  cut_after_difference(found);
  return result;
}

void DiffExecutor::prefetch(std::span<const Case* const> cases) {
  checker(subject_).prefetch(cases);
  const auto start = std::chrono::steady_clock::now();
  checker(reference_).prefetch(cases);
  reference_time_ += std::chrono::steady_clock::now() - start;
}

DiffExecutor::Result DiffExecutor::check(const Case& setup) {
  if (!trusts_stand_ins()) return execute(setup, subject(), reference());
  try {
    return execute(setup, checker(subject_), checker(reference_));
  } catch (const Error& error) {
    Result result = execute(setup, subject(), reference());
    blame_stand_ins(setup, error.what());
    return result;
  }
}

void DiffExecutor::require_repeat(const Source& source, const Frames& before, const Frames& after) const {
  // A nan differs even from itself, but the same bytes are the same answer.
  if (before.end == after.end &&
      std::ranges::equal(std::as_bytes(std::span(before.figures)), std::as_bytes(std::span(after.figures))))
    return;
  const Comparison comparison = compare(before, after, options_);
  if (!comparison.first) return;
  throw Unrepeatable(
      fmt::format("{} played one case in two ways ({} on frame {}): its answer depends on its earlier cases, "
                  "or on chance",
                  source.info().name, comparison.first->channel, comparison.first->frame));
}

std::optional<Counterexample> DiffExecutor::confirm(const Case& setup) {
  subject().refresh();
  reference().refresh();
  std::optional<Counterexample> found = execute(setup, subject(), reference()).counterexample;
  if (found) {
    require_repeat(subject(), found->actual, subject().play(found->setup(), detail_));
    require_repeat(reference(), found->reference.frames, reference().play(found->setup(), detail_));
  }
  return found;
}

std::optional<Counterexample> DiffExecutor::reproduce(const Counterexample& seen) {
  std::optional<Counterexample> again = confirm(seen.setup());
  const auto compare_plays = [&](const Side& side, const Frames& before) {
    if (side.fast) return;
    side.real.refresh();
    require_repeat(side.real, before, side.real.play(seen.setup(), detail_));
  };
  if (again && again->first.frame == seen.first.frame && again->symptom == seen.symptom) return again;
  compare_plays(subject_, seen.actual);
  compare_plays(reference_, seen.reference.frames);
  if (trusts_stand_ins()) {
    blame_stand_ins(seen.setup(), "it showed a difference that did not come again");
  } else if (!again && stand_in_mistakes_ == 0) {
    throw Unrepeatable("a difference did not come again from a fresh start");
  }
  return again;
}

// Between two models, a rule that only one of them fired names the cause without the channel.
void DiffExecutor::name_cause(Counterexample& found, const std::vector<RuleSet>& guided) const {
  const Frames& expected = found.reference.frames;
  const Frames& actual = found.actual;
  found.fired = fired_on(guide(), guided, found.first.frame);
  const auto only_one_has = [&](const std::string& rule) {
    return rules_named(*actual.model, rule).empty() != rules_named(*expected.model, rule).empty();
  };
  std::vector<const Game*> games{&guide()};
  RuleNames one_sided;
  if (actual.model != nullptr && expected.model != nullptr) {
    games.push_back(expected.model);
    const RuleNames theirs = fired_on(*expected.model, expected.fired, found.first.frame);
    std::ranges::set_symmetric_difference(found.fired, theirs, std::back_inserter(one_sided));
    found.fired.insert(found.fired.end(), theirs.begin(), theirs.end());
    if (std::ranges::any_of(one_sided, only_one_has)) std::erase_if(one_sided, std::not_fn(only_one_has));
  }
  const std::string rule = telling_rule(one_sided.empty() ? found.fired : one_sided, games);
  if (!found.fired.empty()) found.rule = rule;
  found.one_sided = !one_sided.empty();
  found.cause = one_sided.empty() ? rule + "." + found.first.channel : stem_of(rule, only_one_has);
}

// A candidate is worth playing up to the guide's last frame that fires the rule. Between two models, finding
// that frame would cost as much as playing them.
std::size_t DiffExecutor::hopeful_frames(const Case& setup, const std::string& rule) const {
  if (rule.empty() || (subject().info().notes_rules && reference().info().notes_rules))
    return setup.inputs.size();
  const RuleSet wanted = rules_named(guide(), rule);
  const Case guided = setup.for_game(guide());
  Playback player(guided);
  std::size_t frames = 0;
  for (std::size_t n = 0; n < setup.inputs.size() && player.end().empty(); ++n) {
    if (wanted.without(player.step(guided, n + 1)) != wanted) frames = n + 1;
  }
  return frames;
}

Counterexample DiffExecutor::reduce(const Counterexample& confirmed, const std::string& needed_rule,
                                    const std::function<bool(const Counterexample&)>& is_alike,
                                    const ShouldStop& should_stop) {
  // After each trouble an emulator has to be started again, so only a few are borne.
  constexpr int most_troubles = 8;
  int troubles = 0;
  std::optional<Counterexample> smallest;
  const Predicate fails_alike = [&](const Case& candidate) -> std::optional<std::size_t> {
    Case setup = candidate;
    setup.keep_frames(hopeful_frames(candidate, needed_rule));
    if (setup.inputs.empty()) return std::nullopt;
    try {
      std::optional<Counterexample> again = check(setup).counterexample;
      if (!again || (again->first.frame == 0) != (confirmed.first.frame == 0) || !is_alike(*again))
        return std::nullopt;
      smallest = std::move(again);
      return smallest->setup().inputs.size();
    } catch (const Trouble&) {
      ++troubles;
      return std::nullopt;
    }
  };
  const Case small = hbx::minimize(confirmed.setup(), fails_alike, [&] {
    return troubles >= most_troubles || (should_stop && should_stop());
  });
  if (!smallest) return confirmed;
  smallest->reference.setup = small;
  return reproduce(*smallest).value_or(confirmed);
}

Counterexample DiffExecutor::minimize(const Counterexample& confirmed, const ShouldStop& should_stop) {
  const auto is_alike = [&](const Counterexample& again) {
    return again.first.channel == confirmed.first.channel &&
           (confirmed.rule.empty() || std::ranges::count(again.fired, confirmed.rule) > 0);
  };
  return reduce(confirmed, confirmed.rule, is_alike, should_stop);
}

Counterexample DiffExecutor::shed_rules(const Counterexample& small) {
  if (small.one_sided || small.fired.size() < 2) return small;
  const auto is_alike = [&](const Counterexample& again) {
    return again.symptom == small.symptom && std::ranges::all_of(again.fired, [&](const std::string& rule) {
             return std::ranges::count(small.fired, rule) > 0;
           });
  };
  return reduce(small, "", is_alike, {});
}

}  // namespace hbx
