// One frame of Mega Man 2: he moves as his action says, and then the action changes.
#include "model/games/megaman_1_2/moves.hpp"

namespace hbx::first_era {
namespace {

constexpr int water_gravity = 0x1E;
constexpr int water_jump_speed = 0x580;
constexpr int belt_speed = 0x100;
constexpr int air_friction = 0x80;
constexpr int least_slip = 0x80;
constexpr int shot_inset = 8;

// In the order of Action.
constexpr Animations animations{{{11, 9}, {2, 6}, {4, 7}, {1, 1}, {3, 4}, {3, 2}, {2, 9}, {2, 11}}};

constexpr Ground ground_of(Tile tile) {
  switch (tile) {
    case ice: return Ground::ice;
    case right_belt: return Ground::right_belt;
    case left_belt: return Ground::left_belt;
    default: return Ground::plain;
  }
}

class Frame : Moves<Mm2State> {
 public:
  Frame(Mm2State& state, Tick& tick)
      : Moves(state, tick, tick.pad), shown_(state.action), camera_(centred_camera() + state.camera_lead) {}

  void play() {
    if (!climbing()) {
      try_shooting();
      if (wants_ladder()) grab();
    }
    if (climbing()) {
      climb();
    } else if (s.action == Action::air) {
      soar();
    } else {
      walk();
    }
    if (shots_in_flight()) move_shots(camera_, shot_inset);
    animate(animations);
    s.camera_lead = static_cast<i16>(camera_ - centred_camera());
    s.held = static_cast<u8>(pad_.bits);
  }

 private:
  void change(Action action, Rule rule) {
    note(rule);
    s.action = action;
  }

  // Starts the animation of a new action, and counts down the shooting pose. A rising frame does neither.
  void show_action() {
    if (s.action != shown_) rewind();
    shown_ = s.action;
    if (s.shot_pose != 0) --s.shot_pose;
  }

  bool try_shooting() {
    if (!fresh_.any(Pad::b) || !shoot(mm2_shot_pose)) return false;
    shown_ = s.action;
    return true;
  }

  void steer() {
    if (steering()) face(!pad_.any(Pad::left));
  }

  void walk() {
    if (s.action == Action::stand && steering()) change(Action::first_step, Rule::first_step);
    steer();
    choose_speed();
    move_sideways();
    if (move_upright()) {
      if (s.action == shown_) change_gait();
      try_jumping();
    } else {
      change(Action::air, Rule::leave_ground);
    }
    show_action();
  }

  void change_gait() {
    if (s.action == Action::first_step) {
      if (!steering()) {
        change(Action::stand, Rule::rest);
      } else if (s.cel == 1) {
        change(Action::run, Rule::run);
      }
    } else if (s.action == Action::run) {
      if (!steering()) change(Action::stop, Rule::stop);
    } else if (steering()) {
      change(Action::first_step, Rule::late_first_step);
    } else if (s.action != Action::stand && s.cel == 2) {
      change(Action::stand, Rule::rest);
    }
  }

  void try_jumping() {
    if (!fresh_.any(Pad::a)) return;
    change(Action::air, s.wet ? Rule::water_jump : Rule::jump);
    s.vy.set(s.wet ? -water_jump_speed : -jump_speed);
  }

  void soar() {
    if (steering()) {
      steer();
      choose_speed();
    } else {
      coast();
    }
    move_sideways();
    if (!falling()) {
      if (!move_upright()) cut_jump();
      return;
    }
    if (move_upright()) {
      change(was_steering() ? Action::run : Action::landing,
             was_steering() ? Rule::land_running : Rule::land);
      try_jumping();
    }
    show_action();
  }

  // In the air with no direction held, his heading stays, and a slip wears off without moving him.
  void coast() {
    s.speed.set(0);
    if (s.slip.raw == 0) {
      ride_belt();
      return;
    }
    note(Rule::slip_without_moving);
    const int rest = s.slip.raw - air_friction;
    s.slip.set(rest >= least_slip ? rest : 0);
  }

  void choose_speed() {
    s.speed.set(own_speed());
    if (s.ground == Ground::ice && s.facing_right == s.heading_right && grip_ice()) return;
    const int ground_friction = steering() ? 0x04 : 0x02;
    slide(s.action == Action::air ? air_friction : ground_friction, least_slip);
    ride_belt();
  }

