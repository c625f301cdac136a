#include "cmd/common.hpp"
#include "cmd/import_options.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

class Export final : public Command {
 public:
  Usage usage() override {
    return Usage{"export",
                 "Write a case's inputs as an emulator's movie",
                 "  hbx export finding.zst -o finding.bk2\n"
                 "  hbx export case.csv --format tas --buttons A=J,B=X",
                 {{"CASE", "", &case_, "A case, a trace, a script or another movie", true},
                  {"--format", "FORMAT", &format_, "fm2, bk2 or tas (as the output's name ends)"},
                  {"-o,--output", "MOVIE", &output_, "Where to write (standard output)"}}}
        .with(script_options(script_));
  }

  ExitStatus run() override {
    const std::string format = lower_case(format_.empty() ? output_.substr(output_.rfind('.') + 1) : format_);
    if (format != "fm2" && format != "bk2" && format != "tas")
      throw Error("name the output .fm2, .bk2 or .tas, or give one of these as --format");
    const Movie movie = read_movie(case_);
    refuse_overwrite(output_, movie.files);
    const Script script = script_of(movie, script_, nullptr);
    const MovieLabel label = label_of(movie);
    write_file(output_, format == "fm2"   ? fm2_bytes(script.inputs, label)
                        : format == "bk2" ? bk2_bytes(script.inputs, label)
                                          : tas_bytes(script.inputs));
    mention(movie, script);
    return exit_same;
  }

 private:
  std::string case_;
  std::string format_;
  std::string output_ = "-";
  ScriptOptions script_;
};

}  // namespace

std::unique_ptr<Command> commands::export_movie() { return std::make_unique<Export>(); }

}  // namespace hbx
