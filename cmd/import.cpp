#include <fmt/format.h>

#include "cmd/common.hpp"
#include "cmd/import_options.hpp"
#include "model/registry.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/style.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/sources/replay.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

class Import final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "import",
        "Make a case of an emulator's input movie",
        "  hbx import run.fm2 -o run.csv\n"
        "  hbx import run.bk2 --stage stage.csv --from 841 --to 1400 -o case.csv\n"
        "  hbx import 1A.tas --buttons K=J,C=X -o case.csv",
        {{"FILE", "", &file_,
          "A movie: .fm2, .bk2, .tasproj, .mmo, .sol, .r08, .r16m, .gmv, .lsmv, .smv, .vbm or .tas", true},
         {"--stage", "CASE", &stage_, "Take the game, stage and start from this case (a level floor)"},
         {"--game", "GAME", &game_, "The game to make a case of (the movie's, if it is known)"},
         {"-o,--output", "CASE", &output_, "Where to write; zstd if it ends in .zst (standard output)"}}}
        .with(script_options(script_));
  }

  ExitStatus run() override {
    const Movie movie = read_known_movie(file_, script_.root);
    refuse_overwrite(output_, movie.files);
    refuse_overwrite(output_, {stage_});
    const Trace stage = stage_for(movie);
    const Game* game = stage.setup.game;
    const Script script = script_of(movie, script_, game);
    if (game == nullptr) {
      write_script(output_, script);
    } else {
      write_trace(output_, with_script(stage, script));
    }
    mention(movie, script);
    const std::string frames = counted(script.inputs.size(), "frame");
    if (game == nullptr) {
      complain("wrote a script of " + frames + " with no game or stage: --game or --stage makes it a case");
    } else {
      complain(fmt::format(
          "wrote a case of {} of {}{}", frames, game->id,
          stage_.empty() ? " on a stand-in stage, as a movie holds none: --stage gives one" : ""));
    }
    return exit_same;
  }

 private:
  // Gives the case that the movie's inputs go into. Its game is null if none is known.
  Trace stage_for(const Movie& movie) const {
    const Game* game = game_.empty() ? game_of(movie) : &game_named(game_);
    if (stage_.empty()) return game == nullptr ? Trace{} : Trace{plain_case(*game)};
    Trace stage = read_case(stage_);
    if (!game_.empty()) stage.setup = stage.setup.for_game(game_named(game_));
    return stage;
  }

  std::string file_;
  std::string stage_;
  std::string game_;
  std::string output_ = "-";
  ScriptOptions script_;
};

}  // namespace

std::unique_ptr<Command> commands::import_movie() { return std::make_unique<Import>(); }

}  // namespace hbx
