// One frame of Super Mario Bros. Speeds are in 1/16 px, accelerations in 1/4096 px and gravity in 1/256 px.
#include <array>
#include <cstdlib>

#include "model/mario/smb.hpp"

namespace hbx::smb {
namespace {

struct Jump {
  int below_pace;
  int speed;
  u8 gravity;
  u8 fall_gravity;
};
constexpr std::array<Jump, 5> jumps{{
    {9, -4, 0x20, 0x70},
    {16, -4, 0x20, 0x70},
    {25, -4, 0x1E, 0x60},
    {28, -5, 0x28, 0x90},
    {256, -5, 0x28, 0x90},
}};

struct Gait {
  int limit;
  int acceleration;
};
constexpr Gait running{40, 0xE4};
constexpr Gait walking{24, 0x98};
constexpr Gait slowing{24, 0xD0};

class Frame {
 public:
  Frame(State& state, Tick& tick)
      : s(state), tick_(tick), big_(tick.player == 1), held_(sides_of(tick.pad)) {}

  void play() {
    if (s.run_timer > 0) --s.run_timer;
    read_down();
    if (grounded() && tick_.pad.any(Pad::a) && !s.jump_held) jump();
    const Gait gait = choose_gait();
    if (grounded()) steer();
    if (grounded() || held_ != neither) accelerate(gait);
    s.x.add(speed() * 16);
    if (!grounded()) fly();
    if (speed() != 0) s.moving = speed() > 0 ? right : left;
    collide();
    s.jump_held = tick_.pad.any(Pad::a);
  }

 private:
  static u8 sides_of(Pad pad) {
    return static_cast<u8>((pad.any(Pad::right) ? right : neither) | (pad.any(Pad::left) ? left : neither));
  }
  bool grounded() const { return s.footing == Footing::ground; }
  bool tall() const { return big_ && !s.crouching; }
  int speed() const { return s.vx.raw >> 8; }
  void set_speed(int value) { s.vx.set((value << 8) | (s.vx.raw & 0xFF)); }
  bool solid(const Point& point) const {
    return tick_.stage.at(s.x.whole() + point.dx, s.y.whole() + point.dy) != Stage::empty;
  }

  void read_down() {
    bool down = tick_.pad.any(Pad::down);
    if (grounded() && down && held_ != neither) {
      tick_.note(Rule::down_cancels);
      down = false;
      held_ = neither;
    }
    if (grounded() || !big_) s.crouching = big_ && down;
    if (s.crouching) tick_.note(Rule::crouch);
  }

  void jump() {
    std::size_t kind = 0;
    while (s.pace >= jumps[kind].below_pace) ++kind;
    tick_.note(static_cast<std::size_t>(Rule::jump_class_0) + kind);
    s.footing = Footing::jump;
    s.y.set_fraction(0);
    s.vy.set(jumps[kind].speed * 256);
    s.gravity = jumps[kind].gravity;
    s.fall_gravity = jumps[kind].fall_gravity;
    s.jump_top = static_cast<u8>(s.y.whole());
    s.jump_margin = 1;
  }

  Gait choose_gait() {
    Gait gait = walking;
    const bool onward = grounded() && held_ == s.moving;
    if (!grounded() && s.pace >= 25) {
      tick_.note(Rule::air_run);
      gait = running;
    } else if (onward && tick_.pad.any(Pad::b)) {
      tick_.note(Rule::run);
      s.run_timer = 10;
      gait = running;
    } else if (onward && s.run_timer > 0) {
      tick_.note(Rule::run_on_timer);
      gait = running;
    } else if (s.fast_pace != 0 || s.pace >= 33) {
      tick_.note(Rule::slow_from_run);
      gait = slowing;
    }
    if (s.facing != s.moving) {
      tick_.note(Rule::turn);
      gait.acceleration *= 2;
    }
    return gait;
  }

  // The skid test reads the pad itself, so Down does not cancel a direction here.
  void steer() {
    if (s.pace >= 28) {
      tick_.note(Rule::fast_pace);
      s.fast_pace = s.pace;
    } else if (tick_.pad.without(Pad::a) != Pad{}) {
      if (sides_of(tick_.pad) == s.moving) {
        s.fast_pace = 0;
      } else if (s.pace < 11) {
        tick_.note(Rule::skid_stop);
        s.moving = s.facing;
        s.vx.set(0);
      }
    }
    if (held_ != neither) s.facing = held_;
  }

  void accelerate(const Gait& gait) {
    const int push = held_ & s.open_sides;
    if (push != neither || speed() != 0) {
      const bool rightward = push != neither ? (push & right) != 0 : speed() < 0;
      tick_.note(push == neither ? Rule::friction
                 : rightward     ? Rule::accelerate_right
                                 : Rule::accelerate_left);
      s.vx.add(rightward ? gait.acceleration : -gait.acceleration);
      if (rightward && speed() >= gait.limit) {
        tick_.note(Rule::limit_right);
        set_speed(gait.limit);
      } else if (!rightward && speed() < -gait.limit) {
        tick_.note(Rule::limit_left);
        set_speed(-gait.limit);
      }
    }
    s.pace = static_cast<u8>(std::abs(speed()));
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
    if (s.vy.whole() >= 4 && s.vy.fraction() >= 0x80) {
      tick_.note(Rule::fall_limit);
      s.vy.set(4 * 256);
    }
  }

  void collide() {
    const bool stood = grounded();
    if (stood) s.footing = Footing::fall;
    const int y = s.y.whole();
    if (y < 0) return tick_.note(Rule::above_screen);
    s.open_sides = both;
    if (y >= 207) return tick_.note(Rule::below_screen);

    if (y >= (tall() ? 32 : 16) && s.vy.raw < 0 && (y & 15) >= 4 && solid(tall() ? tall_head : short_head)) {
      tick_.note(Rule::head_bump);
      s.vy.set_whole(1);
    }
    if (s.vy.raw >= 0 && (solid(left_foot) || solid(right_foot))) {
      if ((y & 15) >= 5) {
        tick_.note(Rule::foot_in_wall);
        return meet_wall(s.moving == right ? right : left);
      }
      tick_.note(stood ? Rule::stand : Rule::land);
      s.y.set_whole(y & ~15);
      s.vy.set(0);
      s.footing = Footing::ground;
    } else if (stood) {
      tick_.note(Rule::leave_ground);
    }
    if (side_blocked(upper_left, lower_left)) return meet_wall(left);
    if (side_blocked(upper_right, lower_right)) return meet_wall(right);
  }

  bool side_blocked(const Point& upper, const Point& lower) const {
    return (tall() && s.y.whole() >= 32 && solid(upper)) || (s.y.whole() >= 8 && solid(lower));
  }

  void meet_wall(Side side) {
    s.open_sides &= static_cast<u8>(~side);
    if (side == right ? speed() < 0 : speed() > 0) return tick_.note(Rule::wall_behind);
    tick_.note(side == right ? Rule::wall_push_left : Rule::wall_push_right);
    set_speed(0);
    s.x.add_whole(side == right ? -1 : 1);
  }

  State& s;
  Tick& tick_;
  bool big_;
  u8 held_;
};

struct Physics {
  using State = smb::State;
  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& state, int player) const { return player == 0 ? 0 : state.crouching ? 2 : 1; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::smb
