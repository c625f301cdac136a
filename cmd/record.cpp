#include <fmt/format.h>

#include <filesystem>

#include "cmd/common.hpp"
#include "fuzz/search/witnesses.hpp"
#include "model/registry.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/style.hpp"
#include "traces/sources/replay.hpp"

namespace hbx {
namespace {

class Record final : public Command {
 public:
  Usage usage() override {
    return Usage{"record",
                 "Play random cases on a source, and write their traces",
                 "  hbx record smb1 --on rom:smb1.nes --count 100 -o recordings\n"
                 "  hbx record smb1 --on rom:smb1.nes --witnesses -o witnesses",
                 {{"GAME", "", &game_, "The game whose cases are generated", true},
                  {"--on", "SOURCE", &on_, "What plays them (the game's model)"},
                  {"--count", "N", &count_, "How many traces (10)"},
                  {"--frames", "N", &frames_, "The most frames in each (600)"},
                  {"--seed", "N", &seed_, "The same seed gives the same cases (random)"},
                  {"--witnesses", "", &witnesses_,
                   "Instead, a short case for each named rule, with every state field"},
                  {"-o,--output", "DIR", &output_, "The folder; files that are there already are kept", true},
                  terrain_option(terrain_)}}
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const Game& game = game_named(game_);
    const std::uint64_t count = count_of(count_);
    const std::uint64_t frames = count_of(frames_);
    if (frames > 10'000'000) throw Error("--frames is at most 10M");
    const std::uint64_t seed = seed_of(seed_);
    const auto source = open_source(on_, game, sources_);
    const Generator generator(game, options_for(game, {&source->info()}, terrain_of(terrain_)));
    std::filesystem::create_directories(output_);
    if (witnesses_) {
      record_witnesses(generator, *source, seed);
    } else {
      Random random(seed);
      for (std::uint64_t n = 0, number = 1; n < count; ++n) {
        while (std::filesystem::exists(path_of(fmt::format("{:03}", number)))) ++number;
        write(*source, lasting_case(generator, random, frames), Detail::columns,
              path_of(fmt::format("{:03}", number)));
      }
    }
    fmt::print("Recorded {} ({}) of {} in {}, seed {}\n", counted(written_, "trace"),
               counted(frames_written_, "frame"), source->info().name, output_, seed);
    return troubles_ > 0 ? exit_trouble : exit_same;
  }

 private:
  std::string path_of(const std::string& name) const {
    return std::filesystem::path(output_) / (name + ".zst");
  }

  // The longest of a few, because many random scripts soon leave the stage.
  static Case lasting_case(const Generator& generator, Random& random, std::size_t frames) {
    Case longest;
    for (int tries = 0; tries < 8 && longest.inputs.size() < frames; ++tries) {
      Case setup = generator.invent(random, frames);
      if (setup.inputs.size() > longest.inputs.size()) longest = std::move(setup);
    }
    return longest;
  }

  void record_witnesses(const Generator& generator, Source& source, std::uint64_t seed) {
    const auto cases = find_witnesses(generator, seed);
    for (const RuleName& rule : generator.game().rules) {
      if (std::filesystem::exists(path_of(rule.name))) continue;
      if (const auto found = cases.find(rule.name); found != cases.end()) {
        write(source, found->second, Detail::whole_state, path_of(rule.name));
      } else {
        complain("no case was found that fires " + rule.name);
      }
    }
  }

  void write(Source& source, const Case& setup, Detail detail, const std::string& path) {
    try {
      Trace trace = record(source, setup, detail);
      trim_to_arena(trace);
      write_trace(path, trace);
      ++written_;
      frames_written_ += trace.frames.rows() - 1;
    } catch (const Trouble& trouble) {
      const std::string kept = fmt::format("{}.{}.case", path.substr(0, path.size() - 4), ++troubles_);
      write_trace(kept, as_trace(setup, {{"trouble", trouble.what()}}));
      complain(fmt::format("{}; the case is kept as {}", trouble.what(), kept));
    }
  }

  std::string game_;
  std::string on_;
  std::string count_ = "10";
  std::string frames_ = "600";
  std::string seed_;
  bool witnesses_ = false;
  std::string output_;
  std::string terrain_;
  SourceOptions sources_;
  std::size_t written_ = 0;
  std::size_t frames_written_ = 0;
  std::size_t troubles_ = 0;
};

}  // namespace

std::unique_ptr<Command> commands::record() { return std::make_unique<Record>(); }

}  // namespace hbx
