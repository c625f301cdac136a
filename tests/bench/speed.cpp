// Speed, as ratios within one run. The parts that need a real game look in $HBX_ROMS for ID.*.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <functional>

#include "fuzz/campaign/executor.hpp"
#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/run_log.hpp"
#include "model/registry.hpp"
#include "traces/format/writer.hpp"
#include "traces/machines/libretro_machine.hpp"
#include "traces/machines/mame_machine.hpp"
#include "traces/report/style.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/sources/open.hpp"
#include "traces/support/child.hpp"
#include "traces/support/scratch_folder.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// A shared machine's speed drifts by more than the differences sought. So a ratio is of timings that are
// taken within a moment of each other, and the median of this many such rounds is given.
constexpr std::size_t rounds = 31;

double seconds(const std::function<void()>& work) {
  const auto start = Clock::now();
  work();
  return Seconds(Clock::now() - start).count();
}

void shell(const std::string& command) {
  if (std::system((command + " >/dev/null 2>&1").c_str()) != 0) throw Error("failed: " + command);
}

std::string hbx_path() {
  return shell_word((fs::read_symlink("/proc/self/exe").parent_path() / "hbx").string());
}

std::string rom_of(std::string_view game) {
  const char* roms = std::getenv("HBX_ROMS");
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(roms == nullptr ? "" : roms, missing)) {
    if (entry.path().stem() == game) return entry.path();
  }
  return "";
}

std::vector<Case> long_cases(const Game& game, Terrain terrain, std::size_t count) {
  const Generator generator(game, {terrain, false, false});
  Random random(1);
  std::vector<Case> cases;
  for (int tries = 0; cases.size() < count; ++tries) {
    Case setup = generator.invent(random, 600);
    if (setup.inputs.size() == 600 || tries > 100'000) cases.push_back(std::move(setup));
  }
  return cases;
}

double median(std::vector<double> figures) {
  std::ranges::sort(figures);
  return figures.at(figures.size() / 2);
}

// Seconds a frame, as `diff` and `fuzz` play a model: with its rules noted and its columns read.
double model_time(const std::vector<Case>& cases) {
  ModelSource model(*cases.at(0).game);
  const double spent = seconds([&] {
    for (const Case& setup : cases) model.play(setup);
  });
  return spent / static_cast<double>(model.frames_played());
}

// Adds up the time spent inside the emulator's own frames.
class Stopwatch final : public Machine {
 public:
  explicit Stopwatch(std::unique_ptr<Machine> machine) : machine_(std::move(machine)) {}
  u8 read(u32 address) override { return machine_->read(address); }
  void write(u32 address, u8 value) override { machine_->write(address, value); }
  void fill(u32 address, u32 count, u8 value) override { machine_->fill(address, count, value); }
  void save() override { machine_->save(); }
  void restore() override { machine_->restore(); }
  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    machine_->patch_rom(offset, bytes);
  }
  void step(Pad pad) override {
    spent += seconds([&] { machine_->step(pad); });
    ++frames;
  }

  double spent = 0;
  double frames = 0;

 private:
  std::unique_ptr<Machine> machine_;
};

// The real game twice: as a source, and in a worker that times the emulator alone. Both give seconds a frame.
class RealGame {
 public:
  RealGame(const Game& game, const std::string& path)
      : rom_(identify_rom(path, "")),
        cases_(long_cases(game, Terrain::never, 8)),
        bare_([this](const Link& parent) { time_cases(parent); }),
        source_(open_source((mame() ? "mame:" : "rom:") + path, game)) {
    bare_time(0);
    rigged_time(0);
  }

  double bare_time(std::size_t round) const {
    bare_.link().send(std::to_string(round));
    return std::stod(bare_.link().receive().value_or("it failed"));
  }

  double rigged_time(std::size_t round) {
    const Case& setup = cases_[round % cases_.size()];
    return seconds([&] { source_->play(setup, Detail::whole_state); }) /
           static_cast<double>(setup.inputs.size());
  }

 private:
  bool mame() const { return rom_.board->console == Console::arcade; }

