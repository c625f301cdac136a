// libFuzzer, taught what a case is. Its hooks are global, so a process has one set of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fuzz/generate/generator.hpp"

namespace hbx::libfuzzer {

// Makes libFuzzer's mutator and crossover work on packed cases of this generator. The seeds are proposed
// first.
void mutate_with(const Generator& generator, std::vector<Case> seeds = {});

// Tells libFuzzer to keep the input that is running. Its only feedback is this: models are not instrumented.
// It has room for about 32,000 such inputs.
void keep_this_input();

// Runs libFuzzer with this command line, giving `test` each case. It ends the process, so call it in a
// worker.
[[noreturn]] void run(std::vector<std::string> flags, std::function<void(const Case&)> test);

}  // namespace hbx::libfuzzer
