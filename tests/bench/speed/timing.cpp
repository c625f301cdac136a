#include "tests/bench/speed/timing.hpp"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "model/registry.hpp"
#include "traces/support/wording.hpp"

namespace hbx::bench {
namespace {

namespace fs = std::filesystem;

double cpu_clock() {
  double seconds = 0;
  for (const auto whose : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(whose, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

}  // namespace

double cpu_seconds(const std::function<void()>& work) {
  const double before = cpu_clock();
  work();
  return cpu_clock() - before;
}

double cpu_seconds(const std::string& command) {
  // A worker that outlives its parent for a moment becomes this process's child, so that its time is counted.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const std::string folder = fs::read_symlink("/proc/self/exe").parent_path();
  return cpu_seconds([&] {
    const int status =
        std::system(fmt::format("PATH={}:$PATH; {} >/dev/null 2>&1", shell_word(folder), command).c_str());
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) throw Error("failed: " + command);
    while (wait(nullptr) > 0) continue;
  });
}

double median(std::vector<double> figures) {
  std::ranges::sort(figures);
  return figures.at(figures.size() / 2);
}

double median_of(int rounds, const std::function<double()>& measure) {
  std::vector<double> figures(static_cast<std::size_t>(rounds));
  std::ranges::generate(figures, measure);
  return median(std::move(figures));
}

std::vector<const Game*> games_in(const Words& words) {
  const auto named = [&](const Game& game) { return std::ranges::count(words, game.id) > 0; };
  std::vector<const Game*> games;
  for (const Game& game : all_games()) {
    if (named(game) || std::ranges::none_of(all_games(), named)) games.push_back(&game);
  }
  return games;
}

std::string rom_of(const Game& game) {
  const char* roms = std::getenv("HBX_ROMS");
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(roms == nullptr ? "" : roms, missing)) {
    if (entry.path().stem() == game.id) return entry.path();
  }
  return "";
}

std::vector<Case> long_cases(const Game& game, Terrain terrain, std::size_t count) {
  constexpr std::size_t frames = 600;
  constexpr int most_tries = 100'000;  // In some games, few cases last that long.
  const Generator generator(game, {.terrain = terrain, .opposing = false, .objects = false});
  Random random(1);
  std::vector<Case> cases;
  for (int tries = 0; cases.size() < count; ++tries) {
    Case setup = generator.invent(random, frames);
    if (setup.inputs.size() == frames || tries > most_tries) cases.push_back(std::move(setup));
  }
  return cases;
}

}  // namespace hbx::bench

int main(int argc, char** argv) try {
  using namespace hbx::bench;
  const Words words(argv + 1, argv + argc);
  const std::pair<const char*, void (*)(const Words&)> parts[] = {
      {"models", time_models}, {"fuzz", time_fuzzing},      {"record", time_recording},
      {"diff", time_diff},     {"commands", time_commands}, {"jobs", time_jobs}};
  const auto named = [&](const auto& part) { return std::ranges::count(words, part.first) > 0; };
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const auto& part : parts) {
    if (named(part) || std::ranges::none_of(parts, named)) part.second(words);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
