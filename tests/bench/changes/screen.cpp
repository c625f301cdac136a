// Sorts one-byte changes to a real ROM by how hard they are to find. measure.py runs it.
//   hbx_screen changes ROM LIST FRAMES FOLDER   a row for each change that shows, and a case for it in FOLDER
//   hbx_screen survivors ROM LIST CORPUS        the changes with which every recording still comes out again
//   hbx_screen blind ROM FRAMES                 plays that many frames of blind search in the emulator
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>

#include "fuzz/minimize/minimize.hpp"
#include "fuzz/search/scheduler.hpp"
#include "model/registry.hpp"
#include "tests/bench/changes/changed_game.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/sources/open.hpp"

namespace hbx::bench {
namespace {

using Outcome = ChangedGame::Outcome;

constexpr std::size_t blind_length = 600;

// Most changes never show, and trying each alone would take hours. So all that are left are made at once, and
// where a case then differs, the culprits are found by halving. Each kind is a group, so that no two changes
// are to one byte.
class GroupTest {
 public:
  // It is told a change that shows by itself, and says whether that is done with.
  using OnShown = std::function<bool(const Change&, Outcome)>;

  GroupTest(ChangedGame& real, const std::vector<Change>& changes, Change::Kind kind) : real_(real) {
    std::ranges::copy_if(changes, std::back_inserter(left_),
                         [&](const Change& one) { return one.kind == kind; });
  }

  const std::vector<Change>& left() const { return left_; }

  void play(const Case& setup, const Frames& expected, const OnShown& on_shown) {
    const std::vector<Change> all = left_;
    if (real_.play(all, setup, expected) == Outcome::same) return;
    // Where the unchanged game differs too, the case says nothing about any change.
    if (real_.play({}, setup, expected) == Outcome::same) halve(all, setup, expected, on_shown);
  }

 private:
  void halve(std::span<const Change> some, const Case& setup, const Frames& expected,
             const OnShown& on_shown) {
    const Outcome outcome = real_.play(some, setup, expected);
    if (outcome == Outcome::same) return;
    if (some.size() > 1) {
      halve(some.first(some.size() / 2), setup, expected, on_shown);
      halve(some.subspan(some.size() / 2), setup, expected, on_shown);
    } else if (on_shown(some[0], outcome)) {
      std::erase(left_, some[0]);
    }
  }

  ChangedGame& real_;
  std::vector<Change> left_;
};

class Screening {
 public:
  Screening(const Rom& rom, std::uint64_t frames) : rom_(rom), real_(rom), frames_(frames) {}

  // A change is hard by one blind search and costed by another, so that no luck is counted twice.
  void print_rows(const std::vector<Change>& changes, const std::string& folder) {
    const auto first = search(changes, blind_cases(1));
    std::vector<Change> unseen = changes;
    std::erase_if(unseen, [&](const Change& change) { return first.contains(change.name()); });
    auto shown = search(unseen, guided_cases());
    shown.insert(first.begin(), first.end());
    std::vector<Change> showing = changes;
    std::erase_if(showing, [&](const Change& change) {
      return !shown.contains(change.name()) || shown.at(change.name()).outcome == Outcome::broken;
    });
    const auto second = search(showing, blind_cases(2));
    for (const Change& change : showing) {
      const auto cost = [&](const Sightings& pass) {
        return pass.contains(change.name()) ? pass.at(change.name()).frames : frames_;
      };
      fmt::print("{}\t{}\t{}\n", change.name(), cost(first), cost(second));
      if (cost(first) > few_frames) write_case(change, shown.at(change.name()).setup, folder);
    }
  }

 private:
  static constexpr std::uint64_t few_frames = 3000;

  struct Sighting {
    std::uint64_t frames;  // that had been played by then
    Outcome outcome;
    Case setup;  // from rest
  };
  using Sightings = std::map<std::string, Sighting>;
  using Cases = std::function<Window()>;

  std::function<Cases()> blind_cases(std::uint64_t seed) const {
    return [this, seed]() -> Cases {
      return
          [this, random = Random(seed)]() mutable { return Window{generator_.invent(random, blind_length)}; };
    };
  }

