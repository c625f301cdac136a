#include "fuzz/campaign/duel.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "fuzz/minimize/minimize.hpp"

namespace hbx {
namespace {

using Names = std::vector<std::string>;

Names fired_on(const Game& game, const std::vector<RuleSet>& fired, std::size_t frame) {
  return frame < fired.size() ? folded_names(game, fired[frame]) : Names{};
}

RuleSet rules_named(const Game& game, const std::string& folded) {
  RuleSet rules;
  for (const RuleName& rule : game.rules) {
    if (rule.name.starts_with(folded) && folded_name(rule.name) == folded) rules.add(rule.id);
  }
  return rules;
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

std::string symptom_of(const Frames& expected, const Frames& actual, const Difference& first,
                       const CompareOptions& options) {
  std::string text = fmt::format("{} {}", first.channel, std::abs(first.actual - first.expected));
  const Comparison comparison(expected, actual, options);
  for (const Comparison::Channel& channel : comparison.channels()) {
    if (channel.differs(expected.figure(first.frame, channel.name),
                        actual.figure(first.frame, channel.name))) {
      text += ' ' + channel.name;
    }
  }
  return fmt::format("{:08x}", static_cast<u32>(XXH3_64bits(text.data(), text.size())));
}

}  // namespace

Duel::Duel(const Game& game, Source& subject, Source& reference, CompareOptions options)
    : game_(game),
      subject_(subject),
      reference_(reference),
      options_(std::move(options)),
      guide_(guide_of(game, subject, reference)),
      // A sibling's hidden fields are its own affair.
      detail_(subject.info().game->id == game.id && reference.info().game->id == game.id ? Detail::whole_state
                                                                                         : Detail::columns) {}

bool Duel::can_inject() const {
  return detail_ == Detail::whole_state && subject_.info().injects && reference_.info().injects;
}

int Duel::frame_cost() const { return std::max(subject_.info().frame_cost, reference_.info().frame_cost); }

std::optional<Mismatch> Duel::judge(const Case& setup) {
  const Frames actual = subject_.play(setup, detail_);
  const auto start = std::chrono::steady_clock::now();
  Frames expected = reference_.play(setup, detail_);
  reference_time_ += std::chrono::steady_clock::now() - start;
  const Comparison comparison = compare(expected, actual, options_);
  const auto& shared = comparison.channels();
  if (comparison.verdict() == Verdict::not_judged && !setup.inputs.empty() && !expected.left_arena &&
      !actual.left_arena) {
    throw Error(
        fmt::format("{} against {}: {}", subject_.info().name, reference_.info().name, comparison.doubt()));
  }
  saw_hidden_state_ = shared.size() == game_.fields.size();

  std::vector<RuleSet> guided = actual.model != nullptr     ? actual.fired
                                : expected.model != nullptr ? expected.fired
                                                            : guide_.play(setup).fired;
  if (comparison.first) guided.resize(std::min(guided.size(), comparison.first->frame + 1));
  if (on_checked) on_checked(guided);
  if (!comparison.first) return std::nullopt;

  Mismatch mismatch{{setup, std::move(expected), reference_.info().notes()}, *comparison.first};
  name_cause(mismatch, actual, guided);
  Trace& trace = mismatch.reference;
  trace.setup.inputs.resize(mismatch.first.frame);
  if (trace.frames.rows() > mismatch.first.frame) {
    trace.frames.keep_rows(mismatch.first.frame + 1);
    trace.frames.end.clear();
  }
  return mismatch;
}

std::optional<Mismatch> Duel::confirm(const Case& setup) {
  subject_.refresh();
  reference_.refresh();
  return judge(setup);
}

void Duel::name_cause(Mismatch& mismatch, const Frames& actual, const std::vector<RuleSet>& guided) {
  const Frames& expected = mismatch.reference.frames;
  Names& fired = mismatch.fired;
  fired = fired_on(guide(), guided, mismatch.first.frame);
  const auto own_rule = [&](const std::string& rule) {
    return rules_named(*actual.model, rule).empty() != rules_named(*expected.model, rule).empty();
  };
  Names telling;
  if (actual.model != nullptr && expected.model != nullptr) {
    const Names theirs = fired_on(*expected.model, expected.fired, mismatch.first.frame);
    std::ranges::set_symmetric_difference(fired, theirs, std::back_inserter(telling));
    fired.insert(fired.end(), theirs.begin(), theirs.end());
    // Best of all is a rule that the other game does not have.
    Names own = telling;
    std::erase_if(own, std::not_fn(own_rule));
    if (!own.empty()) telling = own;
  }
  const Names& suspects = telling.empty() ? fired : telling;
  if (!rarity_.sampled()) {
    rarity_.sample(guide(), 200);
    if (expected.model != nullptr) rarity_.sample(*expected.model, 200);
  }
  if (!suspects.empty()) mismatch.rule = rarity_.rarest(suspects);
  mismatch.cause = !telling.empty()
                       ? stem_of(mismatch.rule, own_rule)
                       : (suspects.empty() ? "no-rule" : mismatch.rule) + "." + mismatch.first.channel;
  mismatch.symptom = symptom_of(expected, actual, mismatch.first, options_);
}

// Up to the guide's last frame that fires the rule. Where playing the sources costs no more, all of them.
std::size_t Duel::hopeful_frames(const Case& setup, const std::string& rule) const {
  if (rule.empty() || (subject_.info().notes_rules && reference_.info().notes_rules))
    return setup.inputs.size();
  const RuleSet wanted = rules_named(guide(), rule);
  Playback player(setup.for_game(guide()));
  std::size_t frames = 0;
  for (std::size_t n = 0; n < setup.inputs.size() && player.end().empty(); ++n) {
    if (wanted.without(player.step(setup.inputs[n])) != wanted) frames = n + 1;
  }
  return frames;
}

Mismatch Duel::minimize(const Mismatch& mismatch, const std::function<bool()>& give_up) {
  const Failure fails = [&](const Case& candidate) -> std::optional<std::size_t> {
    if (give_up && give_up()) return std::nullopt;
    Case setup = candidate;
    setup.inputs.resize(hopeful_frames(candidate, mismatch.rule));
    if (setup.inputs.empty() && mismatch.first.frame > 0) return std::nullopt;
    try {
      const std::optional<Mismatch> again = judge(setup);
      const bool same = again && again->first.channel == mismatch.first.channel &&
                        (again->first.frame == 0) == (mismatch.first.frame == 0) &&
                        (mismatch.rule.empty() || std::ranges::count(again->fired, mismatch.rule) > 0);
      return same ? std::optional(again->first.frame) : std::nullopt;
    } catch (const Trouble&) {
      return std::nullopt;
    }
  };
  return confirm(hbx::minimize(mismatch.reference.setup, fails)).value_or(mismatch);
}

}  // namespace hbx
