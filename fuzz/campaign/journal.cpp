#include "fuzz/campaign/journal.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <ctime>
#include <random>
#include <utility>

#include "model/error.hpp"
#include "model/playback.hpp"
#include "traces/format/writer.hpp"

namespace hbx {
namespace {

constexpr std::size_t most_corpus_files = 512;

}  // namespace

Journal::Journal(const Folder& folder, const Game& guide, RunLog log)
    : folder_(folder), guide_(guide), log_(std::move(log)) {
  log_.started = std::time(nullptr);
  log_path_ =
      folder.path_of(Folder::runs, fmt::format("{}-{:08x}.json", log_.started, std::random_device()()));
  for (const RuleName& rule : guide.rules)
    name_hashes_.at(static_cast<std::size_t>(rule.id)) = XXH32(rule.name.data(), rule.name.size(), 0);
  for (const std::string& path : folder.files(Folder::corpus)) {
    try {
      Case setup = Folder::read(path).setup;
      in_corpus_ |= rules_of(setup);
      corpus_.push_back(std::move(setup));
    } catch (const Error&) {
      continue;  // The corpus only saves time, and the search will find such a case again.
    }
  }
}

void Journal::count(std::uint64_t frames, const std::vector<RuleSet>& rules) {
  RuleSet last;
  for (const RuleSet& fired : rules) {
    u32 behaviour = 0;
    fired.for_each([&](int id) {
      ++rule_frames_[static_cast<std::size_t>(id)];
      behaviour += name_hashes_[static_cast<std::size_t>(id)];
    });
    if (fired != std::exchange(last, fired) &&
        std::exchange(noted_[behaviour % noted_.size()], behaviour) != behaviour)
      note_behaviour(log_.behaviours, behaviour, log_.tally.frames);
  }
  ++log_.tally.cases;
  log_.tally.frames += frames;
}

RuleSet Journal::rules_of(const Case& setup) const {
  RuleSet fired;
  Playback player(setup.for_game(guide_));
  for (const Pad pad : setup.inputs) fired |= player.step(pad);
  return fired;
}

void Journal::offer(const Case& setup) {
  if (in_corpus_.size() == std::ssize(guide_.rules)) return;
  const RuleSet fresh = rules_of(setup).without(in_corpus_);
  if (fresh.empty()) return;
  in_corpus_ |= fresh;
  const std::vector<std::string> names = guide_.names_of(fresh);
  if (!names.empty() && folder_.files(Folder::corpus).size() < most_corpus_files) {
    folder_.add(Folder::corpus, names.front(), as_trace(setup.for_game(folder_.game())));
  }
}

Spectrum& Journal::spectrum() {
  for (const RuleName& rule : guide_.rules)
    log_.spectrum.rules[rule.name] = rule_frames_.at(static_cast<std::size_t>(rule.id));
  return log_.spectrum;
}

void Journal::save(Seconds elapsed, bool now) {
  if (!now && elapsed - saved_ < std::clamp(elapsed / 4, Seconds(1), Seconds(30))) return;
  saved_ = elapsed;
  log_.seconds = elapsed.count();
  spectrum();
  log_.write(log_path_);
}

}  // namespace hbx
