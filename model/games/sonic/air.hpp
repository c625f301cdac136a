// One frame that begins in the air: steering, gravity, and meeting the terrain.
#pragma once

#include "model/games/sonic/frame.hpp"

namespace hbx::sonic {

class AirFrame : Frame {
 public:
  using Frame::Frame;

  // Returns whether he raised the insta-shield.
  bool play() {
    const bool raised = raise_shield();
    limit_rise();
    if (!s.roll_jump) {
      if (held(Pad::left)) steer(-1);
      if (held(Pad::right)) steer(1);
    }
    look_toward(Camera::level_look);
    drag();
    keep_within_limits();
    move();
    if (s.underwater) note(Rule::water_fall);
    s.vy.add(s.underwater ? water_gravity : gravity);
    s.angle = static_cast<u8>(s.angle - std::clamp(signed_angle(s.angle), -2, 2));
    collide();
    return raised;
  }

  // After a hit he flies without control, and has it back once he is on the ground.
  void play_hurt() {
    note(Rule::hurt_flight);
    move();
    s.vy.add(s.underwater ? water_gravity : hurt_gravity);
    if (game.second_levels()) wrap();
    fall_into_pit();
    const Sensed kept = s.sensed;
    keep_sensed();
    collide();
    s.unkept = static_cast<u16>((s.sensed.first ^ kept.first) << 8 | (s.sensed.second ^ kept.second));
    s.sensed = kept;
    if (!s.air) {
      note(Rule::hurt_end);
      s.vx = s.vy = s.gv = {};
      s.hurt = s.charging = false;
      s.held = s.held && game.first_levels();
      s.stance = Stance::other;
    }
    keep_within_limits();
  }

 private:
  static constexpr int gravity = 0x38;
  static constexpr int hurt_gravity = 0x30;
  static constexpr int water_gravity = 0x10;
  static constexpr int slow_rise = -0x400;
  static constexpr int speed_limit = 0xFC0;

  bool raise_shield() {
    if (!game.insta_shield || !s.jumping || s.vy.raw < slow_rise || s.shield != Shield::ready ||
        !jump_pressed()) {
      return false;
    }
    note(Rule::insta_shield);
    if (s.roll_jump) note(Rule::insta_shield_steer);
    if (s.shield_time > 0) note(Rule::insta_shield_short);
    s.roll_jump = false;
    s.shield = Shield::active;
    return true;
  }

  void limit_rise() {
    const int cut_speed = s.underwater ? slow_rise / 2 : slow_rise;
    if (s.jumping && s.vy.raw < cut_speed && !held(Pad::a | Pad::b | Pad::c)) {
      note(s.underwater ? Rule::water_jump_cut : Rule::jump_cut);
      s.vy.set(cut_speed);
    } else if (!s.jumping && !s.charging && s.vy.raw < -speed_limit) {
      note(Rule::rise_limit);
      s.vy.set(-speed_limit);
    }
  }

  void steer(int way) {
    note(way < 0 ? Rule::steer_left : Rule::steer_right);
    s.facing_left = way < 0;
    const int forward = way * s.vx.raw;
    if (forward > speeds().top) {
      note(game.keeps_air_speed ? Rule::air_speed_kept : Rule::air_speed_cut);
      if (game.keeps_air_speed) return;
    }
    s.vx.set(way * std::min(forward + 2 * speeds().acceleration, speeds().top));
  }

  void drag() {
    const int loss = s.vx.raw >> 5;
    if (s.vy.raw < slow_rise || s.vy.raw >= 0 || loss == 0) return;
    note(Rule::air_drag);
    s.vx.add(-loss);
  }

  // Which sensors are read depends on the way that he mostly flies.
  void collide() {
    const Direction way = heading(s.vx.raw, s.vy.raw);
    if (sideways(way)) return collide_sideways(way);
    hit_wall(Direction::left);
    hit_wall(Direction::right);
    if (way == Direction::down) {
      collide_falling();
    } else {
      collide_rising();
    }
  }

