// libFuzzer, taught what a case is. Its hooks are global, so a process has one set of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fuzz/generate/generator.hpp"

namespace hbx::libfuzzer {

constexpr std::size_t longest_case = 1400;  // frames

// Makes libFuzzer's mutator and crossover work on packed cases of this generator. The seeds are proposed
// first.
void mutate_with(const Generator& generator, const std::vector<Case>& seeds = {});

// Has the mutator give this case soon. Such cases take three runs in four while there are any.
void propose(Case setup);

// Tells libFuzzer to keep the input that is running. Its only feedback is this: models are not instrumented.
// It has room for about 32,000 such inputs. Their mutations dwell on the last of the first `frames`.
void keep_this_input(std::size_t frames = 0);

// An entry point of one's own must pass its bytes to test_input, which says whether they held a case.
using EntryPoint = int (*)(const u8* bytes, std::size_t size);
bool test_input(const u8* bytes, std::size_t size);

// Runs libFuzzer with this command line, giving `test` each case. It ends the process, so call it in a
// worker.
[[noreturn]] void run(std::vector<std::string> flags, std::function<void(const Case&)> test,
                      EntryPoint entry = nullptr);

}  // namespace hbx::libfuzzer
