// One frame of Metroid: what the buttons do in each of Samus's actions.
#include "model/games/metroid/body.hpp"
#include "model/games/metroid/state.hpp"

namespace hbx::metroid {
namespace {

constexpr int sideways = Pad::left | Pad::right;
constexpr int run_acceleration = 0x30;  // 1/256 px
constexpr int leap_top_speed = 0x12;    // 1/16 px
constexpr int jump_speed = -4;
constexpr int jump_gravity = 0x18;
constexpr int somersault_height = 24;
constexpr int shortest_jump = 32;
constexpr int uncurl_reach = 8;
constexpr int uncurl_lift = 11;
constexpr int first_repeat = 32;
constexpr int next_repeat = 8;

// Frames for which a picture is shown.
constexpr int slow_pictures = 4;
constexpr int brisk_pictures = 3;
constexpr int fast_pictures = 2;
constexpr int turning_picture = 8;

// Right wins over Left.
Facing way_of(Pad pad) { return pad.any(Pad::right) ? Facing::right : Facing::left; }

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick), held_(tick.pad), radius_(state.radius) {}

  void play() {
    read_pad();
    switch (s.action) {
      case Action::stand: stand(); break;
      case Action::run: airborne() ? leap() : run(); break;
      case Action::jump:
      case Action::aimed_jump: fly(); break;
      case Action::roll: roll(); break;
      case Action::aim: aim(); break;
    }
    s.touch = tick_.stage.objects.empty()
                  ? 0
                  : tick_.stage.touched_by(box_of(s.radius).moved(s.x.whole(), s.y.whole()));
  }

 private:
  bool airborne() const { return s.gravity != 0; }
  bool rising() const { return s.vy.raw < 0; }

  // Any change of the other buttons makes a held B count as pressed anew, and so does a timer.
  void read_pad() {
    const Pad before = held_ == Pad(s.held) ? held_ : Pad(s.held).without(Pad::b);
    pressed_ = held_.without(before.bits);
    firing_ = pressed_.any(Pad::b);
    s.held = static_cast<u8>(held_.bits);
    if (held_ != before) {
      s.repeat_timer = first_repeat;
    } else if (--s.repeat_timer == 0) {
      s.repeat_timer = next_repeat;
      firing_ = held_.any(Pad::b);
      if (firing_) tick_.note(Rule::fire_repeat);
    }
  }

  // Actions. From `stand` and `aim` she takes up a new one only after the frame's move.

  void stand() {
    if (held_ != Pad{}) halt();
    if (held_.any(sideways | Pad::down)) {
      choose_run_or_roll();
    } else if (pressed_.any(Pad::up)) {
      s.action = Action::aim;
    }
    if (firing_) fire();
    if (pressed_.any(Pad::a)) s.action = Action::jump;
    move(slow_pictures);
    if (s.action == Action::jump) take_off(Stance::jump, Rule::standing_jump);
    if (s.action == Action::aim) come_to_rest(Action::aim, Stance::aim);
    start_run_or_roll();
  }

  void aim() {
    tick_.note(Rule::aim);
    if (!held_.any(Pad::up)) s.action = Action::stand;
    if (held_.any(sideways | Pad::down)) choose_run_or_roll();
    const bool aims_into_run = s.action == Action::run && held_.any(Pad::up);  // has no firing picture
    if (firing_ && !aims_into_run) fire();
    if (pressed_.any(Pad::a)) s.action = Action::aimed_jump;
    move(slow_pictures);
    if (s.action == Action::aimed_jump) take_off(Stance::aimed_jump, Rule::aimed_jump);
    if (s.action == Action::stand) halt();
    start_run_or_roll();
  }

  void run() {
    push(s.facing);
    const Stance fitting = held_.any(Pad::up) ? Stance::aimed_run : Stance::run;
    if (fitting == Stance::aimed_run) tick_.note(Rule::aimed_run);
    if (s.stance != fitting) {
      tick_.note(Rule::run_frame_lost);
      show(fitting);
    } else if (pressed_.any(Pad::a)) {
      take_off(Stance::jump, Rule::running_jump);
      s.top_speed = leap_top_speed;
    } else {
      if (firing_) fire();
      steer_run();
    }
    move(brisk_pictures);
  }

  // In the air with the action `run`.
  void leap() {
    shape_leap();
    if (s.stance == Stance::run) s.stance = Stance::jump;
    steer_leap();
    if (firing_) fire_in_air();
    move(fast_pictures);
  }

  // In a jump from rest.
  void fly() {
    cut_jump();
    steer_jump();
    if (held_.any(Pad::up)) {
      s.stance = Stance::aimed_jump;
      s.action = Action::aimed_jump;
    }
    if (firing_) fire_in_air();
    if (!airborne()) halt();
    move(brisk_pictures);
  }

  void roll() {
    if (pressed_.any(Pad::up | Pad::a) && !held_.any(Pad::down) && uncurl()) return move(slow_pictures);
    if (pressed_.any(sideways)) {
      tick_.note(Rule::roll_turn);
      s.facing = way_of(pressed_);
      show(Stance::ball);
    }
    push(s.facing);
    if (!held_.any(sideways)) {
      if (s.vx.raw != 0) tick_.note(Rule::roll_stop);
      stop_sideways();
    }
    move(fast_pictures);
  }

  // On the ground.

  void choose_run_or_roll() {
    s.action = held_.any(sideways) ? Action::run : Action::roll;
    if (s.action == Action::run) s.facing = way_of(held_);
  }

