// What can be seen to have happened to the player in one logic frame, from memory before and after it.
#pragma once

#include <cstdlib>

#include "traces/rigs/sonic/snapshot.hpp"

namespace hbx::sonic {

struct Change {
  Change(const Snapshot& earlier, const Snapshot& later)
      : before(earlier),
        now(later),
        was(earlier.player()),
        is(later.player()),
        own_dx((later.own_x * 256 + is.x.fraction()) - was.x.raw),
        own_dy((later.own_y * 256 + is.y.fraction()) - was.y.raw) {}

  // A jump takes up its frame, and does not move him sideways.
  bool own_jump() const { return !was.air && is.air && is.jumping && own_dx == 0 && !now.moved(); }

  // Whether he ends in the air with a speed that is not the one that he moved by, plus a frame's gravity.
  bool deflected() const {
    const int gravity = is.underwater ? 0x10 : was.hurt ? 0x30 : 0x38;
    return is.air && !own_jump() &&
           (!was.air || is.vx.raw != own_dx || is.vy.raw != own_dy + gravity || was.jumping != is.jumping);
  }

  // Whatever throws him along the ground locks his controls for 15 frames.
  bool boosted() const { return !is.air && is.control_lock == boost_lock_frames; }

  // Whether an object within so many pixels of his centre could have met him after his own move.
  bool near(const Actor& actor, int across, int along) const {
    return std::abs(now.own_x - actor.x) <= across && std::abs(wrapped(now.own_y - actor.y)) <= along;
  }

  // Takes out of a difference in y any trip around a level that wraps.
  int wrapped(int dy) const {
    return was.limits.wraps ? ((dy + map_height / 2) & (map_height - 1)) - map_height / 2 : dy;
  }

  static constexpr int boost_lock_frames = 15;

  const Snapshot& before;
  const Snapshot& now;
  const State& was;
  const State& is;
  // This is his own move, in 1/256 px. Objects leave the fractions of his position alone.
  int own_dx;
  int own_dy;
};

}  // namespace hbx::sonic
