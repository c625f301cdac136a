// What a frame on the ground and a frame in the air have in common.
#pragma once

#include "model/games/sonic/rules.hpp"
#include "model/games/sonic/sensors.hpp"

namespace hbx::sonic {

constexpr int top_speed = 0x600;
constexpr int acceleration = 0x0C;
constexpr int curl_drop = upright_radii.height - compact_radii.height;

// A, B and C, as bits 0 to 2.
constexpr u8 jump_buttons(Pad pad) { return static_cast<u8>(pad.bits / Pad::a & 7); }

class Frame {
 public:
  Frame(State& state, Tick& tick, const Traits& traits) : s(state), game(traits), tick_(tick) {}

 protected:
  void note(Rule rule) { tick_.note(rule); }
  bool held(int buttons) const { return tick_.pad.any(buttons); }
  bool jump_pressed() const { return (jump_buttons(tick_.pad) & ~s.jump_held) != 0; }

  void move() {
    s.x.add(s.vx.raw);
    s.y.add(s.vy.raw);
  }
  void shift(Direction direction, int pixels) {
    (sideways(direction) ? s.x : s.y).add_whole(sign_of(direction) * pixels);
  }

  Radii radii() const { return s.compact ? compact_radii : upright_radii; }
  Sensor sensor(Direction direction, Shape::Solid sees) const { return {tick_.stage, direction, sees}; }
  Contact sense(Direction side, Shape::Solid sees, Sensed& sensed) const {
    return sense_corners(sensor(side, sees), side, s.x.whole(), s.y.whole(), radii(), sensed);
  }

  State& s;
  const Traits& game;

 private:
  Tick& tick_;
};

}  // namespace hbx::sonic
