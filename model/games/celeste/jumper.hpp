// Madeline's five kinds of jump, and the hop onto a ledge.
#pragma once

#include "model/games/celeste/body.hpp"

namespace hbx::celeste {

constexpr float jump_speed = -105;
constexpr float wall_jump_speed = 130;  // sideways
constexpr float climb_jump_cost = 27.5F;
constexpr float hop_speed = 100;  // sideways

class Jumper : protected Body {
 protected:
  using Body::Body;

  // The side on which a wall is near enough to jump off. Right wins; 0 if there is none.
  int wall_in_reach() const {
    constexpr int reach = 3;
    return blocked(reach, 0) ? 1 : blocked(-reach, 0) ? -1 : 0;
  }
  bool dashed_straight_up() const { return s.dash_x == 0 && s.dash_y < 0; }

  void jump(Rule rule) { take_off(rule, s.vx + times(s.steer, 40), jump_speed); }

  void climb_jump() {
    if (!grounded()) s.stamina -= climb_jump_cost;
    jump(Rule::climb_jump);
    if (s.steer != 0) return;
    s.boost_side = static_cast<i8>(-s.facing);
    s.boost_timer = 0.2F;
  }

  void wall_jump(int away) {
    s.ducking = false;
    take_off(s.steer != 0 ? Rule::wall_jump : Rule::neutral_wall_jump, times(away, wall_jump_speed),
             jump_speed);
    if (s.steer != 0) force_steer(away, 0.16F);
  }

  void super_wall_jump(int away) {
    s.ducking = false;
    take_off(Rule::super_wall_jump, times(away, 170), -160);
    s.hold_timer = 0.25F;
  }

  void super_jump() {
    if (s.ducking) {
      take_off(Rule::ducking_super_jump, times(s.facing, 325), jump_speed / 2);
    } else {
      take_off(Rule::super_jump, times(s.facing, 260), jump_speed);
    }
    s.ducking = false;
  }

  // Beside the wall, her sideways speed waits until she is over the top.
  void hop() {
    note(Rule::hop);
    const bool beside_wall = blocked(s.facing, 0);
    s.hop_side = beside_wall ? s.facing : i8{0};
    if (!beside_wall) s.vx = times(s.facing, hop_speed);
    s.vy = std::min(s.vy, -120.0F);
    force_steer(0, 0.2F);
  }

 private:
  void take_off(Rule rule, float vx, float vy) {
    note(rule);
    if (s.jump.buffer < BufferedButton::fresh) note(Rule::buffered_jump);
    s.jump.use();
    s.vx = vx;
    s.vy = s.hold_speed = vy;
    s.hold_timer = jump_hold_time;
    s.slide_timer = wall_slide_time;
    s.grace_timer = s.attack_timer = s.boost_timer = 0;
    s.auto_jump = false;
  }

  void force_steer(int direction, float time) {
    s.forced_steer = static_cast<i8>(direction);
    s.forced_timer = time;
  }
};

}  // namespace hbx::celeste
