#include "fuzz/campaign/report_page.hpp"

#include <fmt/format.h>

#include "fuzz/find/property.hpp"
#include "traces/report/drawing.hpp"
#include "traces/report/page.hpp"

namespace hbx {
namespace {

using Status = CampaignReport::Cause::Status;

// Both runs, if there is a subject to differ; otherwise the finding's own last frames.
void draw(Page::Entry& entry, const std::string& path, const Trace& trace, Source* subject,
          const CompareOptions& options) {
  const std::size_t frames = trace.frames.rows() - 1;
  const std::unique_ptr<Source> model = subject == nullptr ? fuzzed_model(trace) : nullptr;
  if (model) subject = model.get();
  if (subject != nullptr && !property_of(trace) && !trace.setup.inputs.empty()) {
    const TraceDiff result = diff(path, *open_trace(trace), *subject, options);
    entry.summary = path + ": " + page_summary(result);
    entry.drawing = drawing_of(result);
    return;
  }
  const Showing showing{take_of(trace, frames - std::min(frames, drawn_frames), drawn_frames), frames};
  entry.summary = path + ": " + caption_of(showing);
  entry.drawing = drawing_of(showing);
}

}  // namespace

std::string report_page(const CampaignReport& report, Source* subject, const CompareOptions& options) {
  Page page;
  for (const CampaignReport::Cause& cause : report.causes) {
    Page::Entry entry{cause.status == Status::open    ? Page::Tone::bad
                      : cause.status == Status::fixed ? Page::Tone::good
                                                      : Page::Tone::neutral,
                      std::string(status_text(cause.status)), cause.smallest.cause, cause.smallest.path};
    try {
      if (page.has_room(entry.tone)) draw(entry, cause.smallest.path, cause.trace, subject, options);
    } catch (const Error& error) {
      entry.summary = error.what();
    }
    page.add(std::move(entry));
  }
  for (const std::string& problem : report.problems)
    page.add({Page::Tone::neutral, "trouble", "a file that cannot be read", problem});
  return page.html(
      fmt::format("report {}: {}, {}", report.path, report.game->id, joined(report.matchups, "; ")),
      report_facts(report));
}

}  // namespace hbx
