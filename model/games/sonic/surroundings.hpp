// What a real level does to him besides its tiles: wind, slides, water, loops, switches and the wrap.
#pragma once

#include <utility>

#include "model/games/sonic/frame.hpp"

namespace hbx::sonic {

// Its members are called in this order, once a frame.
class Surroundings : Frame {
 public:
  Surroundings(State& state, Tick& tick, const Traits& traits)
      : Frame(state, tick, traits),
        zones_(tick.stage.zones()),
        x_before_(s.x.whole()),
        y_before_(s.y.whole()) {}

  void before_move() {
    if (!zones_.empty() || s.sliding) {
      if (const Zone* wind = zone_at(ZoneId::wind, s.y.whole())) {
        blow(*wind);
      } else if (std::exchange(s.windy, false)) {
        s.stance = Stance::other;
      }
      slide();
    }
    // On the ground his sensors fill their buffer anew.
    if (s.unkept != 0 && !s.hurt) {
      if (s.air || s.held) keep_sensed();
      s.unkept = 0;
    }
    s.gust = false;
    if (s.layer != 0) note(Rule::second_layer);
  }

  // The games leave this out while he is hurt.
  void after_move() {
    s.last_held = zones_.empty() ? 0 : static_cast<u8>(pad().bits & directions);
    // In the wind, a landing gives him back his last animation rather than his walk.
    if (stance_in_wind_ != Stance::other && !s.air && !s.charging) s.stance = stance_in_wind_;
    if (game.second_levels()) wrap();
    if (s.shoes_time > 0 && --s.shoes_time == 0) {
      note(Rule::shoes_end);
      s.pace = Pace::dry;
    }
    if (s.underwater || s.water.level != nowhere) meet_water();
  }

  // In the first game, his place in a loop and his angle choose the layer. This too waits while he is hurt.
  void follow_loops() {
    if (!game.first_levels() || (zones_.empty() && s.layer == 0)) return;
    const int y = terrain().on_map(s.y.whole());
    if (zone_at(ZoneId::tunnel, y) != nullptr) return enter_tunnel();
    const Zone* loop = zone_at(ZoneId::loop, y);
    const bool behind = loop != nullptr && !(s.air && loop->value != 0) && behind_loop(*loop);
    if (behind != (s.layer != 0)) note(behind ? Rule::loop_behind : Rule::loop_front);
    s.layer = behind ? 1 : 0;
  }

  void end_frame() {
    if (game.second_levels()) {
      for (const Zone& zone : zones_) {
        if (zone.kind >= static_cast<int>(ZoneId::path_switch)) cross(zone);
      }
    }
    if (game.first_levels() && s.limits.wraps) scroll();
    if (s.water.level != nowhere) swing_water();
  }

 private:
  static constexpr int directions = Pad::up | Pad::down | Pad::left | Pad::right;

  const Zone* zone_at(ZoneId kind, int y) const {
    const Box pixel{s.x.whole(), y, 1, 1};
    for (const Zone& zone : zones_) {
      if (zone.kind == static_cast<int>(kind) && zone.box.overlaps(pixel)) return &zone;
    }
    return nullptr;
  }

  // The first game blows to the right and steers by the last frame's buttons, the second to the left by
  // these.
  void blow(const Zone& wind) {
    constexpr int wind_speed = 4;
    if (s.wind_blocked) return;
    s.windy = !s.hurt;
    if (s.hurt) return;
    note(Rule::wind);
    const bool first = game.first_levels();
    if (first && (s.gust || at_mouth(wind))) {
      note(Rule::wind_pull);
      s.y.add_whole(wind.value);
    }
    const int speed = first ? wind_speed : -wind_speed;
    const Pad steering = first ? Pad(s.last_held) : pad();
    s.x.add_whole(speed);
    s.y.add_whole((steering.any(Pad::down) ? 1 : 0) - (steering.any(Pad::up) ? 1 : 0));
    s.vx.set(speed << 8);
    s.vy.set(0);
    s.air = true;
    stance_in_wind_ = std::exchange(s.stance, Stance::other);
  }

  // The mouth was meant to be 128 px long, but the game has overwritten the low byte of x when it tests that.
  bool at_mouth(const Zone& wind) const { return (s.x.whole() & ~0xFF) + 1 < wind.box.x + 0x80; }

  void slide() {
    constexpr int slide_lock_frames = 5;
    const ZoneId kind = game.first_levels() ? ZoneId::water_slide : ZoneId::oil_slide;
    const Zone* zone = s.air ? nullptr : zone_at(kind, terrain().on_map(s.y.whole()));
    if (zone == nullptr && s.sliding) {
      note(Rule::slide_end);
      s.control_lock = slide_lock_frames;
    }
    s.sliding = zone != nullptr;
    if (zone == nullptr) return;
    const int speed = zone->value;
    if (kind == ZoneId::oil_slide && speed == 0) return skate();
    note(Rule::slide);
    s.stance = Stance::other;
    if (kind == ZoneId::water_slide) {
      s.gv.set(speed << 8);
      s.facing_left = speed < 0;
      return;
    }
    constexpr int oil_acceleration = 0x40;
    s.facing_left = s.gv.raw < 0;
    if (speed < 0 && s.gv.whole() > speed) s.gv.add(-oil_acceleration);
    if (speed > 0 && s.gv.whole() < speed) s.gv.add(oil_acceleration);
  }