  void time_cases(const Link& parent) const {
    silence_output();
    Stopwatch machine((mame() ? mame_emulator : libretro_emulator)(rom_, {}).start());
    const auto rig = rig_of(rom_.game)->make(machine, *cases_[0].game);
    while (const auto round = parent.receive()) {
      machine.spent = machine.frames = 0;
      rig->play(cases_[std::stoul(*round) % cases_.size()]);
      parent.send(fmt::format("{}", machine.spent / machine.frames));
    }
  }

  Rom rom_;
  std::vector<Case> cases_;
  Child bare_;
  std::unique_ptr<Source> source_;
};

void model_row(const Game& game) {
  const bool terrain = game.arena.invent == nullptr && (game.arena.shapes || !game.arena.kinds.empty());
  const std::vector<Case> plain = long_cases(game, Terrain::never, 500);
  const std::vector<Case> special = long_cases(game, Terrain::always, terrain ? 500 : 0);
  std::optional<RealGame> real;
  if (const std::string path = rom_of(game.id); !path.empty()) real.emplace(game, path);
  std::array<std::vector<double>, 5> columns;
  for (std::size_t round = 0; round < rounds; ++round) {
    if (terrain) columns[1].push_back(1e9 * model_time(special));
    const double model = model_time(plain);
    columns[0].push_back(1e9 * model);
    if (!real) continue;
    const double bare = real->bare_time(round);
    columns[2].push_back(1 / bare);
    columns[3].push_back(bare / model);
    columns[4].push_back(100 * bare / real->rigged_time(round));
  }
  fmt::print("| {} |", game.id);
  for (const std::vector<double>& column : columns)
    fmt::print(" {} |", column.empty() ? "" : with_commas(static_cast<std::uint64_t>(median(column))));
  fmt::print("\n");
  std::fflush(stdout);
}

