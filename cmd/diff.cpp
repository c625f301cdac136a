#include "traces/diff/diff.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "cmd/common.hpp"
#include "cmd/diff_files.hpp"
#include "cmd/import_options.hpp"
#include "model/registry.hpp"
#include "traces/diff/log_diff.hpp"
#include "traces/format/search.hpp"
#include "traces/report/baseline.hpp"
#include "traces/report/text_report.hpp"
#include "traces/sources/replay.hpp"
#include "traces/support/in_order.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

struct Outcome {
  std::string path;
  std::optional<Comparison> comparison{};  // There is none for a trace that is skipped or in trouble.
  std::size_t frames = 0;
  bool skipped = false;
  std::string line{};    // This is the headline, or the reason that there is no comparison.
  std::string report{};  // Only a mismatch has one.
  std::string json{};
  DiffFiles::Part part{};
};

// A trace is worse if its verdict is, if it stays in step for fewer frames, or if fewer channels are
// compared.
std::vector<Mark> marks_of_trace(const Json& trace) {
  const std::string name = std::filesystem::path(trace.at("path").get<std::string>()).lexically_normal();
  const bool match = trace.at("match").get<bool>();
  if (trace.contains("error") || trace.contains("skipped"))
    return {{name, {HUGE_VAL, HUGE_VAL}, trace.contains("skipped") ? "skipped" : "not judged"}};
  const auto channels = trace.at("channels").get<std::vector<std::string>>();
  const double frame = match ? HUGE_VAL : trace.at("first").at("frame").get<double>();
  const std::string text = match ? "matches" : fmt::format("differs at frame {}", frame);
  return {{name, {-frame, -static_cast<double>(channels.size())}, text + " (" + joined(channels) + ")"}};
}

bool can_be_read_again(const std::string& path) {
  std::error_code missing;
  return path != "-" && (std::filesystem::is_regular_file(path, missing) || missing);
}

class Diff final : public Command {
 public:
  Usage usage() override {
    return Usage{
        "diff",
        "Compare traces with a model, a game, an engine or another trace",
        "  hbx diff trace.zst                          against the model of its game\n"
        "  hbx diff corpora/ --json                    every trace below a folder\n"
        "  hbx diff trace.zst --subject exec:./engine --tolerance x=2,vx=0.1\n"
        "  hbx diff fceux.zst --with mesen.zst         two recordings\n"
        "  hbx diff log.csv --stage case.csv           a bare log with inputs, against the model",
        {{"PATH", "", &paths_, "Traces, or folders of them; - is standard input", true},
         {"--subject", "SOURCE", &subject_, "What plays each trace's case (its game's model)"},
         {"--with", "TRACE", &with_, "Compare with this recording instead; either side may be a bare log"},
         {"--stage", "CASE", &stage_path_, "Play each bare log's inputs on this case's stage"},
         {"--json", "", &json_, "Print an object a line per trace"},
         {"--baseline", "FILE", &baseline_path_,
          "Fail only for what is worse than in this earlier --json output"},
         jobs_option(jobs_)}}
        .with(outputs_.options())
        .with(compare_options(compare_))
        .with(log_options(log_))
        .with(source_options(sources_));
  }

  ExitStatus run() override {
    const bool logs = !with_.empty() || !stage_path_.empty();
    if (!with_.empty() && !subject_.empty()) throw Error("give --subject or --with, not both");
    if (!with_.empty() && !stage_path_.empty()) throw Error("give --stage or --with, not both");
    if (!logs && log_.given())
      throw Error("a bare log is compared with a trace or a model: give --with TRACE or --stage CASE");
    const FoundFiles found = find_traces(paths_, logs ? Wanted::traces_and_logs : Wanted::traces);
    const std::vector<std::string>& files = found.paths;
    read_other_inputs(files);
    for (const auto& [path, text] : found.problems)
      print(in_trouble(path, fmt::format("{}: {}", path, text)));
    for (const auto& [path, text] : found.left_out) {
      complain(printable(path) + ": left out: " + text);
      outputs_.add_skipped(path, "left out", text);
    }
    summary_.left_out = found.left_out.size();
    alone_ = files.size() == 1;
    all_games();  // This builds the games before any thread can fork a worker.
    in_order(
        files.size(), job_count(jobs_),
        [&] {
          return [&, subjects = Subjects()](std::size_t n) mutable { return judge(files[n], subjects); };
        },
        [&](const Outcome& outcome) { print(outcome); });
    return finish(files.size());
  }

 private:
  struct Subject {
    std::unique_ptr<Source> source;
    bool tried_afresh = false;
  };
  using Subjects = std::map<const Game*, Subject>;

  void read_other_inputs(const std::vector<std::string>& files) {
    const std::vector<std::string> others{with_, stage_path_, baseline_path_, file_of_source(subject_)};
    outputs_.check(files, others);
    if (std::ranges::count(files, "-") + std::ranges::count(others, "-") > 1)
      throw Error("standard input can be read only once");
    if (files.size() > 1 && !with_.empty() && !can_be_read_again(with_))
      throw Error("--with is read once for each trace, so it must be a file and not a pipe");
    if (!with_.empty()) refuse_movie(with_);
    if (!stage_path_.empty()) stage_ = read_case(stage_path_).setup;
    if (!baseline_path_.empty()) baseline_.emplace(baseline_path_, marks_of_trace);
  }

