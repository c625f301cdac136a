// The player of Super Mario Bros. against tiles: head, then feet, then sides, all on whole pixels.
// It is a header so that a whole frame compiles into one function.
#pragma once

#include "model/games/smb/blocks.hpp"
#include "model/games/smb/state.hpp"

namespace hbx::smb {

class Collision {
 public:
  Collision(State& state, Tick& tick)
      : s(state),
        tick_(tick),
        stage_(tick.stage),
        x_(tick.stage.from_left_edge(state.x.whole())),
        y_(state.y.whole()),
        tall_(is_big(tick.player) && !state.crouching) {}

  Deed play() {
    const bool stood = s.footing == Footing::ground;
    if (stood) s.footing = Footing::fall;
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
  // Values of y. The first three keep their points out of the status bar.
  static constexpr int upper_points_from = 32;
  static constexpr int short_head_from = 16;
  static constexpr int lower_sides_from = 8;
  static constexpr int untested_from = 207;
  // Values of y mod 16.
  static constexpr int head_stops_from = 4;
  static constexpr int foot_too_deep_from = 5;

  int column(const Point& point) const { return (x_ + point.dx) >> 4; }
  int row(const Point& point) const { return (y_ - stage_.origin_y() + point.dy) >> 4; }
  Tile at(const Point& point) const { return stage_.cell(column(point), row(point)); }

  // The tests of head and feet return whether the later ones are made.
  bool test_head() {
    if (y_ < (tall_ ? upper_points_from : short_head_from)) return true;
    const Point head = tall_ ? tall_head : short_head;
    const Tile symbol = at(head);
    if (symbol == Stage::empty) return true;
    if (symbol == tile::coin) {
      collect(head, Rule::coin_at_head);
      return false;
    }
    if (s.vy.raw >= 0 || (y_ & 15) < head_stops_from) return true;
    const bool reacts = symbol == tile::brick || symbol == tile::question || symbol == tile::hidden;
    if (reacts && s.blocks.timer == 0) {
      deed_ = hit_block(s, tick_, column(head), row(head));
    } else {
      tick_.note(reacts ? Rule::hit_refused : Rule::head_bump);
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
    if (symbol == tile::hidden) {
      tick_.note(Rule::hidden_at_foot);
      return true;
    }
    if ((y_ & 15) >= foot_too_deep_from) {
      tick_.note(Rule::foot_in_wall);
      meet_wall(s.moving == right ? right : left);
      return false;
    }
    tick_.note(stood ? Rule::stand : Rule::land);
    y_ &= ~15;
    s.y.set_whole(y_);
    s.vy.set(0);
    s.footing = Footing::ground;
    return true;
  }

  // The first point that meets anything is the last one tested.
  void test_sides() {
    if (y_ < lower_sides_from) return;
    const bool upper = tall_ && y_ >= upper_points_from;
    if (upper && meets(upper_left, left)) return;
    if (meets(lower_left, left)) return;
    if (upper && meets(upper_right, right)) return;
    meets(lower_right, right);
  }

  bool meets(const Point& point, Side side) {
    const Tile symbol = at(point);
    if (symbol == Stage::empty) return false;
    if (symbol == tile::coin) {
      collect(point, Rule::coin_at_side);
    } else if (symbol == tile::hidden) {
      tick_.note(Rule::hidden_at_side);
    } else {
      meet_wall(side);
    }
    return true;
  }

  void meet_wall(Side side) {
    s.open_sides &= static_cast<u8>(~side);
    if (side == right ? s.speed() < 0 : s.speed() > 0) return tick_.note(Rule::wall_behind);
    tick_.note(side == right ? Rule::wall_push_left : Rule::wall_push_right);
    s.set_speed(0);
    s.x.add_whole(side == right ? -1 : 1);
  }

  void collect(const Point& point, Rule rule) {
    tick_.note(rule);
    deed_ = take_coin(s.blocks, tick_, column(point), row(point));
  }

  State& s;
  Tick& tick_;
  const Stage& stage_;
  int x_;  // from the stage's left edge
  int y_;
  bool tall_;
  Deed deed_ = Deed::none;
};

inline void collide(State& state, Tick& tick) {
  Blocks& blocks = state.blocks;
  blocks.changes = 0;
  if (blocks.timer > 0) --blocks.timer;
  const Deed deed = Collision(state, tick).play();
  if (deed != Deed::none || !blocks.at_rest()) settle_blocks(blocks, tick, deed);
}

}  // namespace hbx::smb
