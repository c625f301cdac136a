// The player of Super Mario Bros. under the pad: the part of a frame that knows nothing of tiles.
// Speeds are in 1/16 px, accelerations in 1/4096 px and gravity in 1/256 px.
#pragma once

#include <array>
#include <cstdlib>

#include "model/games/smb/state.hpp"

namespace hbx::smb {

struct JumpClass {
  int below_pace;
  int speed;  // px
};
constexpr std::array<JumpClass, 5> jump_classes{{{9, -4}, {16, -4}, {25, -4}, {28, -5}, {256, -5}}};

struct Gait {
  int limit;
  int acceleration;
};

struct Brother {
  std::array<u8, 5> gravity;  // by jump class
  std::array<u8, 5> fall_gravity;
  Gait running;
  Gait walking;
  Gait slowing;
  bool sharp_turns;
};
constexpr Brother mario{.gravity = {0x20, 0x20, 0x1E, 0x28, 0x28},
                        .fall_gravity = {0x70, 0x70, 0x60, 0x90, 0x90},
                        .running = {40, 0xE4},
                        .walking = {24, 0x98},
                        .slowing = {24, 0xD0},
                        .sharp_turns = true};
constexpr Brother luigi{.gravity = {0x18, 0x18, 0x18, 0x22, 0x22},
                        .fall_gravity = {0x42, 0x42, 0x3E, 0x5D, 0x5D},
                        .running = {40, 0xB4},
                        .walking = {24, 0x68},
                        .slowing = {24, 0xA0},
                        .sharp_turns = false};

constexpr u8 run_on_frames = 10;
constexpr int skid_stop_below_pace = 11;
constexpr int air_run_pace = 25;
constexpr int fast_pace = 28;
constexpr int hard_braking_pace = 33;
constexpr int fall_limit = 4;  // px

// Both brothers swim alike.
struct Stroke {
  int speed;  // 1/256 px
  u8 gravity;
  u8 fall_gravity;
};
constexpr Stroke open_water_stroke{-0x180, 0x0D, 0x0A};
constexpr Stroke whirlpool_stroke{-0x100, 0x04, 0x09};
constexpr u8 stroke_frames = 32;
constexpr int wading_limit = 16;
constexpr int surface_y = 20;
constexpr u8 surface_gravity = 0x18;
constexpr unsigned swimming_depth = 208;  // In water, the pad is read only from y = 0 to just above this.

constexpr int climb_up_speed = -0xE0;  // 1/256 px
constexpr int climb_down_speed = 0x1FF;

inline u8 sides_of(Pad pad) {
  static constexpr std::array sides{neither, left, right, both};
  return sides[(pad.bits & (Pad::left | Pad::right)) / Pad::left];
}

inline Controls read_pad(State& s, Tick& tick) {
  Pad pad = s.menu_button ? tick.pad.bits | Pad::select : tick.pad;
  if (s.water && static_cast<unsigned>(s.y.whole()) >= swimming_depth) [[unlikely]] {
    if (pad != Pad{}) tick.note(Rule::pad_ignored);
    pad = {};
  }
  const Controls controls{pad, sides_of(pad), pad.any(Pad::down)};
  if (s.footing != Footing::ground || !controls.down || controls.held == neither) return controls;
  tick.note(Rule::down_cancels);
  return {pad};
}

class Motion {
 public:
  Motion(State& state, Tick& tick, const Controls& controls)
      : s(state),
        tick_(tick),
        brother_(is_luigi(tick.player) ? luigi : mario),
        pad_(controls.pad),
        held_(controls.held),
        down_(controls.down) {}

  void play() {
    if (grounded() || !s.big) s.crouching = s.big && down_;
    if (s.crouching) tick_.note(Rule::crouch);
    if (s.morph != 0) [[unlikely]] {
      tick_.note(Rule::morph_holds);
    }
    if (s.footing == Footing::climb) [[unlikely]] {
      climb();
    } else {
      if (pad_.any(Pad::a) && !s.jump_held && s.spring.phase == 0) press_jump();
      const Gait gait = choose_gait();
      if (s.morph == 0) move(gait);
    }
    if (s.speed() != 0) s.moving = s.speed() > 0 ? right : left;
  }

 private:
  bool grounded() const { return s.footing == Footing::ground; }
  bool swimming() const { return s.water && s.footing == Footing::jump; }
  bool at_surface() const { return static_cast<u8>(s.y.whole()) < surface_y; }

  void press_jump() {
    if (s.water) [[unlikely]] {
      if (grounded() || s.stroke_timer > 0 || s.vy.raw >= 0) return stroke();
      tick_.note(Rule::stroke_refused);
    } else if (grounded()) {
      std::size_t kind = 0;
      while (s.pace >= jump_classes[kind].below_pace) ++kind;
      tick_.note(static_cast<std::size_t>(Rule::jump_class_0) + kind);
      take_off(jump_classes[kind].speed * 256, brother_.gravity[kind], brother_.fall_gravity[kind]);
    }
  }

  void stroke() {
    tick_.note(s.whirling ? Rule::stroke_in_whirlpool : Rule::stroke);
    const Stroke& kind = s.whirling ? whirlpool_stroke : open_water_stroke;
    take_off(kind.speed, kind.gravity, kind.fall_gravity);
    s.stroke_timer = stroke_frames;
    if (!at_surface()) return;
    tick_.note(Rule::stroke_at_surface);
    s.vy.set_whole(0);
  }

