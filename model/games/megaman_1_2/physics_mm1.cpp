// One frame of Mega Man, where the animation is the only record of what he is doing.
#include <cstdlib>

#include "model/games/megaman_1_2/moves.hpp"

namespace hbx::first_era {
namespace {

constexpr int resting_fall = 0xC0;

// In the order of Action. They differ in the stop, which lasts longer while he shoots.
constexpr Animations plain_animations{{{11, 9}, {3, 3}, {4, 7}, {1, 1}, {2, 7}, {2, 2}, {2, 9}, {2, 11}}};
constexpr Animations shooting_animations{{{11, 9}, {3, 3}, {4, 7}, {1, 1}, {2, 8}, {2, 2}, {2, 9}, {2, 11}}};

class Frame : Moves<Mm1State> {
 public:
  // The pad is not read on the frame after a stall.
  Frame(Mm1State& state, Tick& tick) : Moves(state, tick, state.stalled ? Pad(state.last_read) : tick.pad) {}

  void play() {
    if (s.stalled) note(Rule::stale_buttons);
    s.clock = (s.clock + 1) & 3;
    if (!climbing() && wants_ladder()) grab();
    if (!climbing() || !climb()) walk();
    if (shots_in_flight()) {
      move_shots(centred_camera(), 0);
      s.last_fraction = 0;
    }
    s.last_read = static_cast<u8>(pad_.bits);
    if (s.stalled) return;
    animate(s.shot_pose != 0 ? shooting_animations : plain_animations);
    if (s.shot_pose != 0) --s.shot_pose;
    s.held = s.last_read;
  }

 private:
  void begin(Action action) {
    s.action = action;
    rewind();
  }

  // A frame on foot or in the air.
  void walk() {
    s.stalled = s.wet && s.clock == 0;
    if (s.stalled) {
      note(Rule::water_stall);
      return;
    }
    s.wet = false;
    if (steering()) steer();
    choose_speed();
    move_sideways();
    sense_centre();
    if (fresh_.any(Pad::b)) shoot(mm1_shot_pose);

    const bool was_falling = falling();
    if (!move_upright()) {
      if (was_falling && s.action != Action::air) note(Rule::leave_ground);
      if (!was_falling) cut_jump();
      begin(Action::air);
    } else if (was_falling) {
      act_on_floor();
    }
  }

  void steer() {
    if (!was_steering()) {
      note(s.action == Action::air ? Rule::first_step_in_air : Rule::first_step);
      begin(Action::first_step);
      s.shot_pose = 0;
    }
    face(pad_.any(Pad::right));
  }

  void choose_speed() {
    s.speed.set(own_speed());
    const bool on_ice = s.ground == Ground::ice;
    if (on_ice && steering() && s.facing_right == s.heading_right && grip_ice()) return;
    slide(s.action == Action::air ? 0x80 : 0x04, 0);
  }

  // A jump leaves the animation alone, so its first frame has the ground's speed.
  void act_on_floor() {
    if (fresh_.any(Pad::a)) {
      note(Rule::jump);
      s.vy.set(-jump_speed);
    } else if (steering()) {
      const bool stepped = s.action == Action::first_step && s.cel == 2 && s.cel_time == 2;
      if (!stepped && s.action != Action::air) return;
      note(stepped ? Rule::run : Rule::land_running);
      begin(Action::run);
    } else if (was_steering() && s.action == Action::run) {
      note(Rule::stop);
      play_once(Action::stop);
    } else if (!was_steering() && s.action == Action::air) {
      note(Rule::land);
      s.slip.set(0);
      play_once(Action::landing);
    } else if (was_steering() || (s.cel == 0 && s.cel_time == 0)) {
      if (s.action != Action::stand) note(Rule::rest);
      begin(Action::stand);
    }
  }

  // He stands when the animation comes round to its beginning, so it starts one frame in.
  void play_once(Action action) {
    begin(action);
    s.cel_time = 1;
  }

  void remember_ladder(int x) { s.ladder_column = (x >> 4) & 15; }