  TraceDiff diff_of(const std::string& path, Subjects& subjects) const {
    if (!with_.empty()) return diff_files(path, Lines(path), Lines(with_), log_, compare_);
    const auto trace = stage_ ? nullptr : open_trace(Lines(path));
    const Game& game = stage_ ? *stage_->game : *trace->head().setup.game;
    Subject& subject = subjects[&game];
    try {
      if (!subject.source) subject.source = open_source(subject_, game, sources_);
    } catch (const Error& error) {
      throw Error(path + ": " + error.what());
    }
    if (stage_) return diff_log(path, Lines(path), *stage_, *subject.source, log_, compare_);
    const bool used = subject.source->frames_played() > 0;
    TraceDiff result = diff(path, *trace, *subject.source, compare_);
    // A difference may come from state that the subject kept from earlier cases. Restarting it to find out
    // takes time, so that is done only for the first such difference.
    if (used && result.comparison.first && can_be_read_again(path) &&
        !std::exchange(subject.tried_afresh, true)) {
      subject.source->refresh();
      const Comparison afresh = diff(path, *open_trace(Lines(path)), *subject.source, compare_).comparison;
      if (afresh.same() || afresh.frames_in_step() != result.comparison.frames_in_step()) {
        result.notes.emplace_back(
            "the subject is faulty: started afresh, it plays this trace otherwise, so its answer depends on "
            "its earlier cases");
      }
    }
    return result;
  }

  bool wants_json() const { return json_ || baseline_; }

  static Outcome in_trouble(const std::string& path, const std::string& message) {
    return {.path = path, .line = message, .json = json_unjudged(path, "error", message)};
  }

  Outcome judge(const std::string& path, Subjects& subjects) const {
    try {
      TraceDiff result = diff_of(path, subjects);
      const Comparison& comparison = result.comparison;
      Outcome outcome{.path = path, .frames = result.frames, .part = outputs_.part_of(result)};
      if (wants_json()) outcome.json = json_report(result);
      // In a batch, a match gets a line only if it leaves out more than the figures that events give.
      const bool gaps = std::ranges::any_of(comparison.channels(), &Comparison::Channel::gaps);
      if (alone_ || !result.match() || gaps || comparison.frames() < result.frames ||
          !comparison.unpaired().empty() || !result.notes.empty())
        outcome.line = headline(result, comparison.verdict() == Verdict::not_judged ? Style{} : style_);
      if (!json_ && comparison.first) outcome.report = text_report(result, style_) + (alone_ ? "" : "\n");
      outcome.comparison = std::move(result.comparison);
      return outcome;
    } catch (const Skipped& reason) {
      return {.path = path,
              .skipped = true,
              .line = reason.what(),
              .json = json_unjudged(path, "skipped", reason.what())};
    } catch (const Error& error) {
      return in_trouble(path, movie_advice(path).value_or(error.what()));
    }
  }

  void print(const Outcome& outcome) {
    constexpr std::size_t most_reports = 3;  // Further mismatches get a line each.
    if (json_) fmt::print("{}", outcome.json);
    if (baseline_) baseline_->add(Json::parse(outcome.json));
    if (outcome.skipped) {
      ++summary_.skipped;
      outputs_.add_skipped(outcome.path, "skipped", outcome.line);
      if (!json_)
        fmt::print("{}: {}: {}\n", printable(outcome.path), style_.marked("skipped"),
                   printable(outcome.line));
    } else if (!outcome.comparison) {
      ++summary_.in_trouble;
      outputs_.add_trouble(outcome.path, outcome.line);
      complain(outcome.line);
    } else {
      summary_.add(*outcome.comparison, outcome.frames);
      outputs_.add(outcome.part);
      if (outcome.comparison->verdict() == Verdict::not_judged) {
        complain(outcome.line);
      } else if (!outcome.report.empty() && summary_.different() <= most_reports) {
        fmt::print("{}", outcome.report);
      } else if (!json_ && !outcome.line.empty()) {
        fmt::print("{}\n", outcome.line);
      }
    }
  }

  ExitStatus finish(std::size_t files) {
    if (!json_ && files > 1) fmt::print("{}", summary_.text(style_));
    if (summary_.all_skipped()) {
      const std::string message = "not judged: every trace was skipped";
      complain(message);
      outputs_.add_trouble("all traces", message);
    }
    outputs_.write(summary_);
    const Verdict verdict = summary_.verdict();
    if (!baseline_) return static_cast<ExitStatus>(verdict);
    // With --json, standard output must hold only JSON, so that it can serve as the next baseline.
    std::FILE* stream = json_ ? stderr : stdout;
    fmt::print(stream, "{}", baseline_->text(Style::of(stream)));
    return verdict == Verdict::not_judged ? exit_trouble : baseline_->worse() ? exit_different : exit_same;
  }

  std::vector<std::string> paths_;
  std::string subject_;
  std::string with_;
  std::string stage_path_;
  std::string baseline_path_;
  bool json_ = false;
  int jobs_ = 0;
  CompareOptions compare_;
  LogOptions log_;
  SourceOptions sources_;
  DiffFiles outputs_;

  std::optional<Case> stage_;
  std::optional<Baseline> baseline_;
  Style style_ = Style::of(stdout);
  bool alone_ = false;
  BatchSummary summary_;
};

}  // namespace

std::unique_ptr<Command> commands::diff() { return std::make_unique<Diff>(); }

}  // namespace hbx
