// Super Mario World's six points against the level: centre, two sides, head and two feet, in that order.
// Speeds are in 1/16 px per frame.
#pragma once

#include "model/games/smw/blocks.hpp"

namespace hbx::smw {

class Collision {
 public:
  Collision(State& state, Tick& tick)
      : s(state),
        tick_(tick),
        body_(body_of(state, tick.player)),
        columns_((state.x.whole() & 15) < 8 ? left_half : right_half),
        foot_depth_(state.y.whole() & 15),
        was_near_floor_(state.near_floor) {}

  void resolve() {
    s.blocked = 0;
    s.slope = Slope::flat;
    s.near_floor = false;
    if (!test_centre()) test_sides();
    test_head();
    test_feet();
    constexpr int crushing = at_centre | above | below;
    if ((s.blocked & crushing) == crushing) {
      tick_.end = "crushed";
    } else if ((s.blocked & (on_left | on_right)) != 0) {
      push_out();
    }
  }

 private:
  static constexpr int deepest_floor = 7;  // px of a foot in a block that still land him
  static constexpr int deepest_slope = 10;
  static constexpr int last_ejecting_row = 8;  // of a roof, counted from its top
  static constexpr int shatter_rebound = -48;
  static constexpr int uphill_run_speed = 40;
  static constexpr int uphill_climb = -38;
  static constexpr int downhill_sink = 48;

  // Any point takes a coin.
  Tile probe(int dx, int dy) {
    const int x = s.x.whole() + dx;
    const int y = s.y.whole() + dy;
    const Tile cell = tick_.stage.at(x, y);
    if (cell == tile::coin) Blocks(s, tick_).take_coin(x, y);
    return cell;
  }

  bool test_centre() {
    const Tile cell = probe(middle_column, body_.centre);
    if (!tile::is_wall(cell)) return false;
    const bool crushes = cell != tile::turn && cell != tile::unseen;
    tick_.note(crushes ? Rule::centre_in_block : Rule::centre_in_turn_block);
    s.blocked = crushes ? on_right | at_centre : on_right;
    return true;
  }

  void test_sides() {
    const bool wall = tile::is_wall(probe(columns_.side, lower_side_row)) ||
                      tile::is_wall(probe(columns_.side, body_.upper_side));
    if (!wall) return;
    if ((s.x.whole() & 15) == columns_.flush) return tick_.note(Rule::wall_flush);
    s.blocked |= columns_.wall;
  }

  void test_head() {
    const Tile cell = probe(middle_column, body_.head);
    if (!tile::is_wall(cell)) return;
    const int y = s.y.whole() + body_.head;
    if (cell == tile::turn || cell == tile::question) {
      const auto kind = cell == tile::turn ? Bounce::Kind::turn : Bounce::Kind::question;
      Blocks(s, tick_).hit(s.x.whole() + middle_column, y, kind);
    }
    if (cell != tile::turn) meet_roof(y & 15);
    if (s.vy.raw < 0) s.vy.set(0);
  }

  void meet_roof(int row) {
    s.blocked |= above;
    if (s.airborne()) {
      tick_.note(Rule::head_bump);
      s.y.add_whole(15 - row);
    } else if (row <= last_ejecting_row) {
      tick_.note(Rule::roof_ejects);
      s.blocked = static_cast<u8>((s.blocked & ~on_left) | on_right);
      stop();
    } else {
      tick_.note(Rule::low_roof);
    }
  }

  // Only the first foot knows slopes.
  void test_feet() {
    const Tile first = probe(columns_.first_foot, foot_row);
    if (tile::is_floor(first)) return meet_floor(first, columns_.first_foot);
    if (first != Stage::empty && meet_slope(first)) return;
    const Tile second = probe(columns_.second_foot, foot_row);
    if (tile::is_floor(second)) return meet_floor(second, columns_.second_foot);
    lose_footing();
  }

  void lose_footing() {
    if (s.airborne()) return;
    tick_.note(Rule::leave_ground);
    s.footing = Footing::fall;
  }

  // A rising foot neither lands him nor drops him, so he can rise and still count as on the ground.
  void meet_floor(Tile cell, int foot) {
    if (s.vy.raw < 0) return tick_.note(Rule::rise_through_floor);
    if (foot_depth_ > deepest_floor) {
      tick_.note(Rule::foot_too_deep);
      return lose_footing();
    }
    if (cell == tile::turn && s.airborne() && s.spinning && tick_.player == big_player) {
      Blocks(s, tick_).shatter(s.x.whole() + foot, s.y.whole() + foot_row);
      return s.vy.set(shatter_rebound);
    }
    if (cell == tile::ledge) tick_.note(Rule::stand_on_ledge);
    if (s.sliding && s.speed() == 0) {
      tick_.note(Rule::slide_stop);
      s.sliding = false;
    }
    s.vy.set(0);
    land(foot_depth_);
  }

  // Returns whether the foot is in a slope's surface.
  bool meet_slope(Tile cell) {
    const bool in_filler = cell == tile::filler;
    if (in_filler) cell = tick_.stage.at(s.x.whole() + columns_.first_foot, s.y.whole() + foot_row - 16);
    if (!tile::is_slope(cell)) return false;
    const int across = (s.x.whole() + middle_column) & 15;
    const int depth = foot_depth_ + (in_filler ? 16 : 0) - (cell == tile::slope_up ? 15 - across : across);
    if (depth < 0) {
      tick_.note(Rule::above_slope);
      s.near_floor = true;
    }
    if (depth < 0 || depth > deepest_slope) return false;
    if (s.vy.raw < 0 && !was_near_floor_) {
      tick_.note(Rule::rise_past_slope);
      return true;
    }
    if (in_filler) tick_.note(Rule::slope_through_filler);
    follow_slope(cell == tile::slope_up ? Slope::rising : Slope::falling);
    land(depth);
    return true;
  }

  void follow_slope(Slope slope) {
    tick_.note(slope == Slope::rising ? Rule::stand_on_slope_up : Rule::stand_on_slope_down);
    s.slope = slope;
    if (tick_.pad.any(Pad::down) && !s.sliding) {
      tick_.note(Rule::slide_start);
      s.sliding = true;
    }
    const int uphill_speed = slope == Slope::rising ? s.speed() : -s.speed();
    if (uphill_speed >= uphill_run_speed) {
      tick_.note(Rule::run_uphill);
      s.vy.set(uphill_climb);
    } else if (uphill_speed > 0) {
      tick_.note(Rule::walk_uphill);
      s.vy.set(0);
    } else if (s.vy.raw < 0 || s.vy.raw > downhill_sink) {
      s.vy.set(downhill_sink);
    }
  }

  void land(int depth) {
    tick_.note(s.airborne() ? Rule::land : Rule::stand);
    s.y.add_whole(-depth);
    s.footing = Footing::ground;
    s.blocked |= below;
    s.near_floor = true;
    s.spinning = false;
  }

  void push_out() {
    const bool leftward = (s.blocked & on_right) != 0;
    tick_.note(leftward ? Rule::wall_push_left : Rule::wall_push_right);
    s.x.add_whole(leftward ? -1 : 1);
    if (leftward == (s.speed() < 0)) return tick_.note(Rule::wall_behind);
    stop();
  }

  void stop() { s.vx.set(s.vx.raw & 0xFF); }

  State& s;
  Tick& tick_;
  const Body& body_;
  const Columns& columns_;
  int foot_depth_;  // taken before a head bump moves him, and not again
  bool was_near_floor_;
};

}  // namespace hbx::smw
