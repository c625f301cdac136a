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

class Motion {
 public:
  Motion(State& state, Tick& tick)
      : s(state), tick_(tick), brother_(is_luigi(tick.player) ? luigi : mario), held_(sides_of(tick.pad)) {}

  void play() {
    if (s.run_timer > 0) --s.run_timer;
    read_down();
    if (grounded() && tick_.pad.any(Pad::a) && !s.jump_held) jump();
    const Gait gait = choose_gait();
    if (grounded()) steer();
    if (grounded() || held_ != neither) accelerate(gait);
    s.x.add(s.speed() * 16);
    if (!grounded()) fly();
    if (s.speed() != 0) s.moving = s.speed() > 0 ? right : left;
    s.jump_held = tick_.pad.any(Pad::a);
  }

 private:
  static u8 sides_of(Pad pad) {
    static constexpr std::array sides{neither, left, right, both};
    return sides[(pad.bits & (Pad::left | Pad::right)) / Pad::left];
  }
  bool grounded() const { return s.footing == Footing::ground; }

  void read_down() {
    bool down = tick_.pad.any(Pad::down);
    if (grounded() && down && held_ != neither) {
      tick_.note(Rule::down_cancels);
      down = false;
      held_ = neither;
    }
    const bool big = is_big(tick_.player);
    if (grounded() || !big) s.crouching = big && down;
    if (s.crouching) tick_.note(Rule::crouch);
  }

  void jump() {
    std::size_t kind = 0;
    while (s.pace >= jump_classes[kind].below_pace) ++kind;
    tick_.note(static_cast<std::size_t>(Rule::jump_class_0) + kind);
    s.footing = Footing::jump;
    s.y.set_fraction(0);
    s.vy.set(jump_classes[kind].speed * 256);
    s.gravity = brother_.gravity[kind];
    s.fall_gravity = brother_.fall_gravity[kind];
    s.jump_top = static_cast<u8>(s.y.whole());
    s.jump_margin = 1;
  }

  Gait choose_gait() {
    Gait gait = brother_.walking;
    const bool onward = grounded() && held_ == s.moving;
    if (!grounded() && s.pace >= air_run_pace) {
      tick_.note(Rule::air_run);
      gait = brother_.running;
    } else if (onward && tick_.pad.any(Pad::b)) {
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
    if (s.facing != s.moving && brother_.sharp_turns) {
      tick_.note(Rule::turn);
      gait.acceleration *= 2;
    }
    return gait;
  }

  // The skid test reads the pad itself, so Down does not cancel a direction here.
  void steer() {
    if (s.pace >= fast_pace) {
      tick_.note(Rule::fast_pace);
      s.fast_pace = s.pace;
    } else if (tick_.pad.without(Pad::a) != Pad{}) {
      if (sides_of(tick_.pad) == s.moving) {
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

  void fly() {
    const bool holding = tick_.pad.any(Pad::a) && s.jump_held;
    if (s.footing == Footing::fall || s.vy.raw >= 0) {
      tick_.note(Rule::fall);
      s.gravity = s.fall_gravity;
    } else if (!holding && static_cast<u8>(s.jump_top - s.y.whole()) >= s.jump_margin) {
      tick_.note(Rule::jump_cut);
      s.gravity = s.fall_gravity;
    } else {
      tick_.note(Rule::rise);
    }
    s.y.add(s.vy.raw);
    s.vy.add(s.gravity);
    if (s.vy.whole() >= fall_limit && s.vy.fraction() >= 0x80) {
      tick_.note(Rule::fall_limit);
      s.vy.set(fall_limit * 256);
    }
  }

  State& s;
  Tick& tick_;
  const Brother& brother_;
  u8 held_;
};

}  // namespace hbx::smb
