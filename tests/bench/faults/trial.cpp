// Hunts for one planted fault, and prints what it cost. The clean model stands in for the real game, and the
// faulty one guides the search.
//   trial GAME fuzzer|blind|injected SEED LIMIT   the reference frames up to a confirmed finding, or 0
//   trial GAME arbitrary SEED LIMIT               the same, from states that play may never reach
// A last word says whether the faulty code ran: reached or unreached.
//   trial GAME serve                              is the faulty model as an engine, for causes.py
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iostream>

#include "fuzz/campaign/difference_objective.hpp"
#include "model/registry.hpp"
#include "tests/bench/faults/planted.hpp"
#include "traces/sources/server.hpp"

namespace hbx {

// Linked in from the planted copies.
namespace planted_games {
Game smb1();
Game sonic2();
Game mm3();
}  // namespace planted_games

namespace {

// Like an emulator, it gives figures and no rules, and is planned for as slow.
class StandIn final : public Source {
 public:
  explicit StandIn(const Game& game)
      : model_(game), info_{.name = "stand-in", .game = &game, .frame_cost = 2500} {}
  const SourceInfo& info() const override { return info_; }

 private:
  Frames run(const Case& setup, Detail detail) override {
    Frames frames = model_.play(setup, detail);
    return {std::move(frames.channels), std::move(frames.figures), frames.end};
  }

  ModelSource model_;
  SourceInfo info_;
};

Window blind_window(const Generator& generator, Random& random) {
  const auto whole = std::make_shared<const Case>(generator.invent(random, 600));
  return window_of(whole, random.index(whole->inputs.size()), 24);
}

Window arbitrary_start(const Generator& generator, Random& random) {
  static std::shared_ptr<const Case> whole;
  if (!whole || random.one_in(16)) whole = std::make_shared<const Case>(generator.invent(random, 100));
  Case setup = window_of(whole, random.index(whole->inputs.size()), 24).played;
  for (const Field& field : setup.game->fields) {
    if (!field.settable || !random.one_in(4)) continue;
    const double near = setup.get(field.name).value_or(0) +
                        random.between(-300, 300) * field.step * (random.one_in(2) ? 1 : 16);
    setup.set(field.name, std::clamp(near, field.lowest, field.highest));
  }
  return {setup};
}

std::uint64_t hunt(const Game& clean, const Game& faulty, const std::string& strategy, std::uint64_t seed,
                   std::uint64_t limit) {
  ModelSource subject(faulty);
  StandIn reference(clean);
  DiffExecutor executor(clean, subject, reference);
  const Generator generator(faulty, {});
  Scheduler scheduler(generator, seed, executor.frame_cost(), executor.can_inject(), {});
  Random random(seed);
  while (reference.frames_played() < limit) {
    Window window = strategy == "fuzzer"     ? scheduler.next(true)
                    : strategy == "blind"    ? Window{generator.invent(random, 600)}
                    : strategy == "injected" ? blind_window(generator, random)
                                             : arbitrary_start(generator, random);
    window.played = window.played.for_game(clean);
    const std::optional<Counterexample> seen = executor.check(window.played).counterexample;
    // A case from rest confirms itself.
    if (seen && (!window.whole || executor.confirm(case_from_rest(window, *seen, clean))))
      return reference.frames_played();
  }
  return 0;
}

}  // namespace
}  // namespace hbx

int main(int argc, char** argv) try {
  using namespace hbx;
  const std::vector<std::string> words(argv, argv + argc);
  const std::string& id = words.at(1);
  const Game faulty = id == "smb1"     ? planted_games::smb1()
                      : id == "sonic2" ? planted_games::sonic2()
                                       : planted_games::mm3();
  if (words.at(2) == "serve") {
    std::ios::sync_with_stdio(false);
    serve(faulty, std::cin, std::cout);
    return 0;
  }
  const std::uint64_t frames =
      hunt(game_named(id), faulty, words.at(2), std::stoull(words.at(3)), std::stoull(words.at(4)));
  fmt::print("{} {}\n", frames, planted::reached ? "reached" : "unreached");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
