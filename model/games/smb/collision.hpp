// The player of Super Mario Bros. against tiles: head, then feet, then sides, all on whole pixels.
// It is a header so that a whole frame compiles into one function.
#pragma once

#include "model/games/smb/blocks.hpp"
#include "model/games/smb/fixtures.hpp"
#include "model/games/smb/state.hpp"

namespace hbx::smb {

class Collision {
 public:
  Collision(State& state, Tick& tick, const Variant& variant, bool down, int screen_left)
      : s(state),
        tick_(tick),
        stage_(tick.stage),
        variant_(variant),
        x_(tick.stage.from_left_edge(state.x.whole())),
        y_(state.y.whole()),
        screen_left_(screen_left),
        tall_(state.big && !state.crouching),
        down_(down) {}

  // He is taken off the floor or the vine first, and stays off unless a point finds it again.
  Deed play() {
    const bool stood = s.footing == Footing::ground;
    if (s.water) {
      s.footing = Footing::jump;
    } else if (s.footing != Footing::jump) {
      s.footing = Footing::fall;
    }
    if (y_ < 0) {
      tick_.note(Rule::above_screen);
      return deed_;
    }
    s.open_sides = both;
    if (y_ >= untested_from) {
      tick_.note(Rule::below_screen);
    } else if (test_head() && test_feet(stood)) {
      test_sides();
    }
    return deed_;
  }

 private:
  // These are values of y. The first three keep their points out of the status bar.
  static constexpr int upper_points_from = 32;
  static constexpr int short_head_from = 16;
  static constexpr int lower_sides_from = 8;
  static constexpr int untested_from = 207;
  // These are values of y mod 16.
  static constexpr int head_stops_from = 4;
  static constexpr int foot_too_deep_from = 5;

  static constexpr int axe_speed = 24;  // 1/16 px
  static constexpr Spring landed_spring{.phase = 1, .timer = 3, .speed = -7};
  static constexpr u8 spring_gravity = 0x70;

  static bool climbable(Tile symbol) { return symbol == tile::vine || symbol == tile::flagpole; }

  int column(const Point& point) const { return (x_ + point.dx) >> 4; }
  int row(const Point& point) const { return (y_ - stage_.origin_y() + point.dy) >> 4; }
  Tile at(const Point& point) const { return stage_.cell(column(point), row(point)); }

  // The tests of head and feet return whether the later ones are made.
  bool test_head() {
    if (y_ < (tall_ ? upper_points_from : short_head_from)) return true;
    const Point head = !tall_ ? short_head : s.water ? swimming_head : tall_head;
    const Tile symbol = at(head);
    if (symbol == Stage::empty) return true;
    if (symbol == tile::coin) {
      collect(head, Rule::coin_at_head);
      return false;
    }
    if (s.vy.raw >= 0 || (y_ & 15) < head_stops_from) return true;
    const bool reacts = symbol == tile::brick || symbol == tile::question || symbol == tile::hidden ||
                        symbol == tile::coin_brick;
    if (reacts && !s.water && s.blocks.timer == 0) {
      deed_ = hit_block(s, tick_, column(head), row(head));
    } else {
      tick_.note(!reacts ? Rule::head_bump : s.water ? Rule::hit_in_water : Rule::hit_refused);
      s.vy.set_whole(1);
    }
    return true;
  }

  // The left foot decides, unless its cell is empty.
  bool test_feet(bool stood) {
    const Tile under_left = at(left_foot);
    const Tile symbol = under_left != Stage::empty ? under_left : at(right_foot);
    if (symbol == Stage::empty) {
      if (stood) tick_.note(Rule::leave_ground);
      return true;
    }
    if (symbol == tile::coin) {
      collect(under_left == tile::coin ? left_foot : right_foot, Rule::coin_at_foot);
      return false;
    }
    if (s.vy.raw < 0) return true;
    if (symbol == tile::hidden || climbable(symbol)) {
      tick_.note(symbol == tile::hidden ? Rule::hidden_at_foot : Rule::climbable_at_foot);
      return true;
    }
    if (symbol == tile::axe) [[unlikely]] {
      take_axe();
      return false;
    }
    if (s.spring.phase == 0) {
      if ((y_ & 15) >= foot_too_deep_from) {
        tick_.note(Rule::foot_in_wall);
        meet_wall(s.moving == right ? right : left);
        return false;
      }
      tick_.note(stood ? Rule::stand : Rule::land);
      land(symbol);
    }
    s.footing = Footing::ground;
    return true;
  }

