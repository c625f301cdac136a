// One frame of Mega Man 6. A change of activity acts at once, so a frame may hold two moves, or none.
// Shooting and charging change nothing in how he moves.
#include "model/games/megaman_3_5_6/state_mm6.hpp"

namespace hbx::slide_era::mm6 {
namespace {

constexpr int jump_whole = -6;
// Every flight starts with this fraction of vy. Gravity leaves its low bits alone and a floor clears them, so
// the game reads them as "in flight".
constexpr int flight_fraction = 0xCC;
constexpr int flight_mark = 0x0C;
constexpr int cut_from_whole = -5;
constexpr int fall_limit_whole = 7;
constexpr int step_frames = 6;
constexpr int slide_frames = 26;
constexpr int slide_extension = 4;
constexpr int crush_period = 8;

// One move along both axes, and the tests that follow it.
class Move {
 public:
  Move(State& state, Tick& tick) : s_(state), tick_(tick) {}

  // Returns whether he met a wall.
  bool by(int dx) {
    s_.vy.add(gravity);
    if (s_.vy.whole() > fall_limit_whole) {
      s_.vy.set_whole(fall_limit_whole);
      tick_.note(Rule::fall_limit);
    }
    s_.x.add(dx);
    s_.y.add(s_.vy.raw);
    way_ = dx < 0 ? left : right;

    bool walled = false;
    if (s_.activity == Activity::slide) {
      walled = test(sliding, true);
    } else {
      walled = s_.vy.raw < 0 ? test(rising, dx != 0) : test(falling, dx != 0);
    }
    if (lifted_) s_.y.add_whole(1);
    test_crush();
    return walled;
  }

 private:
  // A wall ends the tests.
  bool test(const Probes& probes, bool sideways) {
    test_level(probes.middle);
    if (test_wall(probes.waist)) return true;
    if (sideways && test_wall(probes.high_wall)) return noted(Rule::head_wall);
    for (const Point& corner : probes.corners) {
      if (test_level(corner)) tick_.note(corner.dy > 0 ? Rule::corner_floor : Rule::corner_ceiling);
    }
    return test_wall(sideways ? probes.low_wall : probes.high_wall) && noted(Rule::last_wall);
  }

  bool noted(Rule rule) {
    tick_.note(rule);
    return true;
  }

  // A point leaves its tile by the nearer side, whichever way he was going.
  static int way_out(int coordinate) {
    const int place = place_in_tile(coordinate);
    return place < tile_size / 2 ? -1 - place : tile_size - place;
  }

  bool test_level(const Point& point) {
    if (!solid(tick_.stage, s_, point)) return false;
    if (point.dy < 0) tick_.note(Rule::head_bump);
    s_.y.add_whole(way_out(s_.y.whole() + point.dy));
    s_.vy.set(s_.vy.raw < 0 ? s_.vy.fraction() : 0);
    lifted_ = true;
    return true;
  }

  bool test_wall(const Point& point) {
    if (!solid(tick_.stage, s_, point, way_)) return false;
    const int push = way_out(s_.x.whole() + way_ * point.dx);
    s_.x.add_whole(push);
    tick_.note(push < 0 ? Rule::wall_push_left : Rule::wall_push_right);
    return true;
  }

  void test_crush() {
    if (s_.clock % crush_period != 0) return;
    const bool high = s_.clock != 0 && s_.activity != Activity::slide;
    if (solid(tick_.stage, s_, high ? high_crush : low_crush)) tick_.end = "crushed";
  }

  State& s_;
  Tick& tick_;
  i8 way_ = right;
  bool lifted_ = false;  // by a floor or a ceiling
};

class Frame {
 public:
  Frame(State& state, Tick& tick) : s_(state), tick_(tick), controls_(read_controls(tick.pad, state)) {}