  bool hit_wall(Direction side) {
    const int x = s.x.whole() + sign_of(side) * wall_radius;
    const int room = sensor(side, Shape::sides).distance(x, s.y.whole(), s.sensed.first);
    if (room >= 0) return false;
    note(side == Direction::left ? Rule::air_wall_left : Rule::air_wall_right);
    shift(side, room);
    s.vx.set(0);
    return true;
  }

  void collide_sideways(Direction way) {
    if (hit_wall(way)) {
      s.gv = s.vy;
      note(game.tests_past_wall ? Rule::tests_past_wall : Rule::wall_ends_tests);
      if (!game.tests_past_wall) return;
    }
    const int headroom = sense(Direction::up, Shape::sides, s.sensed).nearer;
    if (game.tests_past_wall && way == Direction::left && headroom <= -20) {
      note(Rule::head_deep);
      hit_wall(Direction::right);
    } else if (headroom < 0) {
      note(Rule::head_graze);
      shift(Direction::up, headroom);
      s.vy.set(std::max<int>(s.vy.raw, 0));
    } else if (s.vy.raw >= 0) {
      const Contact floor = sense(Direction::down, Shape::top, s.sensed);
      if (floor.nearer >= 0) return;
      note(Rule::land_sideways);
      land(Direction::down, floor);
      keep_vx();
    }
  }

  void collide_falling() {
    const Contact floor = sense(Direction::down, Shape::top, s.sensed);
    if (floor.nearer >= 0) return;
    if (floor.farther < -(s.vy.whole() + 8)) return note(Rule::fall_past);
    land(Direction::down, floor);
    if (sideways(nearest_direction(s.angle))) {
      note(s.vy.raw > speed_limit ? Rule::land_limit : Rule::land_steep);
      s.vx.set(0);
      s.vy.set(std::min<int>(s.vy.raw, speed_limit));
      keep_vy();
    } else if (((s.angle + eighth_turn / 2) & eighth_turn) != 0) {
      note(Rule::land_slope);
      s.vy.set(s.vy.raw >> 1);
      keep_vy();
    } else {
      note(Rule::land);
      keep_vx();
    }
  }

  void collide_rising() {
    const Contact ceiling = sense(Direction::up, Shape::sides, s.sensed);
    if (ceiling.nearer >= 0) return;
    if (!is_blank(ceiling.angle) && sideways(nearest_direction(ceiling.angle))) {
      note(Rule::land_overhang);
      land(Direction::up, ceiling);
      keep_vy();
    } else {
      note(Rule::head_bump);
      shift(Direction::up, ceiling.nearer);
      s.vy.set(0);
    }
  }

  void land(Direction side, const Contact& surface) {
    shift(side, surface.nearer);
    s.angle = is_blank(surface.angle) ? angle_of(side) : surface.angle;
    if (s.rolling && s.charging) note(Rule::forced_roll_land);
    const bool keeps_stance = s.charging || (game.first_levels() && side == Direction::up && !s.rolling);
    if (!keeps_stance) s.stance = Stance::other;
    if (s.rolling && !s.charging) uncurl();
    s.air = s.jumping = s.roll_jump = false;
    s.shield = Shield::ready;
  }

  void uncurl() {
    int rise = curl_drop;
    if (!s.compact) {
      note(game.uncurls_by_radius ? Rule::land_flush : Rule::land_high);
      if (game.uncurls_by_radius) rise = 0;
    } else if (game.uncurls_by_radius && !within(s.angle, quarter_turn)) {
      note(Rule::uncurl_overhead);
      rise = -curl_drop;
    }
    s.y.add_whole(-rise);
    s.rolling = s.compact = false;
  }

  // A landing makes a ground speed of one of his speeds.
  void keep_vx() {
    s.gv = s.vx;
    s.vy.set(0);
  }
  void keep_vy() { s.gv.set(signed_angle(s.angle) < 0 ? -s.vy.raw : s.vy.raw); }
};

}  // namespace hbx::sonic
