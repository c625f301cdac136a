// How Samus's box moves through the tiles in Metroid: a pixel at a time, and tested only on a tile boundary.
// Speeds and accelerations are in 1/256 px.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "model/games/metroid/state.hpp"

namespace hbx::metroid {

class Body {
 public:
  // `radius` is half the box's height for this move.
  Body(State& state, Tick& tick, int radius) : s(state), tick_(tick), radius_(radius) {}

  bool head_on_boundary() const { return on_boundary(top()); }
  bool ceiling() const { return head_on_boundary() && solid_row(top() - 1); }

  void move_vertically() {
    if (s.gravity == 0) keep_footing();
    if (s.vy.raw + s.gravity > fastest_fall) tick_.note(Rule::fall_limit);
    s.vy.set(std::clamp(s.vy.raw + s.gravity, -fastest_rise, fastest_fall));
    int steps = carry(s.y, s.vy.raw);
    for (; steps < 0; ++steps) {
      if (ceiling()) return bump_head();
      s.y.add_whole(-1);
      ++s.risen;
    }
    for (; steps > 0; --steps) {
      if (floor()) return land();
      s.y.add_whole(1);
      --s.risen;
    }
  }

  // Returns whether a wall was in the way.
  bool move_sideways() {
    const int limit = s.top_speed * 16;
    if (std::abs(s.vx.raw + s.acceleration) > limit) tick_.note(Rule::speed_limit);
    s.vx.set(std::clamp(s.vx.raw + s.acceleration, -limit, limit));
    const int steps = carry(s.x, s.vx.raw);
    const int way = steps < 0 ? -1 : 1;
    for (int left = std::abs(steps); left > 0; --left) {
      if (wall(way)) {
        tick_.note(way < 0 ? Rule::wall_left : Rule::wall_right);
        return true;
      }
      s.x.add_whole(way);
    }
    return false;
  }

 private:
  static constexpr int tile = 8;
  static constexpr int room_height = 240;  // tests wrap round it
  static constexpr int fall_gravity = 0x1A;
  static constexpr int fastest_fall = 5 * 256;
  static constexpr int fastest_rise = 6 * 256;

  // The fraction moves at once, blocked or not. Returns the whole pixels that remain to be stepped.
  static int carry(Fixed<8>& position, int speed) {
    const int sum = position.fraction() + speed;
    position.set_fraction(sum);
    return sum >> 8;
  }

  static bool on_boundary(int edge) { return edge % tile == 0; }
  int top() const { return s.y.whole() - radius_; }
  int bottom() const { return s.y.whole() + radius_; }
  bool floor() const { return on_boundary(bottom()) && solid_row(bottom()); }

  bool solid(int x, int y) const {
    if (y < 0) y += room_height;
    if (y >= room_height) y -= room_height;
    return tick_.stage.at(x, y) != Stage::empty;
  }

  bool solid_row(int y) const {
    return solid(s.x.whole() - half_width, y) || solid(s.x.whole() + half_width - 1, y);
  }

  bool wall(int way) const {
    const int side = s.x.whole() + way * half_width;
    if (!on_boundary(side)) return false;
    for (int y = top() & -tile; y < bottom(); y += tile) {
      if (solid(way < 0 ? side - 1 : side, y)) return true;
    }
    return false;
  }

  void keep_footing() {
    s.top_speed = running_top_speed;
    if (floor()) return;
    tick_.note(Rule::leave_ground);
    s.gravity = fall_gravity;
  }

  void bump_head() {
    tick_.note(Rule::head_bump);
    s.vy.set(s.vy.raw >> 1);
  }

  void land() {
    if (s.action == Action::roll && s.vy.whole() >= 2) {
      tick_.note(Rule::bounce);
      s.vy.set(-(s.vy.raw >> 1));
      return;
    }
    tick_.note(Rule::land);
    s.vy.set(0);
    s.gravity = 0;
  }

  State& s;
  Tick& tick_;
  int radius_;
};

}  // namespace hbx::metroid