  void take_off(int speed, u8 gravity, u8 fall_gravity) {
    s.footing = Footing::jump;
    s.y.set_fraction(0);
    s.vy.set(speed);
    s.gravity = gravity;
    s.fall_gravity = fall_gravity;
    s.jump_top = static_cast<u8>(s.y.whole());
    s.jump_margin = 1;
  }

  Gait choose_gait() {
    Gait gait = brother_.walking;
    const bool onward = grounded() && held_ == s.moving && !s.water;
    if (!grounded() && s.pace >= air_run_pace) {
      tick_.note(Rule::air_run);
      gait = brother_.running;
    } else if (onward && pad_.any(Pad::b)) {
      tick_.note(Rule::run);
      s.run_timer = run_on_frames;
      gait = brother_.running;
    } else if (onward && s.run_timer > 0) {
      tick_.note(Rule::run_on_timer);
      gait = brother_.running;
    } else if (s.fast_pace != 0 || s.pace >= hard_braking_pace) {
      tick_.note(Rule::slow_from_run);
      gait = brother_.slowing;
    }
    if (s.water && grounded()) [[unlikely]] {
      tick_.note(Rule::wade);
      gait.limit = wading_limit;
    }
    if (s.facing != s.moving && brother_.sharp_turns) {
      tick_.note(Rule::turn);
      gait.acceleration *= 2;
    }
    return gait;
  }

  void move(const Gait& gait) {
    s.climb_timer = climb_wait_frames;
    if (grounded() || swimming()) steer();
    if (grounded() || held_ != neither) accelerate(gait);
    advance();
    if (!grounded()) fly();
  }

  // The skid test reads the pad itself, so Down does not cancel a direction here.
  void steer() {
    if (s.pace >= fast_pace) {
      tick_.note(Rule::fast_pace);
      s.fast_pace = s.pace;
    } else if (pad_.without(Pad::a) != Pad{}) {
      if (sides_of(pad_) == s.moving) {
        s.fast_pace = 0;
      } else if (s.pace < skid_stop_below_pace) {
        tick_.note(Rule::skid_stop);
        s.moving = s.facing;
        s.vx.set(0);
      }
    }
    if (held_ != neither) s.facing = held_;
  }

  void accelerate(const Gait& gait) {
    const int push = held_ & s.open_sides;
    if (push != neither || s.speed() != 0) {
      const bool rightward = push != neither ? (push & right) != 0 : s.speed() < 0;
      const Rule pushed = rightward ? Rule::accelerate_right : Rule::accelerate_left;
      tick_.note(push == neither ? Rule::friction : pushed);
      s.vx.add(rightward ? gait.acceleration : -gait.acceleration);
      if (rightward && s.speed() >= gait.limit) {
        tick_.note(Rule::limit_right);
        s.set_speed(gait.limit);
      } else if (!rightward && s.speed() < -gait.limit) {
        tick_.note(Rule::limit_left);
        s.set_speed(-gait.limit);
      }
    }
    s.pace = static_cast<u8>(std::abs(s.speed()));
  }

  // A spring holds him still, and the scroll then takes the spring's phase for his stride.
  void advance() {
    const int from = s.x.whole();
    if (s.spring.phase == 0) s.x.add(s.speed() * 16);
    s.screen.stride = static_cast<u8>(s.x.whole() - from + s.spring.phase);
    if (s.wind) [[unlikely]] {
      blow();
    }
  }

  // The wind blows on every fourth frame for 128 frames, and then on every second one for as long.
  void blow() {
    const int counter = s.frame_counter();
    if (s.water || counter % (counter < 128 ? 4 : 2) != 0) return;
    tick_.note(Rule::wind);
    s.x.add_whole(1);
    ++s.screen.stride;
  }

  void fly() {
    const bool holding = pad_.any(Pad::a) && s.jump_held;
    if (s.footing == Footing::fall || s.vy.raw >= 0) {
      tick_.note(Rule::fall);
      s.gravity = s.fall_gravity;
    } else if (!holding && static_cast<u8>(s.jump_top - s.y.whole()) >= s.jump_margin) {
      tick_.note(Rule::jump_cut);
      s.gravity = s.fall_gravity;
    } else {
      tick_.note(Rule::rise);
    }
    if (swimming() && at_surface()) [[unlikely]] {
      tick_.note(Rule::surface);
      s.gravity = surface_gravity;
    }
    if (s.spring.phase != 0 && s.freeze == 0) return;
    if (s.fall(s.gravity, fall_limit)) tick_.note(Rule::fall_limit);
  }

  void climb() {
    const bool up = pad_.any(Pad::up);
    if (up || down_) tick_.note(up ? Rule::climb_up : Rule::climb_down);
    s.vy.set(up ? climb_up_speed : down_ ? climb_down_speed : 0);
    if (s.morph != 0) return;
    s.y.add(s.vy.raw);
    const int push = held_ & s.open_sides;
    if (push == neither) {
      s.climb_timer = 0;
    } else if (s.climb_timer > 0) {
      tick_.note(Rule::climb_round_waits);
    } else {
      tick_.note(Rule::climb_round);
      // He goes 14 px to the far side of what he holds, or 4 px off the near side.
      const int step = (push & right) != 0 ? (s.facing == right ? 14 : 4) : (s.facing == right ? -4 : -14);
      s.x.add_whole(step);
      s.climb_timer = climb_wait_frames;
      s.facing = held_ ^ both;
    }
  }

  State& s;
  Tick& tick_;
  const Brother& brother_;
  Pad pad_;
  u8 held_;
  bool down_;
};

}  // namespace hbx::smb
