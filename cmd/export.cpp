#include <fmt/format.h>

#include <utility>

#include "cmd/common.hpp"
#include "cmd/import_options.hpp"
#include "traces/format/reader.hpp"
#include "traces/movies/splice.hpp"
#include "traces/rigs/known_roms.hpp"
#include "traces/sources/recorder.hpp"
#include "traces/support/ask_child.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

// Takes a movie that has a record for each read of the pad, and none for lag frames. It plays them on the
// real game, and repeats each for as many video frames as it lasts.
std::vector<Controls> with_lag(const Movie& movie, const std::vector<Controls>& reads, const RealGame& real) {
  const auto play = [&] {
    silence_output();
    Playlist playlist(movie, real);
    playlist.records = reads;
    std::string starts_record;
    Recorder recorder(real, [](const Visit&) {});
    recorder.on_frame = [&, last = u32{0}](u32 record) mutable {
      starts_record += std::exchange(last, record) != record ? '1' : '0';
    };
    recorder.play(playlist, reads.size());
    return starts_record;
  };
  std::vector<Controls> frames;
  for (auto next = reads.begin(); const char starts : answer_of_child(play, real.emulator.name))
    frames.push_back(starts == '1' ? *next++ : Controls{.pads = frames.back().pads});
  return frames;
}

class Export final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "export",
        "Write a case's inputs as an emulator's movie",
        "  hbx export finding.zst -o finding.bk2\n"
        "  hbx export finding.zst --after run.fm2 -o better.fm2\n"
        "  hbx export case.csv --format tas --buttons A=J,B=X",
        {{"CASE", "", &case_, "A case, a trace, a script or another movie", true},
         {"--after", "MOVIE", &after_, "Write this movie up to the case's start, and then the case's inputs"},
         {"--on", "SOURCE", &on_, "For --after an .r08 or .r16m: the real game, which tells where it lags"},
         {"--format", "FORMAT", &format_, "fm2, bk2 or tas (as the output's name ends)"},
         {"-o,--output", "MOVIE", &output_, "Where to write (standard output)"}}}
        .with(script_options(script_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const std::string format = lower_case(format_.empty() ? output_.substr(output_.rfind('.') + 1) : format_);
    if (format != "fm2" && format != "bk2" && format != "tas")
      throw Error("name the output .fm2, .bk2 or .tas, or give one of these as --format");
    write_file(output_, after_.empty() ? inputs_alone(format) : after_movie(format));
    return exit_same;
  }

 private:
  std::string inputs_alone(std::string_view format) const {
    const Movie movie = read_movie(case_, script_.root);
    refuse_overwrite(output_, movie.files);
    const Script script = script_of(movie, script_, nullptr);
    const MovieLabel label = label_of(movie);
    std::string bytes = format == "fm2"   ? fm2_bytes(controls_of(script.inputs), label)
                        : format == "bk2" ? bk2_bytes(controls_of(script.inputs), label)
                                          : tas_bytes(script.inputs);
    mention(movie, script);
    return bytes;
  }

  std::string after_movie(std::string_view format) const {
    if (format == "tas") throw Error("--after writes an .fm2 or a .bk2");
    if (script_.given())
      throw Error("--after takes the whole finding: leave out --from, --to, --buttons and --drop-lag");
    refuse_overwrite(output_, {case_, after_, file_of_source(on_)});
    const Trace finding = read_trace(case_);
    const Continuation continuation = continuation_of(finding, case_);
    Movie movie = read_known_movie(after_);
    const std::string& game = finding.setup.game->id;
    if (!movie.game.empty() && movie.game != game)
      throw Error(fmt::format("{} is of {}, but {} is a movie of {}", case_, game, after_, movie.game));
    const std::string console = label_of({.game = game}).console;
    if (!movie.console.empty() && !console.empty() && movie.console != console)
      throw Error(
          fmt::format("{} is of {}, but {} is a movie for the {}", case_, game, after_, movie.console));
    // A movie with no header does not name its game or its ROM, so they are taken from the finding.
    movie.game = game;
    if (movie.rom_digest.empty()) movie.rom_digest = lower_case(finding.note("rom-sha1"));
    AddLag add_lag;
    if (!on_.empty() && movie.record == Movie::Record::pad_read) {
      const RealGame real = find_real_game(on_, *finding.setup.game, sources_);
      movie.emulator = real.emulator.name;
      add_lag = [&movie, real](const std::vector<Controls>& reads) { return with_lag(movie, reads, real); };
    }
    std::string bytes =
        spliced(movie, continuation, format == "fm2" ? Movie::Format::fm2 : Movie::Format::bk2,
                label_of(movie), add_lag);
    complain(fmt::format("kept {} of {}, and added {}", counted(continuation.after, "record"), after_,
                         with_commas(continuation.inputs.size())));
    return bytes;
  }

  std::string after_;
  std::string on_;
  SourceOptions sources_;
  std::string case_;
  std::string format_;
  std::string output_ = "-";
  ScriptOptions script_;
};

}  // namespace

std::unique_ptr<Command> commands::export_movie() { return std::make_unique<Export>(); }

}  // namespace hbx
