// Any bytes are either refused with an Error, or are a trace that can be diffed, reported, written and read
// back.
#include <cstdint>
#include <cstdlib>

#include "traces/diff/diff.hpp"
#include "traces/format/writer.hpp"
#include "traces/report/json_report.hpp"
#include "traces/report/text_report.hpp"
#include "traces/sources/model_source.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace hbx;
  Trace trace;
  try {
    trace = parse_trace({reinterpret_cast<const char*>(bytes), size});
    ModelSource model(*trace.setup.game);
    const TraceDiff result = diff("trace", *open_trace(trace), model);
    text_report(result, {});
    json_report(result);
  } catch (const Error&) {
    return 0;
  }
  const Trace again = parse_trace(trace_text(trace));
  if (again.setup.inputs != trace.setup.inputs || again.setup.stage != trace.setup.stage ||
      compare(trace.frames, again.frames).first) {
    std::abort();
  }
  return 0;
}
