// One frame of Castlevania. Simon has no speed: he steps 1 px sideways, and a table moves him up and down.
#include <algorithm>
#include <array>
#include <span>

#include "model/games/castlevania/state.hpp"

namespace hbx::castlevania {
namespace {

// Px gained on each frame of the way up. The way down is the same, backward.
constexpr std::array<u8, rise_frames> rise{5, 5, 3, 3, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0};
constexpr int fall_speed = 8;
constexpr int hard_landing_drop = 8;  // frames at that speed
constexpr int crouch_depth = 4;
constexpr int no_floor_from = 208;  // y

bool descending(const State& state) { return state.action == Action::jump && state.arc > rise_frames; }

class Frame {
 public:
  Frame(State& state, Tick& tick) : s(state), tick_(tick) {}

  void play() {
    const int old_x = s.x;
    const int old_y = s.y;
    switch (s.action) {
      case Action::stand: stand(); break;
      case Action::jump: jump(); break;
      case Action::whip: whip(); break;
      case Action::crouch: crouch(tick_.pad.any(Pad::down)); break;
      case Action::fall: fall(); break;
      case Action::stunned: recover(); break;
    }
    s.vx = static_cast<i16>(s.x - old_x);
    s.vy = static_cast<i16>(s.y - old_y);
    s.jump_held = tick_.pad.any(Pad::a);
    s.whip_held = tick_.pad.any(Pad::b);
  }

 private:
  // He takes this frame's step before a jump, a whip or a crouch begins, but does not turn.
  void stand() {
    round_y_down_to(8);
    if (!on_floor()) return leave_ground(Rule::leave_ground);
    s.heading = read_heading();
    step_sideways();
    if (tick_.pad.any(Pad::a) && !s.jump_held) {
      take_off();
    } else if (whip_pressed()) {
      whip_on_ground(Rule::whip);
    } else if (tick_.pad.any(Pad::down)) {
      tick_.note(Rule::crouch);
      s.action = Action::crouch;
      lower(crouch_depth);
    } else {
      turn();
    }
  }

  void take_off() {
    if (any_solid(headroom)) {
      tick_.note(Rule::no_headroom);
      return turn();
    }
    tick_.note(Rule::jump);
    s.action = Action::jump;
    s.arc = 0;
    s.drop = 0;
  }

  void jump() {
    step_sideways();
    if (!s.whipping && whip_pressed()) raise_whip(Rule::whip_in_air);
    if (s.whipping) swing_whip();
    follow_arc();
    if (!descending(s) || !on_floor()) return;
    if (!s.whipping) return land();
    tick_.note(Rule::land_whipping);
    round_y_down_to(8);
    s.action = Action::whip;
    s.after_whip = Action::stand;
  }

  void follow_arc() {
    if (s.arc < rise_frames) {
      tick_.note(Rule::rise);
      lower(-rise[s.arc++]);
    } else if (s.arc < arc_frames) {
      tick_.note(Rule::descend);
      lower(rise[static_cast<std::size_t>(arc_frames - ++s.arc)]);
    } else {
      tick_.note(Rule::plunge);
      ++s.drop;
      lower(fall_speed);
    }
  }

  void leave_ground(Rule rule) {
    tick_.note(rule);
    s.action = Action::fall;
    s.heading = s.facing_left ? left : right;
    s.drop = 0;
    s.stun = 0;
  }

  void fall() {
    ++s.drop;
    if (on_floor()) return land();
    tick_.note(Rule::fall);
    step_sideways();
    lower(fall_speed);
  }

  void land() {
    round_y_down_to(16);
    if (s.drop < hard_landing_drop) {
      tick_.note(Rule::land);
      s.action = Action::stand;
      return;
    }
    tick_.note(Rule::land_hard);
    s.action = Action::stunned;
    s.stun = stun_frames;
    lower(crouch_depth);
  }

  // A hard landing is a crouch that the game holds for him.
  void recover() {
    if (s.stun == 0) return stand_up();
    tick_.note(Rule::stunned);
    --s.stun;
    crouch(true);
  }

  void crouch(bool stay) {
    if (!on_floor()) return leave_ground(Rule::leave_ground_crouched);
    s.heading = neither;
    const bool faced_left = s.facing_left;
    turn();
    if (s.facing_left != faced_left) tick_.note(Rule::turn_crouched);
    if (!stay) return stand_up();
    if (whip_pressed())
      whip_on_ground(s.action == Action::stunned ? Rule::whip_stunned : Rule::whip_crouched);
  }

  void stand_up() {
    tick_.note(Rule::stand_up);
    s.action = Action::stand;
    lower(-crouch_depth);
  }

  void whip_on_ground(Rule rule) {
    raise_whip(rule);
    s.after_whip = s.action;
    s.action = Action::whip;
    s.stun = 0;
  }

  // No floor is tested meanwhile.
  void whip() {
    s.heading = neither;
    swing_whip();
    if (s.whipping) return;
    s.action = s.after_whip;
    s.after_whip = Action::stand;
  }

  void raise_whip(Rule rule) {
    tick_.note(rule);
    s.whipping = true;
    s.whip_clock = 0;
  }

  void swing_whip() {
    if (s.whip_clock < whip_frames) ++s.whip_clock;
    s.whipping = s.whip_clock < whip_frames;
    if (!s.whipping) tick_.note(Rule::whip_ends);
  }

  void step_sideways() {
    if (s.heading == neither) return;
    const int way = s.heading == right ? 1 : -1;
    const auto blocked = [&](int dy) { return solid(s.x + way * wall_reach, s.y + dy); };
    if (std::ranges::any_of(descending(s) ? descending_wall_heights : wall_heights, blocked)) {
      return tick_.note(way > 0 ? Rule::wall_right : Rule::wall_left);
    }
    tick_.note(way > 0 ? Rule::move_right : Rule::move_left);
    s.x = static_cast<i16>(s.x + way);
  }

  void turn() {
    if (const Heading held = read_heading(); held != neither) s.facing_left = held == left;
  }

  Heading read_heading() {
    if (tick_.pad.all(Pad::left | Pad::right)) tick_.note(Rule::right_over_left);
    if (tick_.pad.any(Pad::right)) return right;
    return tick_.pad.any(Pad::left) ? left : neither;
  }

  bool whip_pressed() const { return tick_.pad.any(Pad::b) && !s.whip_held; }

  void lower(int px) { s.y = static_cast<i16>(s.y + px); }
  void round_y_down_to(int multiple) { s.y = static_cast<i16>(s.y & -multiple); }

  bool solid(int x, int y) const { return tick_.stage.at(x, y) != Stage::empty; }
  bool any_solid(std::span<const Point> points) const {
    return std::ranges::any_of(points,
                               [&](const Point& point) { return solid(s.x + point.dx, s.y + point.dy); });
  }
  bool on_floor() const { return s.y < no_floor_from && any_solid(feet); }

  State& s;
  Tick& tick_;
};

struct Physics {
  using State = castlevania::State;
  static State rest(int /*player*/, const Stage& /*stage*/) { return {}; }
  static void step(State& state, Tick& tick) { Frame(state, tick).play(); }
  static std::size_t pose(const State& state, int /*player*/) { return descending(state) ? 1 : 0; }
};

}  // namespace

std::shared_ptr<const Model> make_physics() { return make_model(Physics{}); }

}  // namespace hbx::castlevania
