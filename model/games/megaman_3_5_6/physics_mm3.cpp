// One frame of Mega Man 3. Shots and the camera are here because the gun's picture gates the first step, and
// he can only fire while fewer than three shots are on the screen.
#include <cstdlib>

#include "model/games/megaman_3_5_6/state_mm3.hpp"

namespace hbx::slide_era::mm3 {
namespace {

constexpr int slide_jump_below = 12;  // of the slide's timer
constexpr int gun_frames = 16;
constexpr int shot_speed = 4;  // px, as are the next three
constexpr int muzzle_right = 15;
constexpr int muzzle_left = -16;
constexpr int scroll_limit = 8;

class Frame {
 public:
  Frame(State& state, Tick& tick)
      : s_(state),
        tick_(tick),
        start_x_(state.x),
        controls_(read_controls(cancel_opposing(tick), state)),
        fire_pressed_(tick.pad.any(Pad::b) && !state.fire_held) {}

  void play() {
    s_.fire_held = tick_.pad.any(Pad::b);
    if (s_.stance == Stance::slide) {
      slide();
    } else if (feel_for_floor()) {
      s_.stance == Stance::air ? land() : on_ground();
    }
    s_.vx.set(s_.x.raw - start_x_.raw);
    s_.step_clock = stepping() ? static_cast<u8>((s_.step_clock + 1) % step_frames) : 0;
    move_shots(follow_with_camera());
  }

 private:
  // With no floor, this is the whole of a frame in the air.
  bool feel_for_floor() {
    if (s_.vy.raw <= 0 && !controls_.jump_held) {
      s_.vy.set(tuning.rest_speed);
      tick_.note(Rule::jump_cut);
    }
    if (move_vertically(s_, tick_, upright, tuning)) return true;
    if (s_.stance != Stance::air) {
      if (s_.vy.raw > tuning.rest_speed) tick_.note(Rule::leave_ground);
      s_.stance = Stance::air;
      show_with_gun(Picture::jump);
    }
    tick_.note(s_.vy.raw < 0 ? Rule::rise : Rule::fall);
    if (controls_.way != neither) {
      s_.face = controls_.way;
      walk(Rule::steer);
    }
    use_gun();
    return false;
  }

  void land() {
    s_.stance = Stance::ground;
    show_with_gun(Picture::step);
    s_.step_clock = step_picture_frames;
    tick_.note(Rule::land);
  }

  void on_ground() {
    if (controls_.jump_pressed) {
      controls_.down ? start_slide() : jump();
    } else if (s_.picture == Picture::run || s_.picture == Picture::run_with_gun) {
      run();
    } else if (stepping() && s_.step_clock < step_picture_frames) {
      tick_.note(Rule::first_step_wait);
      use_gun();
    } else if (controls_.way != neither) {
      set_off();
    } else {
      stand();
    }
  }

  void jump() {
    s_.vy.set(-tuning.jump_speed);
    tick_.note(Rule::jump);
    feel_for_floor();
  }

  void run() {
    if (controls_.way == s_.face) {
      use_gun();
      walk(Rule::run);
    } else {
      show_with_gun(Picture::step);
      walk(controls_.way == neither ? Rule::last_step : Rule::turn);
    }
  }

  void set_off() {
    s_.face = controls_.way;
    use_gun();
    const bool stepped = stepping();
    show_with_gun(stepped ? Picture::run : Picture::step);
    walk(stepped ? Rule::begin_run : Rule::first_step);
  }

  void stand() {
    if (s_.gun_timer == 0) {
      tick_.note(stepping() ? Rule::stop : Rule::stand);
      show(Picture::idle);
    } else {
      tick_.note(stepping() ? Rule::gun_holds_pose : Rule::stand);
    }
    use_gun();
  }

  void walk(Rule why) {
    tick_.note(why);
    move_ahead(s_, tick_, upright, walk_speed);
  }

  void start_slide() {
    if (controls_.way != neither) s_.face = controls_.way;
    if (any_solid(tick_.stage, s_, room_to_slide, s_.face)) return tick_.note(Rule::slide_refused);
    s_.stance = Stance::slide;
    s_.slide_timer = tuning.slide_frames;
    s_.y.add_whole(slide_drop);
    show(Picture::slide);
    tick_.note(Rule::slide_start);
    slide_ahead();
  }

