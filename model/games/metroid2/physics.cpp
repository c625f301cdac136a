// One frame of Metroid II: what the buttons do in each of Samus's postures. All distances are whole pixels.
#include "model/games/metroid2/body.hpp"
#include "model/games/metroid2/state.hpp"

namespace hbx::metroid2 {
namespace {

// clang-format off
constexpr std::array<i8, arc_end - arc_start> arc_steps{
    -2, -2, -2, -2, -1, -2, -1, -2,                              // a bounce leaves these out
    -1, -1, -1, -1, -1, -1, 0, -1, -1, 0, -1, 0, -1, 0,          // up to the peak
    0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1,  // and down
    2, 1, 2, 1, 2, 2, 2, 2, 3, 2, 2, 3, 2, 2, 3, 2, 3, 2, 3, 2, 3, 2,
    3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3};
constexpr std::array<i8, fall_end + 1> fall_steps{
    1, 1, 1, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1, 2, 1, 2, 2, 1, 2, 2, 2, 3};
// clang-format on

constexpr int sideways = Pad::left | Pad::right;
constexpr int climb_step = -2;
constexpr int roll_step = 2;
constexpr int bouncing_drop = 2;
constexpr int stopping_lift = 8;

// In frames.
constexpr int turn_time = 2;
constexpr int jump_start_time = 6;
constexpr int sideways_hold = 8;
constexpr int upright_hold = 16;
constexpr int air_jump_time = 16;

// The run's animation shares the crouch's timer.
constexpr int stride_per_frame = 3;
constexpr int stride_cycle = 48;

constexpr int button_of(Facing way) { return way == Facing::right ? Pad::right : Pad::left; }

class Frame {
 public:
  Frame(State& state, Tick& tick)
      : s(state), tick_(tick), body_(state, tick), held_(tick.pad), pressed_(tick.pad.without(state.held)) {}

  void play() {
    s.clock = (s.clock + 1) & 3;
    s.held = static_cast<u8>(held_.bits);
    if (s.posture == Posture::turn) go_on_turning();
    act();
    if (s.posture == Posture::run && s.hold_timer >= stride_cycle) s.hold_timer = 0;
    if (s.air_jump_timer > 0) --s.air_jump_timer;
    body_.finish_frame();
  }

 private:
  void act() {
    switch (s.posture) {
      case Posture::stand: return body_.find_floor() ? stand() : leave_ground(Posture::fall);
      case Posture::run: return body_.find_floor() ? run() : leave_ground(Posture::fall);
      case Posture::crouch: return body_.find_floor() ? crouch() : leave_ground(Posture::fall);
      case Posture::ball: return body_.find_floor() ? roll() : leave_ground(Posture::ball_fall);
      case Posture::jump_start:
      case Posture::spin_start: return start_jump();
      case Posture::jump:
      case Posture::bounce: return jump();
      case Posture::spin: return spin();
      case Posture::fall: return fall();
      case Posture::ball_fall: return fall_as_ball();
      case Posture::turn: return;
    }
  }

  void become(Posture posture, Rule rule) {
    tick_.note(rule);
    s.posture = posture;
  }

  // Right wins over Left.
  Facing way_held() const { return held_.any(Pad::right) ? Facing::right : Facing::left; }

  // On the ground.

  void leave_ground(Posture falling) {
    become(falling, Rule::leave_ground);
    s.fall_place = 1;
  }

  void go_on_turning() {
    body_.find_floor();
    if (pressed_.any(Pad::a)) {
      become(Posture::run, Rule::turn_cut_short);
    } else if (--s.turn_timer == 0) {
      s.posture = Posture::run;
    }
  }

  void stand() {
    s.hold_timer = 0;
    if (pressed_.any(Pad::down) && !held_.any(sideways)) return begin_crouch(Rule::crouch);
    if (pressed_.any(Pad::a)) return try_jump(Posture::jump_start, Rule::standing_jump);
    if (held_.any(sideways)) walk();
  }

  void run() {
    s.hold_timer += stride_per_frame;
    if (!held_.any(sideways)) return stop();
    if (pressed_.any(Pad::a)) return try_jump(Posture::spin_start, Rule::spin_jump);
    walk();
  }

