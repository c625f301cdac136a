// The camera of Super Mario Bros.: it scrolls only to the right, and its edges stop the player.
#pragma once

#include "model/games/smb/state.hpp"

namespace hbx::smb {

// These are places on the screen, in px from its left edge.
constexpr int scrolls_from = 80;
constexpr int keeps_up_from = 112;
constexpr int last_place = 239;

// The scroll goes by where he was drawn on the last frame, and not by where he is.
inline void scroll(Screen& screen, Tick& tick) {
  if (screen.locked || screen.drawn_x < scrolls_from || static_cast<i8>(screen.stride - 1) < 0) return;
  if (screen.wall_timer > 0) return tick.note(Rule::scroll_waits);
  const bool slowly = screen.stride >= 2 && screen.drawn_x < keeps_up_from;
  tick.note(slowly ? Rule::scroll_slowly : Rule::scroll);
  screen.left = static_cast<i16>(screen.left + screen.stride - (slowly ? 1 : 0));
}

// The game takes anywhere beyond the whole screen's width for the left edge, so he wraps round to there.
inline void keep_on_screen(State& s, Tick& tick, u8 held) {
  const int place = s.x.whole() - s.screen.left;
  if (place > 0 && place <= last_place) return;
  const bool at_right = place > 0 && place < Screen::width;
  tick.note(at_right ? Rule::edge_right : place > 0 ? Rule::edge_wraps : Rule::edge_left);
  s.x.set_whole(s.screen.left + (at_right ? last_place : 0));
  if (held == (at_right ? left : right)) return tick.note(Rule::edge_keeps_speed);
  s.set_speed(0);
}

inline void follow_with_screen(State& s, Tick& tick, u8 held) {
  Screen& screen = s.screen;
  screen.stride += screen.lift_stride;
  screen.lift_stride = 0;
  if (!screen.camera) return;
  scroll(screen, tick);
  keep_on_screen(s, tick, held);
  if (s.y.whole() >= 256) screen.locked = true;  // He has fallen into a pit.
}

}  // namespace hbx::smb
