#include "fuzz/campaign/confirmation.hpp"

#include <fmt/format.h>

#include <numeric>

#include "traces/sources/model_source.hpp"
#include "traces/sources/movie_source.hpp"
#include "traces/support/wording.hpp"

namespace hbx {

Confirmation::Confirmation(Fuzzer& fuzzer, const Query& query, Source& subject)
    : fuzzer_(fuzzer),
      query_(query),
      subject_(subject),
      notes_(query.notes()),
      checkpoint_(fuzzer.campaign()) {}

// Where the source does not play a movie, the records go on from the start's with no lag.
Trace Confirmation::trace_on(Source& source, const Case& setup, const std::string& cause) const {
  Trace trace = record(source, setup, subject_.detail_for(*setup.game));
  trace.notes.insert(trace.notes.end(), notes_.begin(), notes_.end());
  trace.notes.emplace_back("cause", cause);
  std::vector<u32>& records = trace.frames.records;
  if (const auto first = query_.start ? query_.start->record() : std::nullopt; first && records.empty()) {
    records.resize(trace.frames.rows());
    std::iota(records.begin(), records.end(), *first);
  }
  return trace;
}

// The subject's path is judged with the model's poses and tiles, so it must also keep in step with the model.
std::optional<Trace> Confirmation::confirm(const Case& setup, const std::string& cause) {
  current_ = setup;
  subject_.refresh();
  ModelSource model(*setup.game);
  Trace theirs = trace_on(subject_, setup, cause);
  Trace ours = trace_on(model, setup, cause);
  CompareOptions options = fuzzer_.campaign().options.compare;
  // In a real level, an event that does not move him, such as a lock of the scroll, spoils nothing.
  if (const auto* real_level = dynamic_cast<const MovieSource*>(&subject_)) {
    theirs.setup.events = real_level->events();
    if (options.channels.empty()) options.channels = {"x", "y"};
  }
  const Comparison comparison = compare(theirs.frames, ours.frames, options);
  if (comparison.verdict() == Verdict::not_judged)
    throw Error(subject_.info().name + ": " + comparison.doubt());
  const bool shown = comparison.same() && shows(query_.property, theirs.setup, subject_);
  current_.reset();
  if (shown) return theirs;

  const std::size_t frame =
      std::min(comparison.first ? comparison.first->frame : SIZE_MAX, setup.inputs.size());
  const Upset upset{frame, pixel(ours.frames.figure(frame, "x")), pixel(ours.frames.figure(frame, "y"))};
  if (query_.start) checkpoint_.add_upset(upset);
  if (unconfirmed_.insert(query_.start ? fmt::format("{} {}", cause, setup.inputs.size()) : cause).second) {
    fuzzer_.job().announce(
        query_.start
            ? fmt::format("unconfirmed: {} of {}, which the subject leaves on frame {} at ({}, {})", cause,
                          counted(setup.inputs.size(), "frame"), frame, upset.x, upset.y)
            : fmt::format("unconfirmed: {} on the model, but not on {}", cause, subject_.info().name));
    ours.notes.emplace_back("unconfirmed-by", subject_.info().name);
    fuzzer_.set_aside(ours);
  }
  return std::nullopt;
}

Case Confirmation::tidy(const Case& setup, const std::vector<Hazard>& hazards) {
  const Restrictions restrictions = query_.restrictions.with(hazards);
  const std::string kind = first_violation(query_.property, setup).value().kind;
  const Predicate shows_alike = [&](const Case& candidate) -> std::optional<std::size_t> {
    const std::optional<Violation> again = first_violation(query_.property, candidate, restrictions);
    return again && again->kind == kind ? std::optional(again->frame) : std::nullopt;
  };
  return minimize_script(setup, shows_alike, fuzzer_.deadline());
}

}  // namespace hbx
