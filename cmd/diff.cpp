#include "traces/diff/diff.hpp"

#include <fmt/format.h>

#include <map>

#include "cmd/common.hpp"
#include "cmd/diff_files.hpp"
#include "cmd/import_options.hpp"
#include "model/registry.hpp"
#include "traces/diff/log_diff.hpp"
#include "traces/format/search.hpp"
#include "traces/report/json_report.hpp"
#include "traces/report/text_report.hpp"
#include "traces/support/in_order.hpp"

namespace hbx {
namespace {

struct Outcome {
  std::string path;
  std::string error{};
  bool match = false;
  std::size_t frames = 0;
  std::string line{};    // or the JSON
  std::string report{};  // of a mismatch
  DiffFiles::Part part{};
};

class Diff final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "diff",
        "Compare traces with a model, a game, an engine or another trace",
        "  hbx diff trace.zst                          against the model of its game\n"
        "  hbx diff corpora/ --json                    every trace below a folder\n"
        "  hbx diff trace.zst --subject exec:./engine --channels x,y --tolerance 0.01\n"
        "  hbx diff fceux.zst --with mesen.zst         two recordings",
        {{"PATH", "", &paths_, "Traces, or folders of them; - is standard input", true},
         {"--subject", "SOURCE", &subject_, "What plays each trace's case (its game's model)"},
         {"--with", "TRACE", &with_, "Compare with this recording instead; either side may be a bare log"},
         {"--json", "", &json_, "Print an object a line per trace"},
         jobs_option(jobs_)}}
        .with(outputs_.options())
        .with(compare_options(compare_))
        .with(log_options(log_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    if (!with_.empty() && !subject_.empty()) throw Error("give --subject or --with, not both");
    if (with_.empty() && log_.given()) throw Error("a bare log is compared with a trace: give --with TRACE");
    std::vector<std::string> problems;
    const std::vector<std::string> files = find_traces(paths_, problems);
    outputs_.check(files, {with_, file_of_source(subject_)});
    for (const std::string& problem : problems) {
      complain(problem);
      outputs_.add_trouble(problem.substr(0, problem.rfind(": ")), problem);
    }
    alone_ = files.size() == 1;
    all_games();  // built before any thread can fork a worker
    in_order(
        files.size(), job_count(jobs_),
        [&] {
          return [&, subjects = Subjects()](std::size_t n) mutable { return judge(files[n], subjects); };
        },
        [&](const Outcome& outcome) { print(outcome); });
    if (!json_ && files.size() > 1) {
      fmt::print("{}: {} ({}), {}{}\n", counted(files.size(), "trace"),
                 style_.good(fmt::format("{} match", matches_)), counted(frames_, "frame"),
                 mismatches_ == 0 ? "0 differ" : style_.bad(fmt::format("{} differ", mismatches_)),
                 errors_ == 0 ? "" : ", " + style_.bad(fmt::format("{} in trouble", errors_)));
    }
    outputs_.write();
    return errors_ > 0 || !problems.empty() ? exit_trouble : mismatches_ > 0 ? exit_different : exit_same;
  }

 private:
  using Subjects = std::map<const Game*, std::unique_ptr<Source>>;

  TraceDiff diff_of(const std::string& path, Subjects& subjects) const {
    if (!with_.empty()) return diff_files(path, Lines(path), Lines(with_), log_, compare_);
    const auto trace = open_trace(Lines(path));
    const Game& game = *trace->head().setup.game;
    std::unique_ptr<Source>& subject = subjects[&game];
    try {
      if (!subject) subject = open_source(subject_, game, sources_);
    } catch (const Error& error) {
      throw Error(path + ": " + error.what());
    }
    return diff(path, *trace, *subject, compare_);
  }

  Outcome judge(const std::string& path, Subjects& subjects) const {
    try {
      const TraceDiff result = diff_of(path, subjects);
      Outcome outcome{.path = path, .match = result.match(), .frames = result.frames};
      const bool noteworthy =
          alone_ || !outcome.match || !result.uncompared().empty() || !result.notes.empty();
      outcome.line = json_ ? json_report(result) : noteworthy ? headline(result, style_) + '\n' : "";
      if (!json_ && !outcome.match) outcome.report = text_report(result, style_) + (alone_ ? "" : "\n");
      outcome.part = outputs_.part_of(result);
      return outcome;
    } catch (const Error& error) {
      return {.path = path, .error = error.what()};
    }
  }

  void print(const Outcome& outcome) {
    constexpr std::size_t most_reports = 3;  // further mismatches get a line each
    if (!outcome.error.empty()) {
      ++errors_;
      complain(outcome.error);
      outputs_.add_trouble(outcome.path, outcome.error);
      if (json_) fmt::print("{}", json_error(outcome.path, outcome.error));
      return;
    }
    outputs_.add(outcome.part);
    ++(outcome.match ? matches_ : mismatches_);
    if (outcome.match) frames_ += outcome.frames;
    fmt::print("{}", outcome.report.empty() || mismatches_ > most_reports ? outcome.line : outcome.report);
  }

  std::vector<std::string> paths_;
  std::string subject_;
  std::string with_;
  bool json_ = false;
  int jobs_ = 0;
  CompareOptions compare_;
  LogOptions log_;
  SourceOptions sources_;
  DiffFiles outputs_;

  Style style_ = Style::of(stdout);
  bool alone_ = false;
  std::size_t matches_ = 0;
  std::size_t mismatches_ = 0;
  std::size_t errors_ = 0;
  std::size_t frames_ = 0;
};

}  // namespace

std::unique_ptr<Command> commands::diff() { return std::make_unique<Diff>(); }

}  // namespace hbx