  void land(Tile symbol) {
    y_ &= ~15;
    s.y.set_whole(y_);
    s.vy.set(0);
    if (symbol == tile::spring) [[unlikely]] {
      tick_.note(Rule::spring_land);
      s.gravity = spring_gravity;
      if (variant_.spring_sets_fall_gravity) s.fall_gravity = spring_gravity;
      s.spring.phase = landed_spring.phase;
      s.spring.timer = landed_spring.timer;
      s.spring.speed = landed_spring.speed;
    } else if (symbol == tile::pipe_left && down_ && at(right_foot) == tile::pipe_right) [[unlikely]] {
      tick_.note(Rule::pipe);
      s.routine = Routine::pipe;
    }
  }

  // The game erases the last cell that it looked at, which is the right foot's even if the left has the axe.
  void take_axe() {
    collect(right_foot, Rule::axe);
    s.set_speed(axe_speed);
    s.routine = Routine::axe;
  }

  // The first point that meets anything is the last one tested.
  void test_sides() {
    if (y_ < lower_sides_from) return;
    const bool upper = tall_ && y_ >= upper_points_from;
    if (upper && upper_meets(upper_left, left)) return;
    if (meets(lower_left, left)) return;
    if (upper && upper_meets(upper_right, right)) return;
    meets(lower_right, right);
  }

  bool upper_meets(const Point& point, Side side) {
    const Tile symbol = at(point);
    if (symbol == Stage::empty) return false;
    if (symbol != tile::mouth_top && !climbable(symbol)) return meets(point, side);
    tick_.note(Rule::upper_side_skipped);
    return false;
  }

  bool meets(const Point& point, Side side) {
    const Tile symbol = at(point);
    if (symbol == Stage::empty) return false;
    if (symbol == Stage::solid) {
      meet_wall(side);
    } else {
      meet_kind(point, side, symbol);
    }
    return true;
  }

  void meet_kind(const Point& point, Side side, Tile symbol) {
    if (symbol == tile::coin) {
      collect(point, Rule::coin_at_side);
    } else if (symbol == tile::hidden) {
      tick_.note(Rule::hidden_at_side);
    } else if (climbable(symbol)) {
      grab(s, tick_, {symbol, (s.x.whole() + point.dx) >> 4, screen_left_, variant_.stray_grab_offset});
    } else if (symbol == tile::spring && s.spring.phase != 0) {
      tick_.note(Rule::spring_at_side);
    } else if (symbol == tile::mouth && s.footing == Footing::ground && s.facing == right) {
      tick_.note(Rule::side_pipe);
      if (s.routine == Routine::control) s.routine = Routine::side_pipe;
    } else {
      meet_wall(side);
    }
  }

  void meet_wall(Side side) {
    s.open_sides &= static_cast<u8>(~side);
    if (side == right ? s.speed() < 0 : s.speed() > 0) return tick_.note(Rule::wall_behind);
    tick_.note(side == right ? Rule::wall_push_left : Rule::wall_push_right);
    s.set_speed(0);
    s.x.add_whole(side == right ? -1 : 1);
    s.screen.wall_timer = wall_frames;
  }

  void collect(const Point& point, Rule rule) {
    tick_.note(rule);
    deed_ = take_coin(s.blocks, tick_, column(point), row(point));
  }

  State& s;
  Tick& tick_;
  const Stage& stage_;
  const Variant& variant_;
  int x_;  // from the stage's left edge
  int y_;
  int screen_left_;
  bool tall_;
  bool down_;
  Deed deed_ = Deed::none;
};

}  // namespace hbx::smb