  std::function<Cases()> guided_cases() const {
    return [this]() -> Cases {
      constexpr std::uint64_t seed = 3;
      const int cost = bare_cpu_emulator(rom_, {}).frame_cost;
      const auto scheduler = std::make_shared<Scheduler>(generator_, seed, cost, true, std::vector<Case>{});
      return [scheduler] { return scheduler->next(true); };
    };
  }

  Outcome play_alone(const Change& change, const Case& setup) {
    return real_.play({&change, 1}, setup, model_.play(setup, Detail::whole_state));
  }

  Sightings search(const std::vector<Change>& changes, const std::function<Cases()>& start) {
    Sightings sightings;
    for (const Change::Kind kind : Change::kinds) {
      GroupTest group(real_, changes, kind);
      const Cases next = start();
      for (std::uint64_t frames = 0; frames < frames_ && !group.left().empty();) {
        const Window window = next();
        frames += window.played.inputs.size();
        group.play(window.played, model_.play(window.played, Detail::whole_state),
                   [&](const Change& change, Outcome) {
                     Case from_rest = window.whole ? *window.whole : window.played;
                     from_rest.keep_frames(window.from + window.played.inputs.size());
                     const Outcome outcome = play_alone(change, from_rest);
                     if (outcome != Outcome::same)
                       sightings.emplace(change.name(), Sighting{frames, outcome, from_rest});
                     return outcome != Outcome::same;
                   });
      }
    }
    return sightings;
  }

  void write_case(const Change& change, const Case& setup, const std::string& folder) {
    const Predicate shows = [&](const Case& candidate) -> std::optional<std::size_t> {
      if (play_alone(change, candidate) != Outcome::different) return std::nullopt;
      return candidate.inputs.size();
    };
    int tries = 0;
    const Case small = minimize(setup, shows, [&] { return ++tries > 400; });
    write_trace(fmt::format("{}/{}.trace", folder, change.name()), as_trace(small));
  }

  Rom rom_;
  ChangedGame real_;
  std::uint64_t frames_;
  ModelSource model_{real_.game()};
  Generator generator_{real_.game(), {}};
};

// Recordings of real play are left out, since no rig can place them.
void print_survivors(const Rom& rom, const std::vector<Change>& changes, const std::string& corpus) {
  ChangedGame real(rom);
  for (const Change::Kind kind : Change::kinds) {
    GroupTest group(real, changes, kind);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
      if (entry.path().extension() != ".zst") continue;
      const Trace trace = read_trace(entry.path());
      if (trace.setup.fits_arena() && trace.setup.events.empty())
        group.play(trace.setup, trace.frames, [](const Change&, Outcome) { return true; });
    }
    for (const Change& change : group.left()) fmt::print("{}\n", change.name());
  }
}

void search_blind(const Rom& rom, std::uint64_t frames) {
  const Game& game = game_named(rom.game);
  const auto real = open_source("rom:" + rom.path, game);
  const Generator generator(game, options_for(game, {&real->info()}, Terrain::mixed));
  ModelSource model(game);
  Random random(1);
  std::size_t differences = 0;
  while (real->frames_played() < frames) {
    const Case setup = generator.invent(random, blind_length);
    differences +=
        compare(real->play(setup, Detail::whole_state), model.play(setup, Detail::whole_state), {}).first ? 1
                                                                                                          : 0;
  }
  fmt::print("{}\t{}\t{}\n", real->frames_played(), differences, real->info().name);
}

}  // namespace
}  // namespace hbx::bench

int main(int argc, char** argv) try {
  using namespace hbx::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const hbx::Rom rom = hbx::identify_rom(words.at(1), "");
  if (words[0] == "changes") {
    Screening(rom, std::stoull(words.at(3))).print_rows(read_changes(words.at(2)), words.at(4));
  } else if (words[0] == "survivors") {
    print_survivors(rom, read_changes(words.at(2)), words.at(3));
  } else {
    search_blind(rom, std::stoull(words.at(2)));
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
