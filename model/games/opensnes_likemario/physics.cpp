// One frame of OpenSNES's likemario.
#include <algorithm>

#include "model/games/opensnes_likemario/state.hpp"

namespace hbx::opensnes::likemario {
namespace {

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    steer();
    if (tick_.pad.any(Pad::a) && !s.jump_held && !s.airborne()) jump();
    s.jump_held = tick_.pad.any(Pad::a);
    if (s.airborne()) {
      if (s.vy.raw + gravity > fall_limit) tick_.note(Rule::fall_limit);
      s.vy.set(std::min(s.vy.raw + gravity, fall_limit));
    }
    s.x.add(s.vx.raw);
    s.y.add(s.vy.raw);
    s.vy.raw >= 0 ? test_feet() : test_head();
    test_side();
    keep_on_map();
    if (s.action == Action::walk && s.vx.raw == 0) s.action = Action::stand;
    if (s.action == Action::jump && s.vy.raw >= 0) s.action = Action::fall;
  }

 private:
  // Left of the map and above it, everything is solid.
  bool solid(const Point& point) const {
    const int x = s.x.whole() + point.dx;
    const int y = s.y.whole() + point.dy;
    return x < 0 || y < 0 || tick_.stage.at(x, y) != Stage::empty;
  }
  static int tile_edge(int pixel) { return pixel & ~7; }
  static void stop_at(Fixed<8>& position, Fixed<8, i16>& speed, int pixel) {
    position.set(pixel * Fixed<8>::one);
    speed.set(0);
  }

  void steer() {
    const int way = tick_.pad.any(Pad::left) ? -1 : tick_.pad.any(Pad::right) ? 1 : 0;
    if (way == 0) {
      if (s.vx.raw != 0) tick_.note(Rule::friction);
      s.vx.add(-std::clamp<int>(s.vx.raw, -acceleration, acceleration));
      return;
    }
    if (s.action == Action::stand) s.action = Action::walk;
    tick_.note(way < 0 ? Rule::accelerate_left : Rule::accelerate_right);
    s.vx.add(way * acceleration);
    if (way * s.vx.raw > top_speed) {
      tick_.note(way < 0 ? Rule::limit_left : Rule::limit_right);
      s.vx.set(way * top_speed);
    }
  }

  void jump() {
    const bool high = tick_.pad.any(Pad::up);
    tick_.note(high ? Rule::high_jump : Rule::jump);
    s.action = Action::jump;
    s.vy.set(high ? high_jump_speed : jump_speed);
  }

  void test_feet() {
    if (solid(left_foot) || solid(right_foot)) {
      const int floor = tile_edge(s.y.whole());
      const bool was_below = s.y.raw - s.vy.raw >= (floor + 1) * Fixed<8>::one;
      tick_.note(!s.airborne() ? Rule::stand : was_below ? Rule::lifted : Rule::land);
      stop_at(s.y, s.vy, floor);
      if (s.airborne()) s.action = Action::stand;
    } else if (!s.airborne()) {
      tick_.note(Rule::leave_ground);
      s.action = Action::fall;
    }
  }

  void test_head() {
    if (!solid(head)) return;
    const int y = s.y.whole();
    tick_.note(y == tile_edge(y) ? Rule::head_bump_early : Rule::head_bump);
    stop_at(s.y, s.vy, tile_edge(y) + 8);
    s.action = Action::fall;
  }

  void test_side() {
    if (s.vx.raw > 0 && solid(right_side)) {
      tick_.note(Rule::wall_right);
      stop_at(s.x, s.vx, tile_edge(s.x.whole() + right_side.dx) - size);
    } else if (s.vx.raw < 0 && solid(left_side)) {
      tick_.note(Rule::wall_left);
      stop_at(s.x, s.vx, tile_edge(s.x.whole()) + 8);
    }
  }

  // Unlike a tile, an edge leaves him his fraction.
  void keep_on_map() {
    const int last = tick_.stage.area().width - size;
    if (const int x = s.x.whole(); x < 0 || x > last) {
      if (x > last) tick_.note(Rule::edge_right);
      s.x.set_whole(std::min(std::max(x, 0), last));
      s.vx.set(0);
    }
    if (s.y.whole() < 0) {
      s.y.set_whole(0);
      s.vy.set(0);
    }
    if (s.y.whole() > pit_below) tick_.end = "pit";
  }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = likemario::State;
  State rest(int /*player*/, const Stage& /*stage*/) const { return {}; }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }
  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::opensnes::likemario
