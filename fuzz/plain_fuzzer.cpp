// hbx-libfuzzer: a plain libFuzzer target, for ClusterFuzzLite and the like. It is set up by environment
// variables, and a difference is a crash. docs/fuzzing.md lists the variables.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "fuzz/campaign/difference_objective.hpp"
#include "fuzz/search/libfuzzer.hpp"
#include "fuzz/search/novelty.hpp"
#include "model/registry.hpp"
#include "traces/diff/options.hpp"
#include "traces/format/writer.hpp"
#include "traces/sources/open.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::string setting(const char* name, const char* otherwise = nullptr) {
  const char* value = std::getenv(name);
  if (value == nullptr && otherwise == nullptr) throw Error(fmt::format("set {}: see docs/fuzzing.md", name));
  if (value != nullptr && *value == 0) throw Error(fmt::format("{} is set, but empty", name));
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

  // Returns false for a case from a corpus that was made with other settings.
  bool test(const Case& setup) {
    if (!generator_.could_make(setup)) return false;
    const std::vector<u32>& scores = novelty_.explore(setup);
    if (std::ranges::any_of(scores, [](u32 score) { return score > 0; })) libfuzzer::keep_this_input();
    std::optional<Counterexample> found = check(setup.for_game(game_));
    if (found) found = executor_.reproduce(*found);
    if (!found) return true;
    const Counterexample small = executor_.minimize(*found);
    const CampaignOptions options{.subject = SourceRecord::of(setting("HBX_SUBJECT", ""), *subject_),
                                  .compare = executor_.options()};
    fmt::print(stderr,
               "hbx: {} differs on frame {} ({}). Save this minimised trace as FILE, and run: {}\n{}\n",
               small.first.channel, small.first.frame, small.cause, options.command_for("FILE", game_),
               trace_text(finding_trace(small, executor_)));
    std::abort();
  }

 private:
  // An emulator that crashed by chance gets through the case when it is started again.
  std::optional<Counterexample> check(const Case& setup) {
    try {
      return executor_.check(setup).counterexample;
    } catch (const Trouble& trouble) {
      fmt::print(stderr, "hbx: trouble, not a difference: {}\n", printable(trouble.what()));
      return executor_.check(setup).counterexample;
    }
  }

  const Game& game_ = game_named(setting("HBX_GAME"));
  std::unique_ptr<Source> subject_ = open_source(setting("HBX_SUBJECT", ""), game_);
  std::unique_ptr<Source> reference_ = open_source(setting("HBX_AGAINST"), game_);
  DiffExecutor executor_{game_, *subject_, *reference_, compare_settings()};
  Generator generator_{executor_.guide(),
                       options_for(game_, {&subject_->info(), &reference_->info()}, Terrain::mixed)};
  Novelty novelty_{executor_.guide(), 0};
};

[[noreturn]] void give_up(std::string_view message) {
  std::fprintf(stderr, "hbx: %s\n", printable_lines(message).c_str());
  std::_Exit(2);
}

bool replays_files = false;  // Whether libFuzzer was given single inputs to play, and not a corpus.
bool input_was_played = false;

}  // namespace
}  // namespace hbx

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
  hbx::input_was_played = false;
  hbx::libfuzzer::test_input(bytes, size);
  if (hbx::replays_files && !hbx::input_was_played)
    hbx::give_up("not judged: this file holds no case for this build and these variables");
  return 0;
} catch (const std::exception& error) {
  hbx::give_up(error.what());
}

int main(int argc, char** argv) try {
  hbx::Target target;
  std::vector<std::string> flags{argv[0], "-max_len=65536", "-len_control=0"};
  flags.insert(flags.end(), argv + 1, argv + argc);
  hbx::replays_files = std::any_of(argv + 1, argv + argc,
                                   [](const char* word) { return std::filesystem::is_regular_file(word); }) &&
                       std::ranges::none_of(flags, [](const std::string& flag) {
                         return flag.starts_with("-minimize_crash");
                       });
  hbx::libfuzzer::run(
      flags, [&](const hbx::Case& setup) { hbx::input_was_played = target.test(setup); },
      LLVMFuzzerTestOneInput);
} catch (const std::exception& error) {
  hbx::give_up(error.what());
}