  void play() {
    const int start_x = s_.x.raw;
    if (tick_.pad.all(Pad::left | Pad::right)) tick_.note(Rule::left_wins);
    s_.clock = static_cast<u8>((s_.clock + 1) % clock_frames);
    switch (s_.activity) {
      case Activity::stand: standing(); break;
      case Activity::step: stepping(); break;
      case Activity::run: running(); break;
      case Activity::air: flying(); break;
      case Activity::slide: slide(); break;
    }
    s_.vx.set(s_.x.raw - start_x);
  }

 private:
  void standing() {
    if (s_.vy.whole() != 0) return take_off(Rule::leave_ground);
    if (controls_.jump_pressed) return jump_or_slide();
    if (controls_.way == neither) return stand(Rule::stand);
    turn();
    s_.timer = step_frames;
    walk(Activity::step, Rule::first_step);
  }

  void stepping() {
    if (controls_.jump_pressed) return jump_or_slide();
    if (--s_.timer != 0) return tick_.note(Rule::first_step_wait);
    controls_.way == neither ? stand(Rule::stop) : run(Rule::begin_run);
  }

  void running() {
    if (s_.vy.whole() != 0) return take_off(Rule::leave_ground);
    if (s_.vy.raw != 0) tick_.note(Rule::run_on_air);
    if (controls_.way == neither) return stand(Rule::stop);
    run(controls_.way == s_.face ? Rule::run : Rule::turn);
  }

  void flying() {
    if (!controls_.jump_held && s_.vy.raw < 0) cut_jump();
    turn();
    if (s_.vy.fraction() == 0) return run(Rule::land);
    if (controls_.way != neither) tick_.note(Rule::steer);
    walk(Activity::air, s_.vy.raw < 0 ? Rule::rise : Rule::fall);
  }

  void cut_jump() {
    if (s_.vy.whole() < cut_from_whole || (s_.vy.fraction() & flight_mark) != flight_mark) return;
    s_.vy.set_whole(0);
    tick_.note(Rule::jump_cut);
  }

  void stand(Rule why) { walk(Activity::stand, why); }

  void run(Rule why) {
    turn();
    if (!controls_.jump_pressed) return walk(Activity::run, why);
    tick_.note(why);
    jump_or_slide();
  }

  void jump_or_slide() {
    if (controls_.down) {
      s_.activity = Activity::slide;
      s_.timer = slide_frames;
      tick_.note(Rule::slide_start);
      slide();
    } else {
      if (s_.vy.raw != 0) tick_.note(Rule::jump_from_air);
      s_.vy.set_whole(jump_whole);
      take_off(Rule::jump);
    }
  }

  void take_off(Rule why) {
    s_.vy.set_fraction(flight_fraction);
    walk(Activity::air, why);
  }

  void slide() {
    if (Move(s_, tick_).by(s_.face * slide_speed)) return try_to_rise(Rule::slide_wall);
    if (s_.vy.fraction() > gravity) return try_to_rise(Rule::slide_off_ledge);
    if (controls_.jump_pressed && !controls_.down) return try_to_rise(Rule::slide_cancel);
    if (controls_.way != neither && controls_.way != s_.face) return try_to_rise(Rule::slide_turn);
    if (--s_.timer == 0) return try_to_rise(Rule::slide_timeout);
    tick_.note(Rule::slide);
  }

  void try_to_rise(Rule why) {
    tick_.note(why);
    turn();
    s_.timer = slide_extension;
    if (any_solid(tick_.stage, s_, headroom)) return tick_.note(Rule::slide_under_roof);
    s_.vy.fraction() == 0 ? stand(Rule::double_move) : take_off(Rule::double_move);
  }

  void turn() {
    if (controls_.way != neither) s_.face = controls_.way;
  }

  // He goes the way that is held, which need not be the way he faces.
  void walk(Activity activity, Rule why) {
    s_.activity = activity;
    tick_.note(why);
    Move(s_, tick_).by(controls_.way * walk_speed);
  }

  State& s_;
  Tick& tick_;
  Controls controls_;
};

struct Physics {
  using State = mm6::State;

  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) {
    if (state.activity == Activity::slide) return 1;
    return state.vy.raw < 0 ? 2 : 0;
  }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::slide_era::mm6
