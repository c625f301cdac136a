#include "fuzz/campaign/recheck.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/find/property.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

// A finding from before the note `channel` has it at the end of its cause, if at all.
std::string_view differing_channel(const Trace& finding) {
  const std::string_view cause = finding.note("cause");
  const std::string_view noted = finding.note("channel");
  return !noted.empty() || cause.find('.') == std::string_view::npos ? noted
                                                                     : cause.substr(cause.find('.') + 1);
}

Recheck recheck_difference(const Trace& finding, Source& subject, const CompareOptions& options) {
  const Frames played = subject.play(finding.setup, subject.detail_for(*finding.setup.game));
  Comparison comparison = compare(finding.frames, played, options, finding.setup.events);
  const std::string_view channel = differing_channel(finding);
  if (!channel.empty() && channel != Difference::end_channel &&
      std::ranges::count(comparison.channels(), channel, &Comparison::Channel::name) == 0) {
    comparison.cast_doubt(fmt::format("it differed in {}, which is not compared now", printable(channel)));
  }
  return {comparison.verdict(), comparison.doubt()};
}

}  // namespace

Recheck recheck(const Trace& finding, Source& subject, const CompareOptions& options) {
  try {
    subject.refresh();
    const std::optional<Property> property = property_of(finding);
    if (!property) return recheck_difference(finding, subject, options);
    return {shows(*property, finding.setup, subject) ? Verdict::different : Verdict::same};
  } catch (const Error& error) {
    return {Verdict::not_judged, error.what()};
  }
}

}  // namespace hbx
