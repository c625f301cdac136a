#include <fmt/format.h>

#include "cmd/common.hpp"
#include "fuzz/campaign/difference_objective.hpp"
#include "fuzz/campaign/isolate.hpp"
#include "traces/format/reader.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/scene.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::string extent(const Case& setup) {
  return fmt::format("{} on {} x {} tiles", counted(setup.inputs.size(), "frame"), setup.stage.columns(),
                     setup.stage.rows());
}

class Minimize final : public Command {
 public:
  Usage usage() override {
    return Usage{"minimize",
                 "Shrink a case while two sources still differ on it",
                 "  hbx minimize long.zst --against model:sonic2 -o short.zst\n"
                 "  hbx minimize run.zst --against rom:smb1.nes -o short.zst\n"
                 "  hbx minimize run.zst --subject exec:./engine --against model:smb1 -o short.zst",
                 {{"TRACE", "", &input_, "A trace or a case", true},
                  {"--against", "SOURCE", &against_, "The reference, whose trace is written", true},
                  {"--subject", "SOURCE", &subject_, "What is tested (the game's model)"},
                  {"-o,--output", "TRACE", &output_, "Where to write the small trace"}}}
        .with(compare_options(compare_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    refuse_overwrite(output_, {input_, file_of_source(against_), file_of_source(subject_)});
    const Trace original = read_trace(input_);
    const Case& setup = original.setup;
    const auto subject = open_source(subject_, *setup.game, sources_);
    const auto reference = open_source(against_, *setup.game, sources_);
    DiffExecutor executor(*setup.game, *subject, *reference, compare_);
    std::FILE* words = output_ == "-" ? stderr : stdout;
    const std::optional<Counterexample> found = isolate_difference(original, executor);
    if (!found) {
      fmt::print(words, "{} and {} agree on {}: there is nothing to minimise, and nothing was written\n",
                 subject->info().name, reference->info().name, printable(input_));
      return exit_same;
    }
    const Counterexample small = executor.shed_rules(executor.minimize(*found));
    const CampaignOptions options{SourceRecord::of(subject_, *subject),
                                  SourceRecord::of(against_, *reference), "", compare_, sources_};
    Trace trace = finding_trace(small, executor);
    options.add_to(trace.notes);
    if (!output_.empty()) write_trace(output_, trace);
    const Difference& first = small.first;
    const Field* field = setup.game->field(first.channel);
    fmt::print(words, "{}, from {}\n\n{}\n", extent(small.setup()), extent(setup),
               case_picture(small.setup()));
    fmt::print(words, "Frame {} differs in {} (cause: {}): {} gives {}, {} gives {}\n", first.frame,
               first.channel, small.cause, reference->info().name, first.expected_text(field),
               subject->info().name, first.actual_text(field));
    if (!output_.empty() && output_ != "-")
      fmt::print(stderr, "Next: {}\n", options.command_for(output_, *setup.game));
    return exit_different;
  }

 private:
  std::string input_;
  std::string against_;
  std::string subject_;
  std::string output_;
  CompareOptions compare_;
  SourceOptions sources_;
};

}  // namespace

std::unique_ptr<Command> commands::minimize() { return std::make_unique<Minimize>(); }

}  // namespace hbx
