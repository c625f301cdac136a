// Any bytes are either refused with an Error, or are a log that can be diffed and reported, and that gives
// the same verdict on either side.
#include <cstdint>
#include <cstdlib>

#include "traces/diff/log_diff.hpp"
#include "traces/report/drawing.hpp"
#include "traces/report/json_report.hpp"
#include "traces/report/text_report.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/text.hpp"

namespace {

using namespace hbx;

constexpr std::string_view trace =
    "# hbx-trace: 1\n# game: sonic1\n# row: ....\n# row: ####\n"
    "frame,input,x,y,vx\n0,,32,44,0\n1,L,31.953125,44,-0.046875\n2,L,31.859375,44,-0.09375\n";
constexpr std::string_view short_log = "frame,x,y\n1,31.953125,44\n2,31.859375,44\n";

// Options come from a first line such as "#c x=a+b s b=1/256".
LogOptions options_in(std::string_view text) {
  LogOptions options;
  if (!text.starts_with('#')) return options;
  const auto words = words_of(text.substr(1, text.find('\n') - 1));
  for (std::size_t n = 0; n + 1 < words.size(); n += 2) {
    const std::string value(words[n + 1]);
    if (words[n] == "c") options.columns.push_back(value);
    if (words[n] == "s") options.scales.push_back(value);
    if (words[n] == "o") options.offsets.push_back(value);
    if (words[n] == "h") options.hex.push_back(value);
    if (words[n] == "b") options.signed_bits.push_back(value);
    if (words[n] == "l") options.lag_counter = value;
    if (words[n] == "g") options.lag_flag = value;
    if (words[n] == "n") options.lag_count = value;
    if (words[n] == "f") options.frame_offset = value;
  }
  return options;
}

struct Outcome {
  Verdict verdict;
  std::size_t frames_in_step;

  bool operator==(const Outcome&) const = default;
};

Lines lines_of(std::string_view text) { return {"log", open_buffer(text)}; }

// Reports the diff in every form. Gives nothing if the input is refused.
template <class Diff>
std::optional<Outcome> outcome_of(Diff diff) {
  try {
    const TraceDiff result = diff();
    text_report(result, {});
    json_report(result);
    drawing_of(result);
    return Outcome{result.comparison.verdict(), result.comparison.frames_in_step()};
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view log(reinterpret_cast<const char*>(bytes), size);
  const LogOptions options = options_in(log);
  const auto against = [&](std::string_view expected, std::string_view actual) {
    return outcome_of([&] { return diff_files("log", lines_of(expected), lines_of(actual), options, {}); });
  };
  const auto first = against(log, trace);
  const auto second = against(trace, log);
  if (first && second && first != second) std::abort();
  against(log, short_log);
  against(log, log);
  static const Case stage = parse_trace(trace).setup;
  ModelSource model(*stage.game);
  outcome_of([&] { return diff_log("log", lines_of(log), stage, model, options, {}); });
  return 0;
}
