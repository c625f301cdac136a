// Times each game's model, and fuzzing and recording it beside the emulator's core by itself.
#include <fmt/format.h>

#include <ctime>
#include <filesystem>

#include "tests/bench/speed/timing.hpp"
#include "traces/format/reader.hpp"
#include "traces/machines/libretro_machine.hpp"
#include "traces/rigs/identify.hpp"
#include "traces/rigs/probe.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/child.hpp"
#include "traces/support/scratch_folder.hpp"
#include "traces/support/wording.hpp"

namespace hbx::bench {
namespace {

// Adds up the CPU time spent inside the emulator's own frames.
class Stopwatch final : public Machine {
 public:
  explicit Stopwatch(std::unique_ptr<Machine> machine) : machine_(std::move(machine)) {}
  u8 read(u32 address) override { return machine_->read(address); }
  void write(u32 address, u8 value) override { machine_->write(address, value); }
  void save() override { machine_->save(); }
  void restore() override { machine_->restore(); }
  void patch_rom(std::size_t offset, std::span<const u8> bytes) override {
    machine_->patch_rom(offset, bytes);
  }
  void step(Pad pad) override {
    ticks -= std::clock();
    machine_->step(pad);
    ticks += std::clock();
    ++frames;
  }

  std::clock_t ticks = 0;
  double frames = 0;

 private:
  std::unique_ptr<Machine> machine_;
};

// The fastest core for a game, in a worker.
class Core {
 public:
  Core(const Game& game, const EmulatorOptions& options)
      : worker_([&](const Link& parent) {
          silence_output();
          Stopwatch machine(libretro_emulator(identify_rom(rom_of(game), ""), options).start());
          const auto rig = rig_of(game.id)->make(machine, game);
          const std::vector<Case> cases = long_cases(game, Terrain::never, 5);
          rig->play(cases.front());
          while (parent.receive()) {
            machine.ticks = 0;
            machine.frames = 0;
            for (const Case& setup : cases) rig->play(setup);
            parent.send(std::to_string(machine.frames * CLOCKS_PER_SEC / static_cast<double>(machine.ticks)));
          }
        }) {}

  double frames_a_second() const {
    worker_.link().send("go");
    return std::stod(worker_.link().receive().value_or("it failed"));
  }

 private:
  Child worker_;
};

// The core is timed before and after the work, whose time it gives in its own frames.
double in_core_frames(const Game& game, const EmulatorOptions& options, const std::string& command) {
  const double before = Core(game, options).frames_a_second();
  const double seconds = cpu_seconds(command);
  return seconds * (before + Core(game, options).frames_a_second()) / 2;
}

std::string whole(double figure) { return with_commas(static_cast<std::uint64_t>(figure)); }

double frames_in(const std::string& folder) {
  double frames = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) frames += static_cast<double>(read_trace(entry.path()).setup.inputs.size());
  }
  return frames;
}

}  // namespace

void time_models(const Words& words) {
  fmt::print(
      "| game | the library's step, ns | with its columns read | on terrain |\n| --- | --- | --- | --- |\n");
  for (const Game* game : games_in(words)) {
    const auto nanoseconds = [&](Terrain terrain, const std::function<std::size_t(const Case&)>& play) {
      const std::vector<Case> cases = long_cases(*game, terrain, 200);
      return median_of(5, [&] {
        std::size_t frames = 0;
        const double seconds = cpu_seconds([&] {
          for (const Case& setup : cases) frames += play(setup);
        });
        return 1e9 * seconds / static_cast<double>(frames);
      });
    };
    ModelSource model(*game);
    const auto step = [](const Case& setup) { return Playback(setup).play(setup.inputs); };
    const auto read = [&](const Case& setup) { return model.play(setup).rows() - 1; };
    const bool has_terrain = is_platform_game(*game) && (game->arena.shapes || !game->arena.kinds.empty());
    fmt::print("| `{}` | {:.0f} | {:.0f} | {} |\n", game->id, nanoseconds(Terrain::never, step),
               nanoseconds(Terrain::never, read),
               has_terrain ? whole(nanoseconds(Terrain::always, read)) : "");
  }
}

// Each run checks as many frames as the core plays in about 40 seconds, and its start is counted.
void time_fuzzing(const Words& words) {
  fmt::print("| game | the core, frames a CPU-second | `hbx fuzz` | ratio |\n| --- | --- | --- | --- |\n");
  for (const Game* game : games_in(words)) {
    if (rom_of(*game).empty() || !rig_of(game->id)->board.bare_cpu) continue;
    const ScratchFolder folder;
    const double rate = Core(*game, {}).frames_a_second();
    const double frames = 40 * rate;
    const double ratio =
        frames /
        in_core_frames(*game, {},
                       fmt::format("hbx fuzz {} --against rom:{} --frames {:.0f} --seed 1 --jobs 1 --out {}",
                                   game->id, shell_word(rom_of(*game)), frames, folder / "out"));
    fmt::print("| `{}` | {} | {} | {:.1f}× |\n", game->id, whole(rate), whole(rate * ratio), ratio);
  }
}

void time_recording(const Words& words) {
  fmt::print(
      "| game | `record --level`, as a share of the core's speed | `diff` of those, ns a frame | of "
      "generated cases |\n"
      "| --- | --- | --- | --- |\n");
  for (const Game* game : games_in(words)) {
    if (rom_of(*game).empty() || rig_of(game->id)->real_play == nullptr) continue;
    const ScratchFolder folder;
    const double spent = in_core_frames(
        *game, {.for_movies = true},
        fmt::format("hbx record {} --on rom:{} --level {} --count 30 --frames 2000 --seed 1 -o {}", game->id,
                    shell_word(rom_of(*game)), shell_word(rig_of(game->id)->real_play->levels.front()),
                    folder / "real"));
    cpu_seconds(
        fmt::format("hbx record {} --count 30 --frames 2000 --seed 1 -o {}", game->id, folder / "generated"));
    const auto diff = [&](const std::string& path) {
      return 1e9 * median_of(5, [&] { return cpu_seconds("hbx diff --jobs 1 " + path); }) / frames_in(path);
    };
    fmt::print("| `{}` | {:.0f}% | {:.0f} | {:.0f} |\n", game->id, 100 * frames_in(folder / "real") / spent,
               diff(folder / "real"), diff(folder / "generated"));
  }
}

}  // namespace hbx::bench
