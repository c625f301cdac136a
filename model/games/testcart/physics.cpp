// One frame of the test cartridge. Speeds are in 1/256 px per frame.
#include <algorithm>
#include <cstdlib>

#include "model/games/testcart/state.hpp"

namespace hbx::testcart {
namespace {

constexpr int tile = 16;
constexpr int acceleration = 24;
constexpr int friction = 16;
constexpr int top_speed = 2 * 256;
constexpr int jump_speed = -(5 * 256 + 64);
constexpr int rise_gravity = 64;
constexpr int fall_gravity = 128;
constexpr int top_fall = 4 * 256;

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    steer();
    jump();
    pull_down();
    move_across();
    move_up_or_down();
  }

 private:
  bool held(Pad::Button button) const { return tick_.pad.any(button); }
  bool solid(const Point& point) const {
    return tick_.stage.at(s.x.whole() + point.dx, s.y.whole() + point.dy) != Stage::empty;
  }
  static int tile_start(int pixel) { return pixel & -tile; }

  void steer() {
    if (held(Pad::left) == held(Pad::right)) {
      if (s.vx.raw != 0) tick_.note(Rule::friction);
      s.vx.add(-std::clamp<int>(s.vx.raw, -friction, friction));
      return;
    }
    tick_.note(held(Pad::left) ? Rule::run_left : Rule::run_right);
    const int speed = s.vx.raw + (held(Pad::left) ? -acceleration : acceleration);
    if (std::abs(speed) > top_speed) tick_.note(Rule::top_speed);
    s.vx.set(std::clamp(speed, -top_speed, top_speed));
  }

  void jump() {
    const bool pressed = held(Pad::a) && !s.jump_held;
    s.jump_held = held(Pad::a);
    if (s.grace == 0) return;
    --s.grace;
    if (!pressed) return;
    tick_.note(s.air ? Rule::late_jump : Rule::jump);
    if (s.grace == 0) tick_.note(Rule::last_moment_jump);
    s.vy.set(jump_speed);
    s.grace = 0;
  }

  void pull_down() {
    const bool rising = s.vy.raw < 0;
    if (rising && !held(Pad::a)) tick_.note(Rule::jump_cut);
    const int speed = s.vy.raw + (rising && held(Pad::a) ? rise_gravity : fall_gravity);
    if (speed > top_fall) tick_.note(Rule::fall_limit);
    s.vy.set(std::min(speed, top_fall));
  }

  void move_across() {
    s.x.add(s.vx.raw);
    if (s.vx.raw > 0 && (solid(top_right) || solid(bottom_right))) {
      tick_.note(Rule::wall_right);
      stop(s.x, s.vx, tile_start(s.x.whole() + top_right.dx) - width);
    } else if (s.vx.raw < 0 && (solid(top_left) || solid(bottom_left))) {
      tick_.note(Rule::wall_left);
      stop(s.x, s.vx, tile_start(s.x.whole()) + tile);
    }
  }

  void move_up_or_down() {
    s.y.add(s.vy.raw);
    const bool supported = s.vy.raw >= 0 && (solid(left_foot) || solid(right_foot));
    if (supported) {
      if (s.air) tick_.note(Rule::land);
      stop(s.y, s.vy, tile_start(s.y.whole() + left_foot.dy) - height);
      s.grace = grace_frames;
    } else if (s.vy.raw < 0 && (solid(top_left) || solid(top_right))) {
      tick_.note(Rule::head_bump);
      stop(s.y, s.vy, tile_start(s.y.whole()) + tile);
    } else if (s.vy.raw >= 0 && !s.air) {
      tick_.note(Rule::leave_ledge);
    }
    s.air = !supported;
  }

  static void stop(Fixed<8, u16>& position, Fixed<8, i16>& speed, int pixel) {
    position.set(pixel * 256);
    speed.set(0);
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = testcart::State;

  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& /*state*/, int /*player*/) { return 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::testcart
