#include "fuzz/campaign/report_page.hpp"

#include <fmt/format.h>

#include "traces/report/drawing.hpp"
#include "traces/report/page.hpp"

namespace hbx {
namespace {

// Draws both runs if there is a subject to differ, and otherwise the finding's own last frames.
void draw(Page::Entry& entry, const Cause& cause, const AuditOptions& options) {
  const std::string& path = cause.smallest.path;
  const Trace& trace = cause.trace;
  const std::size_t frames = trace.frames.rows() - 1;
  const std::unique_ptr<Source> model = cause.options.subject.open_model();
  Source* subject = cause.options.subject.is(options.record) ? options.subject : nullptr;
  if (model) subject = model.get();
  if (subject != nullptr && cause.options.find.empty() && !trace.setup.inputs.empty()) {
    subject->refresh();
    const TraceDiff result = diff(path, *open_trace(trace), *subject, cause.options.compare);
    entry.summary = path + ": " + page_summary(result);
    entry.drawing = drawing_of(result);
    return;
  }
  const Illustration illustration{drawn_run_of(trace, frames - std::min(frames, drawn_frames), drawn_frames),
                                  frames};
  entry.summary = path + ": " + caption_of(illustration);
  entry.drawing = drawing_of(illustration);
}

}  // namespace

std::string report_page(const CampaignReport& report, const AuditOptions& options) {
  Page page;
  for (const Cause& cause : report.audit.causes) {
    Page::Entry entry{cause.status == Cause::Status::open    ? Page::Tone::bad
                      : cause.status == Cause::Status::fixed ? Page::Tone::good
                                                             : Page::Tone::neutral,
                      std::string(status_text(cause.status)), cause.smallest.cause, cause.smallest.path};
    try {
      if (page.has_room(entry.tone)) draw(entry, cause, options);
    } catch (const Error& error) {
      entry.summary = error.what();
    }
    page.add(std::move(entry));
  }
  for (const std::string& problem : report.audit.doubts)
    page.add({Page::Tone::neutral, "trouble", "not judged", problem});
  return page.html(fmt::format("report {}: {}, {}", report.path, report.game->id, joined(report.pairs, "; ")),
                   report_facts(report));
}

}  // namespace hbx