// The benchmark's arguments may name games.
void models(const std::vector<std::string>& words) {
  fmt::print(
      "| game | model, ns a frame | on terrain | emulator, frames/s | model / emulator "
      "| rig / emulator, % |\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  const auto named = [&](const Game& game) { return std::ranges::count(words, game.id) > 0; };
  for (const Game& game : all_games()) {
    if (named(game) || std::ranges::none_of(all_games(), named)) model_row(game);
  }
}

void diff() {
  const ScratchFolder folder;
  for (const char* game : {"smb1", "sonic2", "mm3"}) {
    shell(fmt::format("{} record {} --count 1000 --seed 1 --terrain never -o {}", hbx_path(), game,
                      folder / "many"));
  }
  const auto diff_time = [&](const std::string& name, int jobs) {
    return seconds([&] { shell(fmt::format("{} diff --jobs {} {}", hbx_path(), jobs, folder / name)); });
  };
  std::vector<double> to_unpacking;
  std::vector<double> to_two_jobs;
  for (std::size_t round = 0; round < rounds; ++round) {
    const double unpacking = seconds([&] { shell("zstd -t -r " + folder / "many"); });
    const double one_job = diff_time("many", 1);
    to_unpacking.push_back(one_job / unpacking);
    to_two_jobs.push_back(one_job / diff_time("many", 2));
  }
  fmt::print("diff of 3,000 traces: {:.2f} times zstd -t; two jobs are {:.2f} times as fast\n",
             median(to_unpacking), median(to_two_jobs));
  Case setup = long_cases(game_named("smb1"), Terrain::never, 1)[0];
  setup.stage.fill({0, 0, 2, 13}, Stage::solid);
  for (const std::size_t frames : {100'000U, 1'000'000U, 10'000'000U}) {
    while (setup.inputs.size() < frames) setup.inputs.push_back(setup.inputs[setup.inputs.size() - 600]);
    write_trace(folder / "case.zst", as_trace(setup));
    shell(fmt::format("{} replay {} -o {}", hbx_path(), folder / "case.zst", folder / "long.zst"));
    fmt::print("diff of {} frames: {:.0f} ns a frame\n", with_commas(frames),
               1e9 * diff_time("long.zst", 1) / static_cast<double>(frames));
  }
}

struct Throughput {
  double frames_a_second = 0;
  double reference_busy = 0;  // as a share of the time
};

Throughput fuzz_smb1(const std::string& reference, const char* time, int jobs) {
  const ScratchFolder folder;
  shell(fmt::format("{} fuzz smb1 --against {} --time {} --seed 1 --jobs {} --out {}", hbx_path(),
                    shell_word(reference), time, jobs, folder.path()));
  Throughput total;
  for (const std::string& file : Folder(folder.path()).files(Folder::runs)) {
    const RunLog log = RunLog::read(file);
    total.frames_a_second += static_cast<double>(log.tally.frames) / log.seconds;
    total.reference_busy += log.reference_seconds / log.seconds / jobs;
  }
  return total;
}

// Fewer rounds of longer runs, so that starting the workers counts for little.
void jobs() {
  std::vector<double> gains(11);
  for (double& gain : gains) {
    const double one_job = fuzz_smb1("model:smb1", "5s", 1).frames_a_second;
    gain = fuzz_smb1("model:smb1", "5s", 2).frames_a_second / one_job;
  }
  fmt::print("fuzz smb1 against its model: two jobs are {:.2f} times as fast\n", median(gains));
}

// Long runs, because a campaign's first seconds go to the scout.
void real_jobs() {
  if (rom_of("smb1").empty()) return fmt::print("real-jobs: skipped, $HBX_ROMS has no smb1\n");
  const Throughput one = fuzz_smb1("rom:" + rom_of("smb1"), "150s", 1);
  const Throughput two = fuzz_smb1("rom:" + rom_of("smb1"), "150s", 2);
  fmt::print(
      "fuzz smb1 against the real game: two jobs are {:.2f} times as fast; busy {:.0f}% and {:.0f}% of the "
      "time\n",
      two.frames_a_second / one.frames_a_second, 100 * one.reference_busy, 100 * two.reference_busy);
}

// The model of smb1 with a fault: on a frame that fires the rule, x slips by a sixteenth of a pixel.
class Slipping final : public Model {
 public:
  Slipping(const Game& game, int rule) : game_(game), rule_(rule) {}
  std::size_t state_size() const override { return sizeof(AnyState); }
  void rest(AnyState& state, int player, const Stage& stage) const override {
    game_.model->rest(state, player, stage);
  }
  std::size_t pose(const AnyState& state, int player) const override {
    return game_.model->pose(state, player);
  }
  void step(AnyState& state, Tick& tick) const override {
    game_.model->step(state, tick);
    if (tick.fired.has(rule_)) game_.fields[0].set(state, game_.fields[0].get(state) + 1.0 / 16);
  }

 private:
  const Game& game_;
  int rule_;
};

void minimize() {
  const Game& game = game_named("smb1");
  if (rom_of("smb1").empty()) return fmt::print("minimize: skipped, $HBX_ROMS has no smb1\n");
  const auto real = open_source("rom:" + rom_of("smb1"), game);
  const std::vector<Case> cases = long_cases(game, Terrain::mixed, 2000);
  std::vector<std::uint64_t> costs;
  for (const RuleName& rule : game.rules) {
    Game faulty = game;
    faulty.model = std::make_shared<Slipping>(game, rule.id);
    ModelSource subject(faulty);
    // A failure that first shows in the last hundred of 600 frames.
    const auto late = std::ranges::find_if(cases, [&](const Case& setup) {
      const std::vector<RuleSet> fired = subject.play(setup).fired;
      const auto first =
          std::ranges::find_if(fired, [&](const RuleSet& rules) { return rules.has(rule.id); });
      return first != fired.end() && first - fired.begin() > 500;
    });
    if (late == cases.end()) continue;
    DiffExecutor executor(game, subject, *real);
    const std::uint64_t before = real->frames_played();
    if (const auto found = executor.confirm(*late)) executor.minimize(*found);
    costs.push_back(real->frames_played() - before);
  }
  std::ranges::sort(costs);
  fmt::print("minimize, {} failures of 600 frames: a median of {} emulator frames, at most {}\n",
             costs.size(), with_commas(costs.at(costs.size() / 2)), with_commas(costs.back()));
}

}  // namespace
}  // namespace hbx

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto wanted = [&](const char* part) { return words.empty() || std::ranges::count(words, part) > 0; };
  if (wanted("models")) hbx::models(words);
  if (wanted("diff")) hbx::diff();
  if (wanted("jobs")) hbx::jobs();
  if (wanted("real-jobs")) hbx::real_jobs();
  if (wanted("minimize")) hbx::minimize();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