  // Feels upward from his feet as far as the first solid tile, and returns whether there was one.
  bool feel(int x, Rule on_spike) {
    const Column tiles = column(x);
    s.rungs = 0;
    if (is_open(tiles)) return false;
    if (std::ranges::count(tiles, ladder) != 0) remember_ladder(x);
    for (std::size_t n = 0; n < tiles.size(); ++n) {
      if (tiles[n] == Stage::empty) continue;
      if (is_solid(tiles[n])) return true;
      if (tiles[n] == spike) die(on_spike);
      if (tiles[n] == ladder) s.rungs |= column_rungs[n];
      if (tiles[n] == water) s.wet = true;
    }
    return false;
  }

  // Within a stage's margins, only a leap to a far ladder brings him to the room's ends.
  void keep_in_room() {
    constexpr int inset = 16;
    const int x = s.x.whole();
    const int kept =
        s.heading_right ? std::min(x, last_camera() + screen_width - 1 - inset) : std::max(x, inset);
    if (kept == x) return;
    note(Rule::room_end);
    s.x.set_whole(kept);
  }

  void move_sideways() {
    advance();
    keep_in_room();
    if (feel(wall_x(), Rule::spike_wall)) leave_wall();
    s.last_fraction = static_cast<u8>(s.x.fraction());
  }

  void sense_centre() {
    s.rungs = 0;
    if (on_plain_tiles()) return;
    const int x = s.x.whole();
    feel(x, Rule::spike_centre);
    if (tile(x, leading_edge()) != ladder) return;
    remember_ladder(x);
    s.rungs |= falling() ? below : above;
  }

  // Returns whether he met a floor or a ceiling.
  bool move_upright() {
    const int x = s.x.whole();
    const int edge_y = leading_edge();
    const Tile left = tile(x - foot_reach, edge_y);
    const Tile right = tile(x + foot_reach, edge_y);
    if (left == ladder) remember_ladder(x - foot_reach);
    if (right == ladder) remember_ladder(x + foot_reach);
    if (left == spike || right == spike) die(falling() ? Rule::spike_floor : Rule::spike_ceiling);
    s.ground = right == ice && is_solid(left) ? Ground::ice : Ground::plain;
    if (s.ground != Ground::ice && (left == ice || right == ice)) note(Rule::ice_missed);

    if (!is_solid(left) && !is_solid(right) && !on_ladder_top()) {
      fly(gravity);
      return false;
    }
    leave_floor_or_ceiling(edge_y);
    s.vy.set(resting_fall);
    return true;
  }

  // He goes to the last ladder that any test point met, but stays on his own screen. His fraction is that of
  // the last thing to move, which may be a shot.
  void grab() {
    const int x = (s.x.whole() & -screen_width) + s.ladder_column * 16 + 8;
    const int columns_away = std::abs((x >> 4) - (s.x.whole() >> 4));
    if (columns_away != 0) note(columns_away < 8 ? Rule::grab_neighbour : Rule::grab_leap);
    if (s.last_fraction != s.x.fraction()) note(Rule::grab_clears_fraction);
    s.x.set((x << 8) | s.last_fraction);
    s.facing_right = !s.facing_right;
    s.shot_pose = 0;
    begin(Action::climb);
  }

  // Returns whether he is still on the ladder. If not, the same frame goes on with him standing.
  bool climb() {
    s.action = Action::climb;
    if (fresh_.any(Pad::b)) {
      if (steering()) face(pad_.any(Pad::right));
      shoot(mm1_shot_pose);
      s.shot_pose = mm1_shot_pose;
      s.cel_time = 0;
      return true;
    }
    const Climb plan = plan_climb();
    if (plan == Climb::hang) s.cel_time = 0;
    if (plan == Climb::hang || (plan == Climb::move && move_on_ladder())) return true;
    s.action = Action::stand;
    s.vy.set(resting_fall);
    s.held = 0;
    return false;
  }

  bool move_on_ladder() {
    sense_centre();
    if (s.rungs != 0 && !move_upright()) return true;
    note(s.rungs == 0 ? Rule::ladder_ends : Rule::climb_blocked);
    return false;
  }
};

}  // namespace

std::shared_ptr<const Model> make_mm1_physics() {
  return make_model(Physics<Mm1State, Frame, resting_fall>{});
}

}  // namespace hbx::first_era
