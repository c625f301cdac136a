#include "cmd/diff_files.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "traces/report/drawing.hpp"
#include "traces/report/style.hpp"
#include "traces/support/output_file.hpp"

namespace hbx {

namespace fs = std::filesystem;
using Tone = Page::Tone;

void check_markup_file(const std::string& option, const std::string& path,
                       const std::vector<std::string>& inputs) {
  if (path.empty()) return;
  if (path == "-") throw Error(option + " needs a file: the report goes to standard output");
  refuse_overwrite(path, inputs);
  // With `--html *.zst`, the shell makes the first trace the output's name. It must not be overwritten.
  std::error_code missing;
  char first = '<';
  if (fs::is_regular_file(path, missing)) std::ifstream(path) >> first;
  if (first != '<')
    throw Error(fmt::format("{} exists, and is not HTML or XML: name another file after {}", path, option));
}

Options DiffFiles::options() {
  return {{"--html", "FILE", &html_, "Also write a page that shows both runs, frame by frame"},
          {"--junit", "FILE", &junit_, "Also write JUnit XML, with a test per trace"}};
}

void DiffFiles::check(std::vector<std::string> traces, const std::vector<std::string>& other_inputs) const {
  traces.insert(traces.end(), other_inputs.begin(), other_inputs.end());
  check_markup_file("--html", html_, traces);
  check_markup_file("--junit", junit_, traces);
  if (!html_.empty() && !junit_.empty() &&
      fs::weakly_canonical(fs::absolute(html_)) == fs::weakly_canonical(fs::absolute(junit_))) {
    throw Error("--html and --junit name the same file");
  }
}

DiffFiles::Part DiffFiles::part_of(const TraceDiff& result) const {
  Part part;
  if (!junit_.empty()) part.test = junit_case(result);
  if (html_.empty()) return part;
  const Verdict verdict = result.comparison.verdict();
  const Tone tone = result.match() ? Tone::good : verdict == Verdict::different ? Tone::bad : Tone::neutral;
  const char* label = result.match() ? "match" : verdict == Verdict::different ? "differs" : "not judged";
  part.entry = {tone, label, result.path, page_summary(result),
                page_.has_room(tone) ? drawing_of(result) : ""};
  return part;
}

void DiffFiles::add(const Part& part) {
  if (!junit_.empty()) tests_.add(part.test);
  if (!html_.empty()) page_.add(part.entry);
  ++parts_;
}

void DiffFiles::add_trouble(const std::string& path, const std::string& message) {
  add({{Tone::neutral, "trouble", path, message}, junit_error(path, message)});
}

void DiffFiles::add_skipped(const std::string& path, const std::string& label, const std::string& reason) {
  add({{Tone::neutral, label, path, reason}, junit_skipped(path, reason)});
}

void DiffFiles::write(const BatchSummary& summary) const {
  if (!junit_.empty()) write_file(junit_, tests_.xml());
  if (!html_.empty()) write_file(html_, page_.html(parts_ == 1 ? "diff" : "diff: " + summary.counts({})));
}

}  // namespace hbx
