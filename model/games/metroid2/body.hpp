// How Samus moves through the tiles in Metroid II: a whole step is taken, her posture's points are tested,
// and a blocked step puts her back where the frame began.
#pragma once

#include <algorithm>

#include "model/games/metroid2/state.hpp"

namespace hbx::metroid2 {

class Body {
 public:
  Body(State& state, Tick& tick) : s(state), tick_(tick), first_x_(state.x), first_y_(state.y) {}

  bool ceiling() const { return solid_pair(left_foot, outline().ceiling); }
  bool room_to_stand() const { return !solid_pair(left_foot, 0); }
  bool room_to_crouch() const { return !solid_pair(left_side, 8); }
  bool room_to_uncurl_in_air() const { return !solid_pair(left_side, -8) && room_to_crouch(); }

  // A floor under the right foot alone also ends the time for a jump in the air.
  bool find_floor() {
    if (solid(left_foot, floor_depth)) return true;
    if (!solid(right_side, floor_depth)) return false;
    if (s.air_jump_timer != 0) tick_.note(Rule::air_jump_lost);
    s.air_jump_timer = 0;
    return true;
  }

  // Each of these returns whether the way was free.

  bool step(Facing way, int distance) {
    const bool right = way == Facing::right;
    s.x = static_cast<u16>(s.x + (right ? distance : -distance));
    const auto blocks = [&](int dy) { return solid(right ? right_side : left_side, dy); };
    if (std::ranges::none_of(outline().wall, blocks)) return true;
    tick_.note(right ? Rule::wall_right : Rule::wall_left);
    s.x = first_x_;
    return false;
  }

  // A step of 0 counts as downward.
  bool step_vertically(int dy) {
    s.y = static_cast<u16>(s.y + dy);
    if (dy < 0 ? ceiling() : find_floor()) {
      s.y = first_y_;
      if (dy < 0) bump_head();
      return false;
    }
    if (dy >= 0) s.last_drop = static_cast<u8>(dy);
    return true;
  }

  void finish_frame() {
    s.vx = static_cast<i16>(s.x - first_x_);
    s.vy = static_cast<i16>(s.y - first_y_);
    s.touch = tick_.stage.objects.empty() ? 0 : tick_.stage.touched_by(outline().box().moved(s.x, s.y));
  }

 private:
  const Outline& outline() const { return outlines[outline_index(s.posture)]; }
  bool solid(int dx, int dy) const { return tick_.stage.at(s.x + dx, s.y + dy) != Stage::empty; }
  bool solid_pair(int left, int dy) const { return solid(left, dy) || solid(right_side, dy); }

  void bump_head() {
    tick_.note(Rule::head_bump);
    s.jump_place = arc_peak;
  }

  State& s;
  Tick& tick_;
  u16 first_x_;
  u16 first_y_;
};

}  // namespace hbx::metroid2
