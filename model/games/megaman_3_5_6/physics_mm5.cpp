// One frame of Mega Man 5. Shooting and charging change nothing in how he moves.
#include "model/games/megaman_3_5_6/state_mm5.hpp"

namespace hbx::slide_era::mm5 {
namespace {

class Frame {
 public:
  Frame(State& state, Tick& tick)
      : s_(state), tick_(tick), controls_(read_controls(cancel_opposing(tick), state)) {}

  void play() {
    const int start_x = s_.x.raw;
    if (s_.stance == Stance::slide) {
      slide();
    } else if (feel_for_floor()) {
      on_ground();
    }
    s_.vx.set(s_.x.raw - start_x);
    s_.step_clock = s_.picture == Picture::step ? static_cast<u8>((s_.step_clock + 1) % step_frames) : 0;
  }

 private:
  // Returns whether he was on a floor and still is. If not, this is the whole frame.
  bool feel_for_floor() {
    if (!move_vertically(s_, tick_, upright, tuning)) {
      fly();
    } else if (s_.stance == Stance::ground) {
      return true;
    } else {
      enter(Stance::ground, Picture::run);
      tick_.note(Rule::land);
    }
    s_.last_way = controls_.way;
    if (controls_.way != neither) walk(Rule::steer);
    return false;
  }

  void fly() {
    if (s_.stance == Stance::ground && !tick_.fired.has(static_cast<int>(Rule::jump))) {
      tick_.note(Rule::leave_ground);
    }
    enter(Stance::air, Picture::jump);
    if (s_.vy.raw < 0 && !controls_.jump_held) {
      s_.vy.set(0);
      tick_.note(Rule::jump_cut);
    }
    tick_.note(s_.vy.raw < 0 ? Rule::rise : Rule::fall);
  }

  void on_ground() {
    if (controls_.jump_pressed && !controls_.down) return jump();
    if (controls_.jump_pressed && start_slide()) return;
    if (s_.picture == Picture::step && s_.step_clock < step_picture_frames) {
      return tick_.note(Rule::first_step_wait);
    }
    controls_.way == neither ? slow_down() : go();
  }

  void slow_down() {
    if (s_.picture == Picture::run) {
      enter(Stance::ground, Picture::step);
      tick_.note(Rule::last_step);
    } else {
      tick_.note(s_.picture == Picture::step ? Rule::stop : Rule::stand);
      enter(Stance::ground, Picture::idle);
    }
  }

  void go() {
    const bool in_run = s_.picture == Picture::run;
    const bool runs = s_.picture == Picture::step || (in_run && controls_.way == s_.last_way);
    enter(Stance::ground, runs ? Picture::run : Picture::step);
    s_.last_way = controls_.way;
    if (in_run) return walk(runs ? Rule::run : Rule::turn);
    walk(runs ? Rule::begin_run : Rule::first_step);
  }

  void walk(Rule why) {
    tick_.note(why);
    s_.face = controls_.way;
    move_ahead(s_, tick_, upright, walk_speed);
  }

  void jump() {
    s_.vy.set(-tuning.jump_speed);
    tick_.note(Rule::jump);
    feel_for_floor();
  }

  bool start_slide() {
    const i8 way = controls_.way == neither ? s_.face : controls_.way;
    if (any_solid(tick_.stage, s_, room_to_slide, way)) {
      tick_.note(Rule::slide_refused);
      return false;
    }
    enter(Stance::slide, Picture::slide);
    s_.last_way = way;
    s_.slide_timer = tuning.slide_frames;
    s_.y.add_whole(slide_drop);
    tick_.note(Rule::slide_start);
    slide_ahead();
    return true;
  }

  void slide() {
    if (!move_vertically(s_, tick_, sliding, tuning)) {
      tick_.note(Rule::slide_off_ledge);
      end_slide();
    } else if (controls_.jump_pressed && !controls_.down && !any_solid(tick_.stage, s_, headroom)) {
      tick_.note(Rule::slide_jump);
      jump();
    } else {
      slide_ahead();
    }
  }

  void slide_ahead() {
    if (controls_.way != neither && controls_.way != s_.last_way) {
      s_.last_way = controls_.way;
      s_.slide_timer = 0;
      tick_.note(Rule::slide_turn);
    }
    s_.face = s_.last_way;
    if (move_ahead(s_, tick_, sliding, slide_speed)) return try_to_rise(Rule::slide_wall);
    if (s_.slide_timer == 0 || --s_.slide_timer == 0) return try_to_rise(Rule::slide_timeout);
    tick_.note(Rule::slide);
  }

  void try_to_rise(Rule why) {
    tick_.note(why);
    if (any_solid(tick_.stage, s_, headroom)) return tick_.note(Rule::slide_under_roof);
    s_.y.add_whole(-slide_drop);
    end_slide();
  }

  void end_slide() {
    enter(Stance::ground, Picture::run);
    s_.vy.set(gravity);
  }

  void enter(Stance stance, Picture picture) {
    s_.stance = stance;
    s_.picture = picture;
    s_.step_clock = 0;
  }

  State& s_;
  Tick& tick_;
  Controls controls_;
};

struct Physics {
  using State = mm5::State;

  static State rest(int /*player*/, const Stage& /*stage*/) {
    State state;
    state.vy.set(tuning.rest_speed);
    return state;
  }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) {
    return state.stance == Stance::slide ? 1 : 0;
  }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::slide_era::mm5