  void ride_belt() {
    if (s.ground != Ground::right_belt && s.ground != Ground::left_belt) return;
    const bool helps = s.facing_right == (s.ground == Ground::right_belt);
    const int forward = s.speed.raw + (helps ? belt_speed : -belt_speed);
    if (helps) note(Rule::belt_helps);
    if (!helps) note(forward >= 0 ? Rule::belt_hinders : Rule::belt_wins);
    s.speed.set(forward >= 0 ? forward : -forward);
    s.heading_right = s.facing_right == (forward >= 0);
  }

  void move_sideways() {
    const int from_x = s.x.whole();
    advance();
    if (const Column tiles = column(wall_x()); !is_open(tiles)) meet(tiles);
    scroll(s.x.whole() - from_x);
    sense_centre();
  }

  void meet(const Column& wall) {
    if (std::ranges::count(wall, spike) != 0) die(Rule::spike_wall);
    if (std::ranges::none_of(wall, is_solid)) return;
    leave_wall();
    s.x.set_fraction(0);
  }

  // The camera copies any move that ends beyond the middle of the screen, so it can get ahead of him.
  void scroll(int moved) {
    const bool right_half = s.x.whole() - camera_ >= screen_width / 2;
    if (moved > 0 && right_half) camera_ = std::min(camera_ + moved, last_camera());
    if (moved < 0 && !right_half) camera_ = std::max(camera_ + moved, 0);
  }

  void sense_centre() {
    s.wet = false;
    s.rungs = 0;
    if (on_plain_tiles()) return;
    const Column tiles = column(s.x.whole());
    s.wet = tiles[1] == water;
    for (std::size_t n = 0; n < tiles.size() && !is_open(tiles); ++n) {
      if (tiles[n] == ladder) s.rungs |= column_rungs[n];
    }
    if (tile(s.x.whole(), leading_edge()) == ladder) s.rungs |= falling() ? below : above;
  }

  // Returns whether he met a floor or a ceiling. Ice or a belt under the left point hides the right one.
  bool move_upright() {
    const int edge_y = leading_edge();
    const Tile left = tile(s.x.whole() - foot_reach, edge_y);
    const Tile right = ground_of(left) != Ground::plain ? left : tile(s.x.whole() + foot_reach, edge_y);
    if (left == spike || right == spike) die(falling() ? Rule::spike_floor : Rule::spike_ceiling);
    s.ground = ground_of(right);

    if (s.wet) note(Rule::water_gravity);
    const int pull = s.wet ? water_gravity : gravity;
    if (!is_solid(left) && !is_solid(right) && !on_ladder_top()) {
      fly(pull);
      return false;
    }
    leave_floor_or_ceiling(edge_y);
    s.vy.set(pull);
    return true;
  }

  void grab() {
    const int from_x = s.x.whole();
    s.x.set_whole((from_x & ~15) + 8);
    scroll(s.x.whole() - from_x);
    s.facing_right = !s.facing_right;
    show_action();
    s.action = Action::climb;
  }

  void climb() {
    s.action = Action::climb;
    if (pad_.any(Pad::b)) steer();
    switch (try_shooting() ? Climb::hang : plan_climb()) {
      case Climb::hang: s.cel_time = 0; break;
      case Climb::drop: let_go(Action::air); break;
      case Climb::top_out: let_go(Action::stand); break;
      case Climb::move: move_on_ladder(); break;
    }
    show_action();
  }

  void move_on_ladder() {
    sense_centre();
    if (s.rungs == 0) {
      note(Rule::ladder_ends);
      let_go(Action::air);
    } else if (move_upright()) {
      note(Rule::climb_blocked);
      let_go(Action::stand);
    }
  }

  void let_go(Action action) {
    s.action = action;
    s.rungs = 0;
    s.vy.set(gravity);
  }

  Action shown_;  // the action whose animation is running
  int camera_;
};

}  // namespace

std::shared_ptr<const Model> make_mm2_physics() { return make_model(Physics<Mm2State, Frame, gravity>{}); }

}  // namespace hbx::first_era
