// What must hold for every registered game.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "fuzz/generate/generator.hpp"
#include "model/registry.hpp"
#include "tests/support/shell.hpp"
#include "traces/diff/diff.hpp"
#include "traces/diff/witness.hpp"
#include "traces/format/search.hpp"
#include "traces/format/writer.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/machines/short_cuts.hpp"
#include "traces/report/text_report.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/sources/open.hpp"

namespace hbx::test {
namespace {

class EveryGame : public testing::TestWithParam<const Game*> {
 protected:
  std::vector<std::string> corpus() const {
    std::vector<std::string> paths = find_traces({source_path("corpora/" + game.id)}).paths;
    EXPECT_FALSE(paths.empty());
    return paths;
  }

  // Retail Celeste is known only from other people's logs, which are not in the project.
  bool has_recordings() const { return game.id != "celeste"; }

  static void expect_match(const std::string& path, Source& source) {
    const TraceDiff result = diff(path, *open_trace(Lines(path)), source);
    EXPECT_TRUE(result.match()) << text_report(result, {});
    EXPECT_TRUE(result.comparison.unpaired().empty()) << headline(result, {});
  }

  // One field in so many is given any figure in its range, and the stage may be strewn or cropped.
  Case odd_case(int fields) {
    Case setup = generator.invent(random, 40);
    for (const Field& field : game.fields) {
      if (!field.settable || !random.one_in(fields)) continue;
      const double anywhere =
          field.lowest + (field.highest / 1000 - field.lowest / 1000) * random.below(1000);
      const double small = std::clamp<double>(random.between(-300, 300), field.lowest, field.highest);
      setup.set(field.name, random.pick(std::array{field.lowest, field.highest, anywhere, small}));
    }
    for (int cell = random.one_in(3) ? 400 : 0; cell > 0; --cell) {
      const Tile symbol =
          game.arena.kinds.empty() || random.one_in(2) ? Stage::solid : random.pick(game.arena.kinds).symbol;
      setup.stage.set(random.below(setup.stage.columns()), random.below(setup.stage.rows()), symbol);
    }
    if (random.one_in(8))
      setup.stage = setup.stage.cropped({0, 0, random.between(1, 300), random.between(1, 60)});
    return setup;
  }