  void stop() {
    become(Posture::stand, Rule::stop);
    if (pressed_.any(Pad::down)) return begin_crouch(Rule::crouch);
    if (!pressed_.any(Pad::a)) return;
    s.y = static_cast<u16>((s.y & 0xFF00) | ((s.y - stopping_lift) & 0xFF));  // no borrow from the high byte
    try_jump(Posture::jump_start, Rule::lifted_jump);
    if (s.posture == Posture::stand) tick_.note(Rule::lift_without_jump);
  }

  void walk() {
    if (way_held() != s.facing) {
      become(Posture::turn, Rule::turn);
      s.facing = way_held();
      s.turn_timer = turn_time;
      return;
    }
    become(body_.step(s.facing, 1 + (s.clock & 1)) ? Posture::run : Posture::stand, Rule::walk);
  }

  void try_jump(Posture posture, Rule rule) {
    if (body_.ceiling()) return tick_.note(Rule::jump_refused);
    take_off(posture, rule);
  }

  void take_off(Posture posture, Rule rule) {
    become(posture, rule);
    s.jump_place = climb_start;
    s.start_frames = 0;
  }

  void begin_crouch(Rule rule) {
    become(Posture::crouch, rule);
    s.hold_timer = 0;
  }

  void crouch() {
    for (const Facing way : {Facing::right, Facing::left}) {
      if (!held_.any(button_of(way))) continue;
      if (held_for(sideways_hold) || pressed_.any(button_of(way))) return lean(way);
    }
    if (pressed_.any(Pad::a)) {
      if (held_.any(sideways)) return take_off(Posture::spin, Rule::crouch_spin);
      take_off(Posture::jump, Rule::crouch_jump);
    } else if (held_.any(Pad::down)) {
      if (pressed_.any(Pad::down) || held_for(upright_hold)) curl();
    } else if (held_.any(Pad::up)) {
      if (pressed_.any(Pad::up) || held_for(upright_hold)) try_standing(Rule::stand_up);
    }
  }

  // Counts a frame for which a direction is held in a crouch.
  bool held_for(int frames) {
    if (++s.hold_timer < frames) return false;
    tick_.note(Rule::crouch_timeout);
    return true;
  }

  void lean(Facing way) {
    s.hold_timer = 0;
    if (way != s.facing) {
      tick_.note(Rule::crouch_turn);
      s.facing = way;
    } else if (!try_standing(Rule::stand_up)) {
      become(Posture::ball, Rule::curl_under_roof);
    }
  }

  bool try_standing(Rule rule) {
    const bool room = body_.room_to_stand();
    tick_.note(room ? rule : Rule::stand_refused);
    if (room) s.posture = Posture::stand;
    return room;
  }

  void curl() {
    become(Posture::ball, Rule::curl);
    s.last_drop = 0;
  }

  void roll() {
    if (pressed_.any(Pad::down)) return;
    if (pressed_.any(Pad::up)) return uncurl();
    if (s.last_drop >= bouncing_drop) return bounce();
    s.last_drop = 0;
    if (!held_.any(sideways)) return;
    tick_.note(Rule::roll);
    s.facing = way_held();
    body_.step(s.facing, roll_step);
  }

  void uncurl() {
    if (body_.room_to_crouch()) return begin_crouch(Rule::uncurl);
    tick_.note(Rule::uncurl_refused);
    s.last_drop = 0;
  }

  void bounce() {
    if (held_.any(Pad::down)) return tick_.note(Rule::bounce_held_down);
    become(Posture::bounce, Rule::bounce);
    s.jump_place = arc_bounce;
  }

  // In the air.

  void start_jump() {
    if (!held_.any(Pad::a)) {
      tick_.note(Rule::start_cut);
      return finish_start();
    }
    tick_.note(Rule::start_rise);
    if (!body_.step_vertically(climb_step - (s.clock >> 1))) {
      try_standing(Rule::start_bump);
    } else if (++s.start_frames >= jump_start_time) {
      finish_start();
    } else if (held_.any(sideways)) {
      steer(way_held());
    }
  }