  // On level oil a direction pushes him by 4, or by 8 once he goes that way, against a friction of 4.
  void skate() {
    constexpr int grip = 4;
    note(Rule::oil_slick);
    for (const int way : {-1, 1}) {
      if (!Pad(s.last_held).any(way < 0 ? Pad::left : Pad::right)) continue;
      s.stance = Stance::other;
      s.facing_left = way < 0;
      s.gv.add(way * grip);
      if ((s.gv.raw < 0) == (way < 0)) s.gv.add(way * grip);
    }
    if (s.gv.raw == 0) return;
    s.gv.add(-std::clamp<int>(s.gv.raw, -grip, grip));
    if (s.gv.raw == 0) s.stance = Stance::waiting;
  }

  void meet_water() {
    constexpr int fastest_exit = -0x1000;
    const int surface = s.water.level + (s.water.calm ? 0 : s.water.swell >> 9);
    if (s.underwater == (s.y.whole() > surface)) return;
    s.underwater = !s.underwater;
    s.pace = s.underwater ? Pace::water : Pace::dry;
    note(s.underwater ? Rule::water_enter : Rule::water_leave);
    if (s.underwater) {
      s.vx.set(s.vx.raw >> 1);
      s.vy.set(s.vy.raw >> 2);
      return;
    }
    s.vy.add(s.vy.raw);
    if (s.vy.raw >= fastest_exit) return;
    note(Rule::water_leave_limit);
    s.vy.set(fastest_exit);
  }

  void swing_water() {
    constexpr int middle = 0x1000;
    Water& water = s.water;
    water.swell_rate = static_cast<i16>(water.swell_rate + (water.ebbing ? -2 : 2));
    water.swell = static_cast<u16>(water.swell + water.swell_rate);
    water.ebbing = water.swell >= middle;
  }

  void enter_tunnel() {
    constexpr int push_speed = 0x200;
    if (s.rolling) return;
    note(s.gv.raw == 0 ? Rule::tunnel_push : Rule::tunnel);
    curl();
    if (s.gv.raw == 0) s.gv.set(push_speed);
  }

  // He is in front at the loop's left end and behind at its right. Between, he changes over at its top.
  bool behind_loop(const Zone& loop) const {
    constexpr int left_end = 0x2C;
    constexpr int right_end = 0xE0;
    const int x = s.x.whole() - loop.box.x;
    if (x < left_end || x >= right_end) return x >= right_end;
    return s.angle <= half_turn && (s.angle != 0 || s.layer != 0);
  }

  // A switch is a line, upright if it is 1 px wide. It acts if the frame ends beside it, on its other side.
  void cross(const Zone& zone) {
    const Box& line = zone.box;
    const bool upright = line.width == 1;
    const bool forward = upright ? s.x.whole() >= line.x : s.y.whole() >= line.y;
    if (forward == (upright ? x_before_ >= line.x : y_before_ >= line.y)) return;
    if (!line.overlaps({upright ? line.x : s.x.whole(), upright ? s.y.whole() : line.y, 1, 1})) return;
    if (s.air && (zone.value & only_grounded) != 0) return;
    const bool on = (zone.value & (forward ? on_forward : on_backward)) != 0;
    if (zone.kind == static_cast<int>(ZoneId::path_switch)) {
      if (on != (s.layer != 0)) note(Rule::path_switch);
      s.layer = on ? 1 : 0;
      return;
    }
    if (on || s.charging) note(on ? Rule::forced_roll : Rule::forced_roll_end);
    s.charging = on;
    if (on && !s.rolling) curl();
  }

  // In the air he has 32 px of play above and below the camera's row.
  int camera_step() const {
    constexpr int play = 32;
    constexpr int fast_scroll = 16;
    const int off = s.y.whole() - s.camera.y - s.camera.look - (s.rolling ? curl_drop : 0);
    if (s.air) return std::clamp(off - std::clamp(off, -play, play), -fast_scroll, fast_scroll);
    const bool fast = std::abs(s.gv.raw) >= 0x800;
    const int most = s.camera.look != Camera::level_look ? 2 : fast ? fast_scroll : 6;
    return std::clamp(off, -most, most);
  }

  void scroll() {
    const int step = camera_step();
    int y = s.camera.y + step;
    const bool at_bottom = step > 0 && y >= s.limits.bottom;
    if ((step < 0 && y <= top_of_wrap) || (at_bottom && y >= map_height)) {
      y &= map_height - 1;
      wrap();
    } else if (at_bottom) {
      y = s.limits.bottom;
    }
    s.camera.y = static_cast<i16>(y);
  }

  const std::vector<Zone>& zones_;
  int x_before_;
  int y_before_;
  Stance stance_in_wind_ = Stance::other;
};

}  // namespace hbx::sonic
