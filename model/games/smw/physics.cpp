// One frame of Super Mario World. Speeds are in 1/16 px per frame, and accelerations in 1/4096 px.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "model/games/smw/collision.hpp"

namespace hbx::smw {
namespace {

// By speed along the ground, in steps of 8.
struct Jump {
  int normal;
  int spin;
};
constexpr std::array<Jump, 8> jumps{
    {{80, 74}, {82, 76}, {85, 78}, {87, 80}, {90, 82}, {92, 85}, {95, 87}, {97, 90}}};
constexpr int fastest_jump_class = 6;  // that play reaches

// Going one way over one kind of ground. Running doubles a skid's braking.
struct Grade {
  int walk_limit;
  int run_limit;
  int sprint_limit;
  int acceleration;
  int skid;
  int friction;  // when he is faster, this way, than the ground's own drift
};
constexpr Grade level{20, 36, 48, 0x180, 0x280, 0x100};
constexpr Grade uphill{16, 28, 40, 0x100, 0x200, 0x200};
constexpr Grade downhill{36, 36, 48, 0x180, 0x300, 0x040};

constexpr int drift_speed = 16;
constexpr int slide_limit = 48;
constexpr int charging_speed = 35;
constexpr int fall_limit = 64;

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick), pad_(tick.pad) {}

  void play() {
    s.cell_changes = 0;
    move();
    Collision(s, tick_).resolve();
    if (!s.airborne()) duck_and_jump();
    travel();
    fall();
    if (s.spinning && s.ducking) {
      tick_.note(Rule::spin_ends_duck);
      s.ducking = false;
    }
    s.a_held = pad_.any(Pad::a);
    s.b_held = pad_.any(Pad::b);
    Blocks(s, tick_).advance();
    const Box box = body_of(s, tick_.player).box.moved(s.x.whole(), s.y.whole());
    s.touch = tick_.stage.objects.empty() ? 0 : tick_.stage.touched_by(box);
  }

 private:
  // A way is -1 for left and 1 for right.
  int downhill_way() const { return s.slope == Slope::flat ? 0 : s.slope == Slope::rising ? -1 : 1; }
  const Grade& grade(int way) const {
    return s.slope == Slope::flat ? level : way == downhill_way() ? downhill : uphill;
  }

  void move() {
    if (s.vy.raw < 0 && (s.blocked & above) != 0) {
      tick_.note(Rule::roof_stops_rise);
      s.vy.set(0);
    }
    s.x.add(s.speed() * 16);
    s.y.add(s.vy.raw * 16);
  }

  void duck_and_jump() {
    s.ducking = pad_.any(Pad::down) && !s.sliding;
    if (s.ducking) tick_.note(Rule::duck);
    const bool spin = pad_.any(Pad::a) && !s.a_held;
    if (!spin && (!pad_.any(Pad::b) || s.b_held)) return;
    if ((s.blocked & above) != 0) return tick_.note(Rule::jump_refused);
    jump(spin);
  }

  void jump(bool spin) {
    const int kind = std::min(std::abs(s.speed()) / 8, static_cast<int>(jumps.size()) - 1);
    const Jump& launch = jumps[static_cast<std::size_t>(kind)];
    tick_.note(static_cast<int>(Rule::jump_class_0) + std::min(kind, fastest_jump_class));
    if (spin) tick_.note(Rule::spin_jump);
    if (s.ducking) tick_.note(Rule::duck_jump);
    if (s.meter >= full_meter) tick_.note(Rule::sprint_jump);
    s.vy.set(spin ? -launch.spin : -launch.normal);
    s.footing = s.meter >= full_meter ? Footing::sprint_jump : Footing::jump;
    s.spinning = s.spinning || spin;
    s.sliding = false;
  }

  // Right wins over Left.
  void travel() {
    const bool steering = pad_.any(Pad::left | Pad::right) && (s.airborne() || !s.ducking);
    if (steering) return steer(pad_.any(Pad::right) ? 1 : -1);
    drain_meter();
    if (s.sliding && s.slope != Slope::flat) {
      tick_.note(Rule::slide);
      accelerate(downhill_way(), downhill.acceleration, slide_limit);
    } else if (!s.airborne()) {
      coast();
    }
  }

  void steer(int way) {
    if (s.sliding) tick_.note(Rule::slide_cancel);
    s.sliding = false;
    const Grade& ground = grade(way);
    const bool running = pad_.any(Pad::x | Pad::y);
    int acceleration = ground.acceleration;
    if (s.speed() * way < 0) {
      tick_.note(running ? Rule::run_skid : Rule::skid);
      acceleration = running ? 2 * ground.skid : ground.skid;
    }
    const bool may_charge = !s.airborne() || s.footing == Footing::sprint_jump;
    if (running && may_charge && std::abs(s.speed()) >= charging_speed) {
      charge_meter();
    } else {
      drain_meter();
    }
    int limit = running ? ground.run_limit : ground.walk_limit;
    if (s.meter >= full_meter) {
      tick_.note(Rule::sprint);
      limit = ground.sprint_limit;
    }
    accelerate(way, acceleration, limit);
  }

  void charge_meter() {
    tick_.note(s.airborne() ? Rule::meter_charge_in_air : Rule::meter_charge);
    s.meter = static_cast<u8>(std::min(s.meter + 2, full_meter));
  }

  void drain_meter() {
    if (s.meter > 0) --s.meter;
  }

  // At the limit he coasts for a frame, in the air too. That is why top speeds cycle.
  void accelerate(int way, int acceleration, int limit) {
    if (s.speed() * way >= limit) {
      tick_.note(way > 0 ? Rule::limit_right : Rule::limit_left);
      return coast();
    }
    tick_.note(way > 0 ? Rule::accelerate_right : Rule::accelerate_left);
    s.vx.add(way * acceleration);
  }

  // Toward the ground's own speed: none on the flat, a drift downhill on a slope.
  void coast() {
    const int rest = downhill_way() * drift_speed * 256;
    const int excess = s.vx.raw - rest;
    if (excess == 0) return;
    tick_.note(s.slope == Slope::flat ? Rule::friction : Rule::drift_downhill);
    const int way = excess > 0 ? 1 : -1;
    s.vx.add(-way * std::min(grade(way).friction, std::abs(excess)));
  }

  void fall() {
    if (s.vy.raw >= 0 && s.footing == Footing::jump) s.footing = Footing::fall;
    if (s.vy.raw > fall_limit) {
      tick_.note(Rule::fall_limit);
      s.vy.set(fall_limit);
    }
    const bool light = pad_.any(Pad::a | Pad::b);
    if (light) tick_.note(Rule::light_gravity);
    s.vy.add(light ? light_gravity : heavy_gravity);
  }

  State& s;
  Tick& tick_;
  Pad pad_;
};

struct Physics {
  using State = smw::State;
  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& state, int player) const {
    if (player != big_player) return 0;
    return state.ducking ? 2 : 1;
  }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::smw
