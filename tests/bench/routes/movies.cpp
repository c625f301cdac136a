#include "tests/bench/routes/movies.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include "fuzz/find/query.hpp"
#include "traces/format/reader.hpp"
#include "traces/support/program.hpp"
#include "traces/support/wording.hpp"

namespace hbx::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t stretch_frames = 160;
constexpr double least_move = 64;  // px

std::set<fs::path> files_in(const fs::path& folder) {
  std::error_code missing;
  return {fs::directory_iterator(folder, missing), {}};
}

fs::path folder_named_by(const char* variable) {
  const char* folder = std::getenv(variable);
  return folder == nullptr ? "" : folder;
}

void add_stretches(const Run& run, std::map<std::string, std::vector<Stretch>>& by_kind) {
  const Frames& frames = run.trace.frames;
  for (std::size_t first = 0; first + stretch_frames < frames.rows(); ++first) {
    const std::size_t last = first + stretch_frames;
    const auto within = [&](const Event& event) { return event.frame > first && event.frame <= last; };
    const double x = frames.figure(last, "x");
    const double y = frames.figure(last, "y");
    const double moved = x - frames.figure(first, "x");
    if (std::abs(moved) < least_move || std::ranges::any_of(run.trace.setup.events, within)) continue;
    const std::string kind = first == 0                                    ? "start"
                             : frames.figure(first, "y") - y >= least_move ? "climb"
                                                                           : "other";
    by_kind[kind].push_back({&run, kind, first, fmt::format("x{}={},y<={}", moved > 0 ? '>' : '<', x, y)});
    first = last - 1;
  }
}

}  // namespace

std::string Stretch::name() const {
  return fmt::format("{} {} frame {}", fs::path(run->movie).stem().string(), run->trace.note("level"), frame);
}

std::string hbx_command() {
  return shell_word((fs::read_symlink("/proc/self/exe").parent_path() / "hbx").string());
}

std::string run_hbx(const std::string& arguments) {
  Program program(fmt::format("{} {} 2>&1", hbx_command(), arguments));
  std::string printed;
  while (const std::optional<std::string> line = program.line(forever)) printed += *line + '\n';
  return printed;
}

std::vector<Run> record_movie(const std::string& game, const std::string& rom, const std::string& movie,
                              const std::string& options) {
  const ScratchFolder folder;
  const std::string printed = run_hbx(fmt::format("record {} --movie {} -o {} {}", game, shell_word(movie),
                                                  shell_word(folder.path()), options));
  std::vector<Run> runs;
  for (const fs::path& path : files_in(folder.path())) runs.push_back({rom, movie, read_trace(path)});
  if (runs.empty()) fmt::print("{}", printed);
  return runs;
}

std::vector<Run> record_movies(const std::string& game, const std::string& options) {
  std::vector<Run> runs;
  for (const fs::path& rom : files_in(folder_named_by("HBX_ROMS"))) {
    if (rom.stem() != game) continue;
    for (const fs::path& movie : files_in(folder_named_by("HBX_MOVIES") / game)) {
      std::ranges::move(
          record_movie(game, rom, movie, fmt::format("--on rom:{} {}", shell_word(rom.string()), options)),
          std::back_inserter(runs));
    }
  }
  return runs;
}

std::vector<Stretch> stretches_of(const std::vector<Run>& runs, std::size_t count) {
  std::map<std::string, std::vector<Stretch>> by_kind;
  for (const Run& run : runs) add_stretches(run, by_kind);
  std::vector<Stretch> chosen;
  const auto take = [&](const std::vector<Stretch>& all, std::size_t wanted) {
    wanted = std::min(wanted, all.size());
    for (std::size_t n = 0; n < wanted; ++n) chosen.push_back(all[(2 * n + 1) * all.size() / (2 * wanted)]);
  };
  take(by_kind["start"], count / 4);
  take(by_kind["climb"], (count + 1) / 3);
  take(by_kind["other"], count - chosen.size());
  return chosen;
}

std::vector<Clip> clips_in(const Trace& trace) {
  std::vector<Clip> clips;
  Playback model(trace.setup);
  Sweep sweep(*trace.setup.game, Query::short_way);
  for (std::size_t row = 0, last_free = 0; row < trace.frames.rows(); ++row) {
    if (row > 0) model.step(trace.setup, row);
    sweep.follow(model.stage(), model.pose(), trace.frames.figure(row, "x"), trace.frames.figure(row, "y"));
    if (sweep.clipped()) clips.push_back({last_free, sweep.centre().x});
    if (sweep.buried_frames() + sweep.buried_points() == 0) last_free = row;
  }
  return clips;
}

}  // namespace hbx::bench
