// What the parts of the speed benchmark share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fuzz/generate/generator.hpp"

namespace hbx::bench {

// The command line's words, which name the parts to run and may name games.
using Words = std::vector<std::string>;

void time_models(const Words& words);
void time_fuzzing(const Words& words);
void time_recording(const Words& words);
void time_diff(const Words& words);
void time_commands(const Words& words);
void time_jobs(const Words& words);

// Gives the CPU time that the work took in this process and in every process that it waited for.
double cpu_seconds(const std::function<void()>& work);
// The same for a shell command, in which `hbx` is the one beside this program. A status above 1 is an Error.
double cpu_seconds(const std::string& command);

// A shared machine's speed drifts by more than the differences sought. So a ratio is of timings taken within
// a moment of each other, and the median of several such rounds is given.
double median_of(int rounds, const std::function<double()>& measure);
double median(std::vector<double> figures);

// Gives the games that the words name, or else all.
std::vector<const Game*> games_in(const Words& words);
// Gives the path of $HBX_ROMS/ID.*, or an empty one.
std::string rom_of(const Game& game);
// Gives random cases of 600 frames.
std::vector<Case> long_cases(const Game& game, Terrain terrain, std::size_t count);

}  // namespace hbx::bench
