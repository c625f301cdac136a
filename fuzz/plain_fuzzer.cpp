// hbx-libfuzzer: a plain libFuzzer target, for ClusterFuzzLite and the like. It is set up by environment
// variables, and a difference is a crash. docs/fuzzing.md lists the variables.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "fuzz/campaign/difference_objective.hpp"
#include "fuzz/search/libfuzzer.hpp"
#include "fuzz/search/novelty.hpp"
#include "model/registry.hpp"
#include "traces/diff/options.hpp"
#include "traces/format/writer.hpp"
#include "traces/sources/open.hpp"

namespace hbx {
namespace {

std::string setting(const char* name, const char* otherwise = nullptr) {
  const char* value = std::getenv(name);
  if (value == nullptr && otherwise == nullptr) throw Error(fmt::format("set {}: see docs/fuzzing.md", name));
  return value == nullptr ? otherwise : value;
}

CompareOptions compare_settings() {
  CompareOptions options;
  read_tolerances(setting("HBX_TOLERANCE", "0"), options);
  if (const std::string list = setting("HBX_CHANNELS", ""); !list.empty()) read_channels(list, options);
  return options;
}

class Target {
 public:
  Target() { libfuzzer::mutate_with(generator_); }

  void test(const Case& setup) {
    if (!generator_.could_make(setup)) return;  // from a corpus that was made with other settings
    const std::vector<u32>& scores = novelty_.explore(setup);
    if (std::ranges::any_of(scores, [](u32 score) { return score > 0; })) libfuzzer::keep_this_input();
    std::optional<Counterexample> found = executor_.check(setup.for_game(game_)).counterexample;
    if (found) found = executor_.reproduce(*found);
    if (!found) return;
    const Counterexample small = executor_.minimize(*found);
    fmt::print(stderr, "hbx: {} differs on frame {} ({}). 'hbx diff' reads this minimised trace:\n{}\n",
               small.first.channel, small.first.frame, small.cause,
               trace_text(finding_trace(small, executor_)));
    std::abort();
  }

 private:
  const Game& game_ = game_named(setting("HBX_GAME"));
  std::unique_ptr<Source> subject_ = open_source(setting("HBX_SUBJECT", ""), game_);
  std::unique_ptr<Source> reference_ = open_source(setting("HBX_AGAINST"), game_);
  DiffExecutor executor_{game_, *subject_, *reference_, compare_settings()};
  Generator generator_{executor_.guide(),
                       options_for(game_, {&subject_->info(), &reference_->info()}, Terrain::mixed)};
  Novelty novelty_{executor_.guide(), 0};
};

[[noreturn]] void give_up(const std::exception& error) {
  std::fprintf(stderr, "hbx: %s\n", error.what());
  std::_Exit(2);
}

}  // namespace
}  // namespace hbx

int main(int argc, char** argv) try {
  hbx::Target target;
  std::vector<std::string> flags{argv[0], "-max_len=65536", "-len_control=0"};
  flags.insert(flags.end(), argv + 1, argv + argc);
  hbx::libfuzzer::run(flags, [&](const hbx::Case& setup) {
    try {
      target.test(setup);
    } catch (const hbx::Trouble& trouble) {
      std::fprintf(stderr, "hbx: trouble, not a difference: %s\n", trouble.what());
    } catch (const hbx::Error& error) {
      hbx::give_up(error);
    }
  });
} catch (const std::exception& error) {
  hbx::give_up(error);
}
