#include "traces/rigs/rig.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace hbx {

Rig::Rig(Machine& machine, const Game& game, const RamMap& map)
    : machine_(machine), game_(game), state_(game, map) {}

void Rig::start() {
  if (booted_) return;
  boot();
  machine_.save();
  booted_ = true;
}

Frames Rig::play(const Case& setup) {
  start();
  machine_.restore();
  load(setup);
  Frames frames{.channels = channels_of(game_, Detail::whole_state)};
  frames.figures.reserve((setup.inputs.size() + 1) * game_.fields.size());
  read_row(frames);
  for (const Pad pad : setup.inputs) {
    const auto last = frames.row(frames.rows() - 1);
    if (!game_.inside(setup.stage, last[0], last[1])) break;
    frames.end = step(pad);
    if (!frames.end.empty()) break;
    read_row(frames);
  }
  return frames;
}

void Rig::read_row(Frames& frames) {
  const auto row = state_.read(machine_);
  frames.figures.insert(frames.figures.end(), row.begin(), row.end());
}

void Rig::write_start(const Case& setup) {
  const Playback start(setup);
  for (std::size_t n = 0; n < game_.fields.size(); ++n) {
    const Field& field = game_.fields[n];
    if (field.settable) state_.map()[n].write(machine_, std::llround(start.get(field) / field.step));
  }
}

void Rig::hold(Pad pad, int frames) {
  for (int frame = 0; frame < frames; ++frame) machine_.step(pad);
}

void Rig::wait_until(const std::function<bool()>& done, int most_frames, std::string_view what) {
  for (int frame = 0; !done(); ++frame) {
    expect(frame < most_frames, what);
    machine_.step({});
  }
}

void Rig::expect(bool holds, std::string_view what) {
  if (!holds) throw Trouble("the rig expected " + std::string(what));
}

}  // namespace hbx
