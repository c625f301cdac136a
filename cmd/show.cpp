#include <fmt/format.h>

#include "cmd/common.hpp"
#include "cmd/import_options.hpp"
#include "traces/format/search.hpp"
#include "traces/report/drawing.hpp"
#include "traces/report/page.hpp"
#include "traces/report/svg.hpp"
#include "traces/report/terminal.hpp"
#include "traces/support/output_file.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

class Show final : public Command {
 public:
  Usage usage() override {
    return {
        "show",
        "Draw a trace's stage and path",
        "  hbx show trace.zst                             in the terminal\n"
        "  hbx show case.csv -o run.svg                   a case is played on its game's model\n"
        "  hbx show long.zst --from 50000 --frames 600 -o run.html",
        {{"TRACE", "", &path_, "A trace or a case; - is standard input", true},
         {"--from", "FRAME", &from_, "Begin at this frame (0)"},
         {"--frames", "N", &frames_, "Draw at most this many frames (10k)"},
         {"--beside", "TRACE", &beside_,
          "In an SVG of a finding, also draw the trace that its search started from"},
         {"--svg", "", &svg_, "Write SVG, whatever the output's name"},
         {"-o,--output", "FILE", &output_, "Where to write: .svg, .html, or else text (standard output)"}}};
  }

  ExitStatus run() override {
    if (from_ < 0) throw Error("--from is a frame, 0 or more");
    refuse_movie(path_);
    refuse_overwrite(output_, {path_, beside_});
    // With `-o *.zst`, the shell makes the first trace the output's name. It must not be overwritten.
    if (output_ != "-" && (may_hold_figures(output_) || movie_advice(output_)))
      throw Error(output_ + " exists, and is no picture: name another file after -o");
    write_file(output_,
               picture(read_illustration(path_, static_cast<std::size_t>(from_), count_of(frames_))));
    return exit_same;
  }

 private:
  // Gives the stretch of the --beside trace that a finding replaces. The finding's notes tell at which frame
  // it leaves that trace, and how long that trace takes to the same goal.
  DrawnRun old_way(const DrawnRun& drawn) const {
    const Trace finding = open_trace(Lines(path_))->head();
    const auto noted = [&](std::string_view key, std::size_t otherwise) {
      const int number = parse_integer(finding.note(key)).value_or(-1);
      return number < 0 ? otherwise : static_cast<std::size_t>(number);
    };
    const std::size_t frames = noted("own-way", drawn.last_frame());
    DrawnRun old =
        read_illustration(beside_, noted("from-frame", 0) + drawn.base, frames - std::min(frames, drawn.base))
            .drawn;
    if (old.game != drawn.game)
      throw Error(fmt::format("{} is of {}, not of {}", printable(beside_), old.game->id, drawn.game->id));
    return old;
  }

  std::string picture(const Illustration& illustration) const {
    const std::string name = lower_case(output_);
    const bool svg = svg_ || name.ends_with(".svg");
    if (!beside_.empty()) {
      if (!svg) throw Error("--beside draws in SVG: give -o FILE.svg");
      const DrawnRun old = old_way(illustration.drawn);
      return svg_picture(path_, illustration, &old);
    }
    if (svg) return svg_picture(path_, illustration);
    if (name.ends_with(".html")) {
      Page page;
      page.add({.name = path_, .summary = caption_of(illustration), .drawing = drawing_of(illustration)});
      return page.html("show");
    }
    Terminal terminal = Terminal::of(stdout);
    if (output_ != "-") terminal.style = {};
    return fmt::format("{}: {}\n{}", terminal.style.bold(printable(path_)), caption_of(illustration),
                       terminal_picture(illustration.drawn, terminal));
  }

  std::string path_;
  std::string beside_;
  int from_ = 0;
  std::string frames_ = "10k";
  bool svg_ = false;
  std::string output_ = "-";
};

}  // namespace

std::unique_ptr<Command> commands::show() { return std::make_unique<Show>(); }

}  // namespace hbx
