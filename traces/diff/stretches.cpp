#include "traces/diff/stretches.hpp"

#include "model/playback.hpp"

namespace hbx {

Frames play_stretches(const Trace& trace, Source& source, Detail detail) {
  const Case& whole = trace.setup;
  Case stretch{whole.game, whole.player, whole.stage, whole.start};
  Frames frames;
  auto event = whole.events.begin();
  for (std::size_t after = 0;;) {
    while (event != whole.events.end() && event->frame <= after) ++event;
    const bool last = event == whole.events.end();
    stretch.take_script(whole, after, (last ? whole.inputs.size() : event->frame - 1) - after);
    if (after == 0) {
      frames = source.play(stretch, detail);
    } else if (!stretch.inputs.empty()) {
      const Frames played = source.play(stretch, detail);
      frames.figures.insert(frames.figures.end(), played.figures.begin() + std::ssize(played.channels),
                            played.figures.end());
      frames.end = played.end;
      frames.left_arena = played.left_arena;
    }
    if (last || frames.rows() < event->frame) return frames;
    frames.figures.insert(frames.figures.end(), frames.channels.size(), not_recorded);
    Playback model(stretch);
    while (after < event->frame) model.step(whole, ++after);
    stretch = model.here();
    start_at_row(stretch, trace.frames, after);
  }
}

}  // namespace hbx
