#include "traces/sources/replay.hpp"

#include <fmt/format.h>

#include "cmd/common.hpp"
#include "cmd/import_options.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {
namespace {

class Replay final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "replay",
        "Play a case on a source, and write the trace",
        "  hbx replay case.csv -o model.zst\n"
        "  hbx replay case.csv --on rom:smb1.nes -o real.zst\n"
        "  hbx replay stage.csv --inputs run.fm2 --from 197 -o run.zst\n"
        "  hbx replay trace.zst --state | less -S         every state field, as text",
        {{"CASE", "", &case_, "A case, or a trace whose case is taken", true},
         {"--on", "SOURCE", &on_, "What plays it (its game's model)"},
         {"--inputs", "MOVIE", &inputs_, "Play this movie's or script's inputs in place of the case's"},
         {"--state", "", &state_, "Write every state field, not only the usual columns"},
         {"-o,--output", "TRACE", &output_, "Where to write; zstd if it ends in .zst (standard output)"}}}
        .with(script_options(script_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    refuse_movie(case_);
    refuse_overwrite(output_, {case_, file_of_source(on_)});
    if (inputs_.empty() && script_.given())
      throw Error("--from, --to, --buttons and --drop-lag need --inputs");
    const Trace original = inputs_.empty() ? read_case(case_) : with_movie(read_case(case_));
    const auto source = open_source(on_, *original.setup.game, sources_);
    const Replayed played =
        replay(original, *source, state_ ? Detail::whole_state : Detail::columns, output_);
    if (played.frames < original.setup.inputs.size()) {
      complain(fmt::format(
          "the trace stops after frame {} of {}: {}", played.frames, original.setup.inputs.size(),
          played.end.empty() ? "the player leaves the arena" : "the game ends the run (" + played.end + ")"));
    }
    return exit_same;
  }

 private:
  Trace with_movie(const Trace& stage) const {
    const Movie movie = read_known_movie(inputs_, script_.root);
    refuse_overwrite(output_, movie.files);
    const Script script = script_of(movie, script_, stage.setup.game);
    mention(movie, script);
    return with_script(stage, script);
  }

  std::string case_;
  std::string on_;
  std::string inputs_;
  ScriptOptions script_;
  bool state_ = false;
  std::string output_ = "-";
  SourceOptions sources_;
};

}  // namespace

std::unique_ptr<Command> commands::replay() { return std::make_unique<Replay>(); }

}  // namespace hbx