  void start_run_or_roll() {
    if (s.action == Action::roll) return curl();
    if (s.action != Action::run) return;
    tick_.note(Rule::start_run);
    start_run();
  }

  // From anything but plain standing she starts in the aimed run, which costs her the next frame's buttons.
  void start_run() {
    if (s.stance != Stance::stand && s.stance != Stance::aim) s.picture_timer = 0;
    s.stance = s.stance == Stance::stand ? Stance::run : Stance::aimed_run;
    push(s.facing);
  }

  void steer_run() {
    if (!held_.any(sideways)) {
      tick_.note(Rule::stop);
      halt();
    } else if (way_of(held_) != s.facing) {
      tick_.note(Rule::turn);
      s.facing = way_of(held_);
      start_run();
    }
  }

  void curl() {
    if (tick_.player == 0 || airborne()) {
      tick_.note(Rule::curl_refused);
      s.action = Action::stand;
      return;
    }
    tick_.note(Rule::curl);
    s.stance = Stance::ball;
    s.curl = upright_pictures_in_curl;
    push(s.facing);
  }

  // The box is made taller for the test, and stays so for this frame's move, whatever the test finds.
  bool uncurl() {
    radius_ += uncurl_reach;
    const Body body(s, tick_, radius_);
    if (body.ceiling()) {
      tick_.note(Rule::uncurl_refused);
      return false;
    }
    tick_.note(body.head_on_boundary() ? Rule::uncurl : Rule::uncurl_untested);
    s.y.add_whole(-uncurl_lift);
    s.vy.set(0);
    halt();
    return true;
  }

  void halt() {
    if (held_.any(Pad::up)) return come_to_rest(Action::aim, Stance::aim);
    come_to_rest(Action::stand, Stance::stand);
  }

  void come_to_rest(Action action, Stance stance) {
    s.action = action;
    show(stance);
    stop_sideways();
  }

  void push(Facing way) { s.acceleration = way == Facing::right ? run_acceleration : -run_acceleration; }

  void stop_sideways() {
    s.vx.set(0);
    s.acceleration = 0;
  }

  // In the air.

  void take_off(Stance stance, Rule rule) {
    tick_.note(airborne() ? Rule::jump_from_air : rule);
    s.stance = stance;
    s.picture_timer = slow_pictures;
    s.risen = 0;
    s.vy.set_whole(jump_speed);
    s.gravity = jump_gravity;
  }

  void cut_jump() {
    if (!rising() || s.risen < shortest_jump || held_.any(Pad::a)) return;
    tick_.note(Rule::jump_cut);
    s.vy.set(0);
  }

  // `risen` is a byte, so far below the take-off counts as far above it.
  void shape_leap() {
    if (s.risen < somersault_height) {
      if (rising()) return;
      if (s.stance == Stance::somersault) tick_.note(Rule::somersault_ends);
      s.stance = Stance::jump;
    } else if (rising()) {
      if (s.stance == Stance::jump) tick_.note(Rule::somersault);
      if (s.stance != Stance::firing_jump) s.stance = Stance::somersault;
      if (s.risen >= shortest_jump && held_.any(Pad::up)) {
        tick_.note(Rule::somersault_aim);
        s.stance = Stance::aimed_jump;
      }
      cut_jump();
    }
  }

  void steer_leap() {
    if (held_.any(sideways)) {
      tick_.note(s.stance == Stance::somersault ? Rule::somersault_steer : Rule::leap_steer);
      push(way_of(held_));
      if (s.stance == Stance::somersault) return;
      s.facing = way_of(held_);
      show(Stance::jump);
    } else if (s.stance == Stance::jump) {
      tick_.note(Rule::leap_stop);
      stop_sideways();
    }
  }

  void steer_jump() {
    if (!held_.any(sideways)) return s.vx.set_whole(0);
    const Facing way = way_of(held_);
    tick_.note(way == s.facing ? Rule::jump_steer : Rule::jump_turn);
    if (way != s.facing) s.picture_timer = turning_picture;
    s.facing = way;
    s.vx.set_whole(way == Facing::right ? 1 : -1);
  }

  // Shots act on her only through the animation.

  void fire() {
    tick_.note(Rule::fire);
    s.picture_timer = 0;
  }

  void fire_in_air() {
    tick_.note(Rule::fire_in_air);
    if (s.stance != Stance::aimed_jump) return show(Stance::firing_jump);
    if (s.action != Action::run) s.picture_timer = 0;
  }

  void show(Stance stance) {
    s.stance = stance;
    s.picture_timer = 0;
    s.curl = 0;
  }

  // Returns the radius of the picture that will be drawn.
  u8 animate(int frames_per_picture) {
    if (s.picture_timer != 0 && --s.picture_timer != 0) return s.radius;
    s.picture_timer = static_cast<u8>(frames_per_picture);
    if (s.curl == 0) return s.stance == Stance::ball ? ball_radius : upright_radius;
    --s.curl;
    return upright_radius;
  }

  // She moves with the last frame's box, and gets the new picture's afterwards.
  void move(int frames_per_picture) {
    const u8 drawn = animate(frames_per_picture);
    Body body(s, tick_, radius_);
    body.move_vertically();
    if (body.move_sideways() && !airborne() && s.action != Action::roll) {
      tick_.note(Rule::wall_stop);
      halt();
    }
    if (drawn < s.radius) tick_.note(Rule::shrink);
    s.radius = drawn;
  }

  State& s;
  Tick& tick_;
  Pad held_;
  Pad pressed_;
  bool firing_ = false;
  int radius_;
};

struct Physics {
  using State = metroid::State;

  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) { return state.radius == ball_radius ? 1 : 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::metroid