  void finish_start() {
    if (s.posture == Posture::jump_start) {
      s.posture = Posture::jump;
      return;
    }
    s.posture = Posture::spin;
    s.drift = Drift::none;
    aim_drift();
    if (held_.all(sideways)) s.drift = Drift::stuck;
  }

  void jump() {
    cut_jump();
    if (!follow_jump()) return;
    if (s.posture == Posture::bounce && pressed_.any(Pad::up)) uncurl_in_air();
    steer_both_ways();
  }

  // The frame on which B opens a spin is still steered as a spin.
  void spin() {
    if (pressed_.any(Pad::b)) become(Posture::jump, Rule::spin_broken);
    cut_jump();
    if (s.jump_place >= arc_start && s.drift == Drift::none && held_.any(Pad::up) && s.clock != 0) {
      return tick_.note(Rule::spin_hover);
    }
    if (!follow_jump()) return;
    aim_drift();
    if (s.drift == Drift::stuck) tick_.note(Rule::spin_stuck);
    if (s.drift != Drift::right && s.drift != Drift::left) return;
    tick_.note(Rule::spin_drift);
    body_.step(s.drift == Drift::right ? Facing::right : Facing::left, 1);
  }

  // Here Left wins over Right.
  void aim_drift() {
    if (held_.any(sideways)) s.drift = held_.any(Pad::left) ? Drift::left : Drift::right;
  }

  void cut_jump() {
    if (s.jump_place >= arc_start || held_.any(Pad::a)) return;
    tick_.note(Rule::jump_cut);
    s.jump_place = arc_peak;
  }

  // Takes the jump's next step. Returns false if the jump has turned into a fall.
  bool follow_jump() {
    if (s.jump_place >= arc_end) return end_jump(Rule::arc_ends);
    const bool climbing = s.jump_place < arc_start;
    tick_.note(climbing ? Rule::climb : Rule::arc);
    const int dy = climbing ? climb_step : arc_steps[static_cast<std::size_t>(s.jump_place - arc_start)];
    if (!body_.step_vertically(dy) && s.jump_place > arc_peak) return end_jump(Rule::arc_meets_floor);
    ++s.jump_place;
    return true;
  }

  bool end_jump(Rule rule) {
    become(s.posture == Posture::bounce ? Posture::ball_fall : Posture::fall, rule);
    s.fall_place = fall_end;
    return false;
  }

  void fall() {
    if (pressed_.any(Pad::a) && s.air_jump_timer != 0) {
      s.air_jump_timer = 0;
      return take_off(Posture::jump_start, Rule::air_jump);
    }
    if (held_.any(sideways)) steer(way_held());
    if (drop()) return;
    if (!try_standing(Rule::land)) become(Posture::crouch, Rule::land_crouched);
    settle();
  }

  void fall_as_ball() {
    if (pressed_.any(Pad::up)) return uncurl_in_air();
    steer_both_ways();
    if (drop()) return;
    become(Posture::ball, Rule::ball_land);
    settle();
  }

  // Takes the fall's next step. Returns false if a floor is in the way.
  bool drop() {
    if (!body_.step_vertically(fall_steps[s.fall_place])) return false;
    tick_.note(Rule::fall);
    if (s.fall_place < fall_end) ++s.fall_place;
    return true;
  }

  void settle() {
    s.fall_place = 0;
    s.y = static_cast<u16>((s.y & ~7) | 4);
  }

  // The time for a jump in the air starts even if she stays curled.
  void uncurl_in_air() {
    s.air_jump_timer = air_jump_time;
    if (!body_.room_to_uncurl_in_air()) return tick_.note(Rule::air_uncurl_refused);
    become(Posture::fall, Rule::air_uncurl);
  }

  void steer(Facing way) {
    tick_.note(Rule::air_steer);
    s.facing = way;
    body_.step(way, 1);
  }

  void steer_both_ways() {
    if (held_.any(Pad::right)) steer(Facing::right);
    if (held_.any(Pad::left)) steer(Facing::left);
  }

  State& s;
  Tick& tick_;
  Body body_;
  Pad held_;
  Pad pressed_;
};

struct Physics {
  using State = metroid2::State;

  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) { return outline_index(state.posture); }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::metroid2
