// Times the commands as a user runs them.
#include <fmt/format.h>

#include <chrono>
#include <filesystem>

#include "model/registry.hpp"
#include "tests/bench/speed/timing.hpp"
#include "traces/format/writer.hpp"
#include "traces/support/scratch_folder.hpp"
#include "traces/support/wording.hpp"

namespace hbx::bench {
namespace {

// Mario is walled in on a floor, so that the case can be as long as is wanted.
Case endless_case(std::size_t frames) {
  const Game& game = game_named("smb1");
  Case setup{&game, 0, Stage(game.arena.tile, game.arena.origin_x, game.arena.origin_y, 32, 13)};
  for (const Box& wall : {Box{0, 11, 32, 2}, Box{0, 0, 3, 13}, Box{29, 0, 3, 13}})
    setup.stage.fill(wall, Stage::solid);
  setup.set("x", 100);
  setup.set("y", game.arena.origin_y + 9 * game.arena.tile);
  const std::vector<Pad> script = long_cases(game, Terrain::never, 1).front().inputs;
  for (std::size_t frame = 0; frame < frames; ++frame) setup.inputs.push_back(script[frame % script.size()]);
  return setup;
}

// This makes an engine that goes wrong on frame $N of any case, so that the case has to stay long.
constexpr const char* late_fault = R"sh(cat >late-fault <<END
hbx serve smb1 | mawk -W interactive '/^[a-z]/ { row = 0 } /^[0-9]/ && row++ == $N { \$1 += 1 } 1'
END
chmod +x late-fault)sh";

// This makes a campaign of 1,000 frames for each worker.
constexpr const char* workers =
    "seq $((N / 1000)) | xargs -I@ sh -c 'hbx fuzz smb1 --against model:smb2j --frames 1000 --jobs 1 --seed "
    "@ "
    "--out worker-@; true'";

}  // namespace

void time_diff(const Words& /*words*/) {
  const ScratchFolder folder;
  for (const char* game : {"smb1", "sonic2", "mm3"})
    cpu_seconds(
        fmt::format("hbx record {} --count 1000 --seed 1 --terrain never -o {}", game, folder.path()));
  const double ratio = median_of(11, [&] {
    return cpu_seconds("hbx diff --jobs 1 " + folder.path()) / cpu_seconds("zstd -t -r " + folder.path());
  });
  fmt::print("diff of 3,000 traces: {:.2f} times zstd -t\n", ratio);
}

// In these commands, $N is the number of frames.
void time_commands(const Words& /*words*/) {
  struct Row {
    std::string command;
    std::size_t frames;  // and then ten times as many, or 0 if the command has no size
  };
  const std::string rom = rom_of(game_named("smb1"));
  std::vector<Row> rows{
      {"replay case.zst -o out.zst", 100'000},
      {"diff trace.zst", 100'000},
      {"diff trace.zst --subject 'exec:hbx serve smb1'", 100'000},
      {"diff trace.zst --subject model:smb2j --html out.html", 100'000},
      {"show trace.zst -o out.html", 100'000},
      {"export trace.zst -o out.fm2", 100'000},
      {"import movie.fm2 -o out.csv", 100'000},
      {"record smb1 --count $((N / 600)) --seed 1 -o out", 100'000},
      {"fuzz smb1 --against model:smb1 --frames $N --jobs 1 --seed 1 --out out", 100'000},
      {"fuzz smb1 --subject 'exec:hbx serve smb1' --against model:smb1 --frames $N --jobs "
       "1 --seed 1 --out out",
       20'000},
      {"minimize case.zst --against model:smb1 --subject exec:./late-fault -o out.zst", 500},
      {"fuzz smb1 --find clip --frames $N --jobs 1 --seed 1 --out out", 100'000},
      {"merge $(seq -f worker-%g $((N / 1000))) -o out", 10'000},
      {"report all", 10'000},
      {"games smb1", 0},
      {"measure smb1", 0},
      {"score smb1 --subject 'exec:hbx serve smb1'", 0}};
  if (!rom.empty()) {
    rows.push_back({"diff trace.zst --subject rom:$ROM", 5'000});
    rows.push_back({"diff trace.zst --subject cpu:$ROM", 5'000});
    rows.push_back({"record smb1 --on rom:$ROM --count $((N / 600)) --seed 1 -o out", 6'000});
    rows.push_back({"fuzz smb1 --against rom:$ROM --frames $N --jobs 1 --seed 1 --out out", 100'000});
    rows.push_back({"minimize case.zst --against rom:$ROM --subject model:smb2j -o out.zst", 500});
    rows.push_back({"rules smb1 real.zst", 10'000});
    rows.push_back({"score smb1 --subject rom:$ROM", 0});
  }
  fmt::print("| command | frames | CPU-seconds | for ten times as many |\n| --- | --- | --- | --- |\n");
  const ScratchFolder root;
  for (const Row& row : rows) {
    const auto seconds = [&](std::size_t frames) {
      const std::string folder = root / std::to_string(frames);
      const std::string there = fmt::format("cd {} && N={} ROM={} && ", folder, frames, shell_word(rom));
      if (std::filesystem::create_directory(folder)) {
        write_trace(folder + "/case.zst", as_trace(endless_case(frames)));
        cpu_seconds(there + "hbx replay case.zst -o trace.zst && hbx export case.zst -o movie.fm2");
      }
      if (row.command.starts_with("minimize")) cpu_seconds(there + late_fault);
      if (row.command.starts_with("merge")) {
        cpu_seconds(there + workers);
        cpu_seconds(there + "hbx merge worker-* -o all");
      }
      if (row.command.starts_with("rules"))
        cpu_seconds(there + "hbx replay case.zst --on rom:$ROM -o real.zst");
      cpu_seconds(there + "rm -rf out out.*");
      return cpu_seconds(there + "hbx " + row.command);
    };
    if (row.frames == 0) {
      fmt::print("| `{}` | | {:.3f} | |\n", row.command, seconds(1));
    } else {
      fmt::print("| `{}` | {} | {:.3f} | {:.3f} |\n", row.command, with_commas(row.frames),
                 seconds(row.frames), seconds(10 * row.frames));
    }
  }
}

// This part alone goes by the wall clock, so it needs an idle machine.
void time_jobs(const Words& /*words*/) {
  const auto seconds = [](int jobs) {
    const ScratchFolder folder;
    const auto start = std::chrono::steady_clock::now();
    cpu_seconds(fmt::format("hbx fuzz smb1 --against model:smb1 --frames 5M --seed 1 --jobs {} --out {}",
                            jobs, folder.path()));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  fmt::print("fuzz smb1 against its model: two jobs are {:.2f} times as fast\n",
             median_of(5, [&] { return seconds(1) / seconds(2); }));
}

}  // namespace hbx::bench