  void slide() {
    if (!move_vertically(s_, tick_, sliding, tuning)) {
      tick_.note(Rule::slide_off_ledge);
      end_slide(Picture::idle);
    } else if (controls_.way != neither && controls_.way != s_.face) {
      s_.face = controls_.way;
      try_to_rise(Rule::slide_turn);
    } else {
      slide_ahead();
    }
  }

  void slide_ahead() {
    if (move_ahead(s_, tick_, sliding, slide_speed)) return try_to_rise(Rule::slide_wall);
    if (s_.slide_timer == 0) return try_to_rise(Rule::slide_timeout);
    if (--s_.slide_timer < slide_jump_below && controls_.jump_pressed) return try_to_rise(Rule::slide_cancel);
    tick_.note(Rule::slide);
  }

  void try_to_rise(Rule why) {
    tick_.note(why);
    if (any_solid(tick_.stage, s_, head)) return tick_.note(Rule::slide_under_roof);
    end_slide(Picture::run);
    if (controls_.jump_pressed) {
      tick_.note(Rule::slide_jump);
      jump();
    }
  }

  void end_slide(Picture picture) {
    s_.stance = Stance::ground;
    s_.slide_timer = 0;
    show(picture);
  }

  bool stepping() const { return s_.picture == Picture::step || s_.picture == Picture::step_with_gun; }
  void shift_picture(int by) { s_.picture = static_cast<Picture>(static_cast<int>(s_.picture) + by); }

  void show(Picture picture) {
    s_.picture = picture;
    s_.step_clock = 0;
  }

  void show_with_gun(Picture picture) {
    show(picture);
    if (s_.gun_timer != 0) shift_picture(1);
  }

  // The gun's timer runs only on the frames that could fire it.
  void use_gun() {
    if (s_.gun_timer != 0 && --s_.gun_timer == 0) holster();
    if (!fire_pressed_) return;
    const auto free = std::find_if(s_.shots.rbegin(), s_.shots.rend(),
                                   [](const Shot& shot) { return shot.way == neither; });
    if (free == s_.shots.rend()) return tick_.note(Rule::shot_refused);
    if (s_.gun_timer == 0) shift_picture(1);
    s_.gun_timer = gun_frames;
    *free = {static_cast<i16>(s_.screen_x + moved() + (s_.face == right ? muzzle_right : muzzle_left)),
             s_.face};
    tick_.note(Rule::shoot);
  }

  void holster() {
    tick_.note(stepping() ? Rule::holster_restarts_step : Rule::holster);
    if (s_.picture == Picture::idle || s_.picture == Picture::run) tick_.note(Rule::holster_after_slide);
    shift_picture(-1);
    s_.step_clock = 0;
  }

  int moved() const { return s_.x.whole() - start_x_.whole(); }

  // Returns the px scrolled. The camera only goes his way, and only while he is past the middle.
  int follow_with_camera() {
    const i8 way = moved() < 0 ? left : right;
    const int place = s_.screen_x + moved();
    const int lead = std::max(0, way * (place - screen_middle));
    const int scroll = way * (lead <= scroll_limit ? lead : std::min(std::abs(moved()), scroll_limit));
    if (lead > scroll_limit) tick_.note(Rule::camera_lags);
    s_.screen_x = static_cast<i16>(place - scroll);
    return scroll;
  }

  void move_shots(int scroll) {
    for (Shot& shot : s_.shots) {
      if (shot.way == neither) continue;
      shot.x = static_cast<i16>(shot.x + shot.way * shot_speed - scroll);
      if (shot.x < 0 || shot.x >= screen_width) {
        shot = {};
        tick_.note(Rule::shot_gone);
      }
    }
  }

  State& s_;
  Tick& tick_;
  Fixed<8> start_x_;
  Controls controls_;
  bool fire_pressed_;
};

struct Physics {
  using State = mm3::State;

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

}  // namespace hbx::slide_era::mm3
