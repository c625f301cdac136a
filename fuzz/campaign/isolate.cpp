#include "fuzz/campaign/isolate.hpp"

#include <fmt/format.h>

#include "fuzz/minimize/excerpts.hpp"

namespace hbx {
namespace {

constexpr std::size_t longest_excerpt = 512;

bool can_play(const Source& source, const Case& setup) {
  return (setup.events.empty() || source.info().plays_events) &&
         (!source.info().keeps_to_arena || setup.fits_arena());
}

class Isolator {
 public:
  Isolator(const Case& run, DiffExecutor& executor) : run_(run), executor_(executor) {}

  // A fault may act on hidden state some time before it shows, so the excerpts begin ever earlier.
  std::optional<Counterexample> leading_up_to(std::size_t frame) {
    const std::size_t last = std::min(std::max<std::size_t>(frame, 1), run_.inputs.size());
    std::vector<Playback> states;
    Playback player(run_);
    for (std::size_t next = 1; next <= last; player.step(run_, next++)) {
      if (last - next < longest_excerpt) states.push_back(player);
    }
    for (std::size_t frames = 1; frames <= states.size(); frames += 1 + frames / 8) {
      if (auto found = try_excerpt(states[states.size() - frames], last - frames, frames)) return found;
    }
    return std::nullopt;
  }

  // Walks through the whole run in excerpts, which end at each event. Short ones come first. Longer ones
  // overlap, since a fault may set hidden state, such as a hitbox at take-off, that shows only on landing.
  std::optional<Counterexample> anywhere() {
    constexpr std::size_t shortest = 16;
    constexpr std::size_t longest = 128;
    for (std::size_t frames = shortest; frames <= longest; frames *= 2) {
      if (auto found = walk(frames, frames == shortest ? frames : frames / 2)) return found;
    }
    return std::nullopt;
  }

  const std::string& last_error() const { return last_error_; }

 private:
  // Tries an excerpt of up to `most_frames` after every `stride` frames, and after each event.
  std::optional<Counterexample> walk(std::size_t most_frames, std::size_t stride) {
    const auto end_of = [&](std::size_t from, std::size_t frames) {
      std::size_t end = from + 1;
      while (end < run_.inputs.size() && end - from < frames && run_.events_on(end).empty()) ++end;
      return end;
    };
    Playback player(run_);
    for (std::size_t from = 0; from < run_.inputs.size() && player.end().empty();) {
      if (auto found = try_excerpt(player, from, end_of(from, most_frames) - from)) return found;
      for (const std::size_t next = end_of(from, stride); from < next;) player.step(run_, ++from);
    }
    return std::nullopt;
  }

  std::optional<Counterexample> try_excerpt(const Playback& start, std::size_t after, std::size_t frames) {
    // A source that fails has to be started again, which is slow, and it is likely to fail on the next as
    // well.
    constexpr int most_errors = 8;
    if (errors_ >= most_errors) return std::nullopt;
    for (const Case& excerpt : excerpts(start, std::span(run_.inputs).subspan(after, frames))) {
      try {
        // A difference on frame 0 would say only that a source did not take up the state.
        const std::optional<Counterexample> seen = executor_.check(excerpt).counterexample;
        if (!seen || seen->first.frame == 0) continue;
        if (auto confirmed = executor_.reproduce(*seen)) return confirmed;
      } catch (const Unrepeatable&) {
        throw;
      } catch (const Error& error) {
        last_error_ = error.what();
        ++errors_;
      }
    }
    return std::nullopt;
  }

  const Case& run_;
  DiffExecutor& executor_;
  std::string last_error_;
  int errors_ = 0;
};

// Gives the first frame on which the trace differs from a source that can play it, or else from the game's
// model.
std::optional<Difference> recorded_difference(const Trace& trace, const DiffExecutor& executor) {
  ModelSource model(executor.game());
  Source& player = can_play(executor.subject(), trace.setup)     ? executor.subject()
                   : can_play(executor.reference(), trace.setup) ? executor.reference()
                                                                 : model;
  CompareOptions options = executor.options();
  options.partial = options.partial || trace.frames.rows() <= 1;
  return compare(trace.frames, player.play(trace.setup, player.detail_for(executor.game())), options,
                 trace.setup.events)
      .first;
}

}  // namespace

std::optional<Counterexample> isolate_difference(const Trace& trace, DiffExecutor& executor) {
  const Case& run = trace.setup;
  Isolator isolator(run, executor);
  if (can_play(executor.subject(), run) && can_play(executor.reference(), run)) {
    std::optional<Counterexample> whole = executor.confirm(run);
    // A source that keeps state from its last case may agree only the first time.
    if (const auto later = whole ? std::nullopt : executor.check(run).counterexample)
      whole = executor.reproduce(*later);
    const bool real_play = !run.fits_arena() && (!run.events.empty() || size_of(run).injected());
    if (!whole || !real_play) return whole;
    return isolator.leading_up_to(whole->first.frame).value_or(std::move(*whole));
  }
  // A stand-in is tuned to generated stages, and a few frames do not repay it.
  executor.drop_stand_ins();
  const std::optional<Difference> recorded = recorded_difference(trace, executor);
  std::optional<Counterexample> found = recorded ? isolator.leading_up_to(recorded->frame) : std::nullopt;
  // Where the fault first shows, an event may be part of it. It may show without one elsewhere.
  if (!found) found = isolator.anywhere();
  if (found) return found;
  const Source& unable = can_play(executor.subject(), run) ? executor.reference() : executor.subject();
  throw Error(fmt::format(
      "not judged: {} cannot be given this run whole, and the two agree on every excerpt of it that was "
      "tried{}{}",
      unable.info().name,
      recorded
          ? fmt::format(". The trace itself differs on frame {}, in {}", recorded->frame, recorded->channel)
          : "",
      isolator.last_error().empty() ? "" : ". Some could not be played: " + isolator.last_error()));
}

}  // namespace hbx
