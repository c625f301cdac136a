#include "fuzz/find/start_point.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "model/playback.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

bool gives_whole_state(const Trace& trace, std::size_t row) {
  return std::ranges::all_of(trace.setup.game->fields, [&](const Field& field) {
    return !field.settable || is_recorded(trace.frames.figure(row, field.name));
  });
}

// The model plays the trace up to the frame, which gives the level's cells and the fields that the trace
// lacks. That is sound only if the model has kept in step with the trace.
Case case_at(const Trace& trace, std::size_t frame, CompareOptions options) {
  Case before = trace.setup;
  before.keep_frames(frame);
  Playback model(before);
  for (std::size_t played = 1; played <= frame; ++played) {
    model.step(before, played);
    if (!model.end().empty())
      throw Error(fmt::format("the run has ended by frame {}: {} on frame {}", frame, model.end(), played));
  }
  Case start = model.here();
  start.stage.set_patches({});
  if (gives_whole_state(trace, frame)) {
    for (const Field& field : start.game->fields) {
      if (field.settable) start.set(field.name, trace.frames.figure(frame, field.name));
    }
    return Playback(start).here();
  }
  options.partial = true;
  const Frames played = ModelSource(*start.game).play(before, Detail::whole_state);
  if (const auto difference = compare(trace.frames, played, options, before.events).first) {
    throw Error(
        fmt::format("the state on frame {} is not known: the trace lacks the hidden fields, and the model "
                    "parts from it on "
                    "frame {}. Start before that, or give a trace that has the whole state",
                    frame, difference->frame));
  }
  return start;
}

}  // namespace

StartPoint::StartPoint(Trace trace, std::size_t frame, const CompareOptions& options)
    : trace_(std::move(trace)), frame_(frame) {
  if (frame > trace_.setup.inputs.size())
    throw Error(
        fmt::format("there is no frame {} in {}", frame, counted(trace_.setup.inputs.size(), "frame")));
  setup_ = case_at(trace_, frame, options);
  if (!Playback(setup_).inside())
    throw Error(fmt::format("on frame {} he is outside the part of the level that the trace holds", frame));
}

std::optional<u32> StartPoint::record() const {
  const std::vector<u32>& records = trace_.frames.records;
  return frame_ < records.size() && records[frame_] != 0 ? std::optional(records[frame_]) : std::nullopt;
}

// The model follows the trace for the fields that the trace does not give.
std::optional<std::size_t> StartPoint::own_way(const Goal& goal) const {
  Case rest = setup_;
  rest.stage.set_patches(trace_.setup.stage.patches());
  rest.take_script(trace_.setup, frame_, trace_.setup.inputs.size() - frame_);
  Playback model(rest);
  for (std::size_t frames = 1; frames <= rest.inputs.size() && model.end().empty(); ++frames) {
    model.step(rest, frames);
    if (goal.holds(trace_.frames, frame_ + frames, model.state())) return frames;
  }
  return std::nullopt;
}

std::vector<Pad> StartPoint::own_inputs(std::size_t most, const Restrictions& restrictions) const {
  const Case& whole = trace_.setup;
  std::vector<Pad> inputs;
  Playback model(setup_);
  for (std::size_t frame = frame_ + 1; frame <= std::min(frame_ + most, whole.inputs.size()); ++frame) {
    const Pad pad = whole.inputs[frame - 1];
    model.step(pad);
    if (!whole.events_on(frame).empty() || restrictions.allowed_part(pad) != pad || !model.end().empty() ||
        !model.inside() || !restrictions.clear(model.x(), model.y(), 0)) {
      break;
    }
    inputs.push_back(pad);
  }
  return inputs;
}

}  // namespace hbx
