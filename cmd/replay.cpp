#include "traces/sources/replay.hpp"

#include <fmt/core.h>

#include "cmd/common.hpp"
#include "traces/system/output_file.hpp"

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
        "  hbx replay trace.zst --state | less -S         every state field, as text",
        {{"CASE", "", &case_, "A case, or a trace whose case is taken", true},
         {"--on", "SOURCE", &on_, "What plays it (its game's model)"},
         {"--state", "", &state_, "Write every state field, not only the usual columns"},
         {"-o,--output", "TRACE", &output_, "Where to write; zstd if it ends in .zst (standard output)"}}}
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    refuse_overwrite(output_, {case_, file_of_source(on_)});
    const Trace original = read_case(case_);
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
  std::string case_;
  std::string on_;
  bool state_ = false;
  std::string output_ = "-";
  SourceOptions sources_;
};

}  // namespace

std::unique_ptr<Command> commands::replay() { return std::make_unique<Replay>(); }

}  // namespace hbx