  const Game& game = *GetParam();
  ModelSource model{game};
  Generator generator{game, {}};
  Random random{1};
};

TEST_P(EveryGame, MatchesEveryColumnOfEveryRecording) {
  if (!has_recordings()) GTEST_SKIP() << game.id << " has no recordings";
  for (const std::string& path : corpus()) {
    EXPECT_EQ(provenance_of(open_trace(Lines(path))->head()), Provenance::recording) << path;
    expect_match(path, model);
  }
}

TEST_P(EveryGame, HasARecordedWitnessForEveryRule) {
  if (!has_recordings()) GTEST_SKIP() << game.id << " has no recordings";
  Witnesses witnesses;
  for (const std::string& path : corpus()) witnesses.add(*open_trace(Lines(path)));
  for (const RuleName& rule : game.rules) EXPECT_GT(witnesses.of(rule), 0U) << rule.name;
}

TEST_P(EveryGame, ItsRigGivesTheRecordingsAgain) {
  const RigInfo* rig = rig_of(game.id);
  if (rig == nullptr) GTEST_SKIP() << game.id << " has no rig";
  std::string rom;
  const char* roms = std::getenv("HBX_ROMS");
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(roms == nullptr ? "" : roms, missing)) {
    if (entry.path().stem() == game.id) rom = entry.path();
  }
  if (rom.empty()) GTEST_SKIP() << "$HBX_ROMS does not hold " << game.id << ".*";
  const auto real = open_source((rig->board.console == Console::arcade ? "mame:" : "rom:") + rom, game);
  const auto stand_in = real->fast();
  EXPECT_EQ(patches_for(identify_rom(rom, ""), rig->board.quick_start).size(), rig->board.quick_start.size());
  if (const std::optional<BareCpuHints>& hints = rig->board.bare_cpu) {
    EXPECT_EQ(bare_cpu(identify_rom(rom, "")).value().player_only.size(),
              hints->needless_calls.size() + hints->short_cuts.size());
  }
  for (const std::string& path : corpus()) {
    if (!read_trace(path).setup.fits_arena()) continue;  // No rig can place real play.
    const bool opposing = std::ranges::any_of(read_trace(path).setup.inputs, &Pad::opposing);
    if (real->info().passes_opposing || !opposing) expect_match(path, *real);
    if (stand_in) expect_match(path, *stand_in);
  }
}

TEST_P(EveryGame, NamesEachFieldAndEachRuleThatFiresOnce) {
  std::set<std::string> names;
  for (const Field& field : game.fields) EXPECT_TRUE(names.insert(field.name).second) << field.name;
  EXPECT_EQ(game.fields.at(0).name + game.fields.at(1).name, "xy");
  RuleSet named;
  names.clear();
  for (const RuleName& rule : game.rules) {
    EXPECT_TRUE(names.insert(rule.name).second && !named.has(rule.id) && rule.id < RuleSet::reserved_id)
        << rule.name;
    named.add(rule.id);
  }
  for (int n = 0; n < 200; ++n) {
    for (const RuleSet& fired : model.play(generator.invent(random, 300)).fired) {
      fired.without(named).for_each([](int id) { ADD_FAILURE() << "rule " << id << " has no name"; });
    }
  }
}

TEST_P(EveryGame, GoesOnAlikeFromAnyFrameThroughItsNamedState) {
  for (int n = 0; n < 200; ++n) {
    const Case setup = generator.invent(random, 300);
    const Frames whole = model.play(setup, Detail::whole_state);
    const std::size_t cut = random.index(whole.rows());
    Playback player(setup);
    for (std::size_t frame = 0; frame < cut; ++frame) player.step(setup.inputs[frame]);
    Case rest = player.here();
    rest.inputs.assign(setup.inputs.begin() + static_cast<std::ptrdiff_t>(cut), setup.inputs.end());
    const Frames resumed = model.play(parse_trace(trace_text(as_trace(rest))).setup, Detail::whole_state);
    ASSERT_EQ(resumed.rows() + cut, whole.rows());
    ASSERT_EQ(resumed.end, whole.end);
    for (std::size_t row = 1; row < resumed.rows(); ++row) {
      ASSERT_TRUE(std::ranges::equal(resumed.row(row), whole.row(cut + row))) << trace_text(as_trace(rest));
    }
  }
}

TEST_P(EveryGame, ReadsBackWhatItWrites) {
  for (int n = 0; n < 40; ++n) {
    const Trace written =
        record(model, generator.invent(random, 200), n % 2 == 0 ? Detail::columns : Detail::whole_state);
    const std::string text = trace_text(written);
    const Trace read = parse_trace(text);
    EXPECT_EQ(read.setup.stage, written.setup.stage);
    EXPECT_EQ(read.setup.inputs, written.setup.inputs);
    EXPECT_EQ(read.frames.rows(), written.frames.rows());
    EXPECT_FALSE(compare(read.frames, written.frames).first);
    EXPECT_EQ(trace_text(read), text);
  }
}

// Under the sanitizers this is what finds an overflow or a stray index.
TEST_P(EveryGame, SurvivesAnyStartOnAnyStage) {
  for (int n = 0; n < 1500; ++n) {
    Playback player(odd_case(n % 2 == 0 ? 2 : 8));
    for (int frame = 0; frame < 60; ++frame) {
      player.step(random.below(1 << Pad::letters.size()) & game.buttons.bits);
      ASSERT_FALSE(player.pose().name.empty());
    }
  }
}

TEST_P(EveryGame, PlaysInOneCallWhatItPlaysInSteps) {
  for (int n = 0; n < 600; ++n) {
    const Case setup = n % 2 == 0 ? generator.invent(random, 300) : odd_case(16);
    Playback stepped(setup);
    Playback played(setup);
    // Three times over, which takes many a player off the stage.
    for (int lap = 0; lap < 3 && stepped.end().empty(); ++lap) {
      std::size_t frames = 0;
      while (frames < setup.inputs.size() && stepped.end().empty()) stepped.step(setup.inputs[frames++]);
      ASSERT_EQ(played.play(setup.inputs), frames);
      ASSERT_EQ(played.end(), stepped.end());
      ASSERT_EQ(played.stage(), stepped.stage());
      for (const Field& field : game.fields) {
        ASSERT_EQ(std::bit_cast<std::uint64_t>(played.get(field)),
                  std::bit_cast<std::uint64_t>(stepped.get(field)))
            << field.name << " in\n"
            << trace_text(as_trace(setup));
      }
    }
  }
}

std::vector<const Game*> games() {
  std::vector<const Game*> list;
  for (const Game& game : all_games()) list.push_back(&game);
  return list;
}

INSTANTIATE_TEST_SUITE_P(Games, EveryGame, testing::ValuesIn(games()), [](const auto& test) {
  std::string name = test.param->id;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace hbx::test
