// This is what all the parts of a frame have in common.
#pragma once

#include "model/games/sonic/rules.hpp"
#include "model/games/sonic/sensors.hpp"

namespace hbx::sonic {

constexpr int curl_drop = upright_radii.height - compact_radii.height;

// Gives A, B and C as bits 0 to 2.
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

  // He curls down the screen, even on a wall or a ceiling.
  void curl() {
    s.rolling = s.compact = true;
    s.stance = Stance::other;
    s.y.add_whole(curl_drop);
  }

  // Stops a move that would take him past a side of the level, and ends the run below its bottom. The games
  // compare x without a sign, so a move to below 0 meets the right limit.
  void keep_within_limits() {
    constexpr int left_margin = 0x10;
    constexpr int right_margin = 0x128;
    constexpr int run_off = 0x40;
    if (!limited()) return;
    const auto x = static_cast<u16>((s.x.raw + s.vx.raw) >> 8);
    const int left = s.limits.left + left_margin;
    const int right = s.limits.right + right_margin + (s.limits.boss ? 0 : run_off);
    if (x < left || x >= right) {
      note(x < left ? Rule::limit_left : Rule::limit_right);
      s.x.set((x < left ? left : right) << 8);
      s.vx.set(0);
      s.gv.set(0);
    }
    fall_into_pit();
  }

  void fall_into_pit() {
    constexpr int screen_height = 224;
    if (!limited() || s.y.whole() <= s.limits.bottom + screen_height) return;
    note(Rule::pit);
    tick_.end = "pit";
  }

  // While he is hurt, what his sensors see stays in their buffer. This takes it from there.
  void keep_sensed() {
    s.sensed = {static_cast<u8>(s.sensed.first ^ s.unkept >> 8), static_cast<u8>(s.sensed.second ^ s.unkept)};
    s.unkept = 0;
  }

  // In a level that wraps, this brings him back onto the map.
  void wrap() {
    const int y = s.y.whole() & (map_height - 1);
    if (!s.limits.wraps || y == s.y.whole()) return;
    note(Rule::wrap);
    s.y.set_whole(y);
  }

  // Moves the row at which the camera keeps him a step toward this one.
  void look_toward(int row) {
    if (game.first_levels() && s.limits.wraps) {
      s.camera.look = static_cast<u8>(s.camera.look + std::clamp(row - s.camera.look, -2, 2));
    }
  }

  bool limited() const { return s.limits.right != nowhere; }
  const Speeds& speeds() const { return speeds_by_pace[static_cast<std::size_t>(s.pace)]; }
  Pad pad() const { return tick_.pad; }
  Terrain terrain() const { return {tick_.stage, s.layer, limited() ? map_height - 1 : -1}; }
  Radii radii() const { return s.compact ? compact_radii : upright_radii; }
  Sensor sensor(Direction direction, Shape::Solid sees) const { return {terrain(), direction, sees}; }
  Contact sense(Direction side, Shape::Solid sees, Sensed& sensed) const {
    return sense_corners(sensor(side, sees), side, s.x.whole(), s.y.whole(), radii(), sensed);
  }

  State& s;
  const Traits& game;

 private:
  Tick& tick_;
};

}  // namespace hbx::sonic
