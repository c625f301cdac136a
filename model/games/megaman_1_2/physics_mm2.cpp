// This is one frame of Mega Man 2: he moves as his action says, and then the action changes.
#include "model/games/megaman_1_2/moves.hpp"

namespace hbx::megaman_1_2 {
namespace {

constexpr int water_gravity = 0x1E;
constexpr int water_jump_speed = 0x580;
constexpr int air_friction = 0x80;
constexpr int least_slip = 0x80;
constexpr int shot_inset = 8;

constexpr Animations mm2_animations{
    {{11, 9}, {2, 6}, {4, 7}, {1, 1}, {3, 4}, {3, 2}, {2, 9}, {2, 11}, {10, 3}, {1, 1}}};

constexpr Ground ground_of(Tile tile) {
  switch (tile) {
    case ice: return Ground::ice;
    case right_belt: return Ground::right_belt;
    case left_belt: return Ground::left_belt;
    default: return Ground::plain;
  }
}

class Mm2Frame : Moves<Mm2State> {
 public:
  Mm2Frame(Mm2State& state, Tick& tick)
      : Moves(state, tick, tick.pad), shown_(state.recovering ? Action::knock_back : state.action) {}

  void play() {
    const Room whole = room_;
    if (s.confined) room_.left = room_.last_camera();
    load_camera(whole);
    if (s.refilled) {
      s.action = Action::stand;
      show_action();
    }
    move();
    for (Shot* shot : lost_shots_) {
      if (shot != nullptr) shot->way = 0;
    }
    if (shots_in_flight()) move_shots(shot_inset);
    if (s.hit != 0) begin_knock_back();
    s.touch = touched([&](const Box&) { return mm2_box.moved(s.x.whole(), s.y.whole()); },
                      [&](const Box& object) { return is_tested(object); });
    draw();
    if (edge_ != Edge::none) scroll();
    store_camera();
    s.held = static_cast<u8>(pad_.bits);
    s.recovering = shown_ != s.action;
    s.refilled = false;
    s.lift_y = s.lift_base = 0;
  }

 private:
  void move() {
    if (s.action == Action::knock_back) return reel();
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
  }

  void draw() {
    animate(animation_of(mm2_animations, shown_));
    if (s.invincible != 0) --s.invincible;
  }

  bool above_room(int y) const { return y < room_.top; }

  Tile tile(int x, int y) const { return above_room(y) ? tile_above_room(x) : stage_tile(x, y); }
  Column column_at(int x) const {
    return column(x, [this](int at_x, int at_y) { return tile(at_x, at_y); });
  }

  // The game keeps y as a page and a byte, and some of its sums do not carry into the page.
  int without_carry(int from_y, int to_y) const {
    if (above_room(from_y) == above_room(to_y)) return to_y;
    return above_room(from_y) ? to_y - 256 : to_y + 256;
  }

  // Distances to an object are taken between 8-bit places on the screen.
  bool is_tested(const Box& object) const {
    const int centre = object.x + object.width / 2;
    return !above_room(s.y.whole()) && (centre - camera_) >> 8 == (s.x.whole() - camera_) >> 8;
  }

  void begin_knock_back() {
    take_hit();
    s.action = Action::knock_back;
    s.shot_pose = 0;
    show_action();
    s.cel = 1;
    s.vy.set(-knock_back_rise);
    s.speed.set(knock_back_speed);
  }

  // The knock-back ends when its animation comes round, and that animation runs on for one more frame.
  void reel() {
    note(Rule::knock_back);
    s.heading_right = !s.facing_right;
    move_sideways();
    const bool blocked = move_upright();
    if (s.cel != 0) return show_action();
    change(blocked ? Action::stand : Action::air, Rule::recover);
  }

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
    if (!fresh_.any(Pad::b)) return false;
    if (above_room(s.y.whole())) {
      note(Rule::shot_above_room);
      return false;
    }
    Shot* shot = shoot(mm2_shot_pose);
    if (shot == nullptr) return false;
    if (s.y.whole() >= room_.bottom) lost_shots_[lost_shots_[0] == nullptr ? 0 : 1] = shot;
    shown_ = s.action;
    return true;
  }

  void steer() {
    if (steering()) face(!pad_.any(Pad::left));
  }

  void walk() {
    const bool sets_off = s.action == Action::stand && steering();
    if (sets_off) change(Action::first_step, Rule::first_step);
    steer();
    choose_speed();
    move_sideways();
    if (move_upright()) {
      if (!sets_off) change_gait();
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
    if (s.ground == Ground::right_belt || s.ground == Ground::left_belt) ride(s.ground == Ground::right_belt);
  }

  // Near the end that he is heading for he does not move at all, and tests no wall.
  bool at_room_end() {
    constexpr int inset = 20;
    const int to_go = s.heading_right ? room_.right - 1 - s.x.whole() : s.x.whole() - room_.left;
    if (to_go < 0 || to_go >= inset) return false;
    note(Rule::room_end);
    if (s.heading_right) edge_ = Edge::right;
    return true;
  }

  void move_sideways() {
    if (!at_room_end()) {
      const int from_x = s.x.whole();
      advance(s.heading_right);
      if (const Column tiles = column_at(wall_x(s.heading_right)); !is_open(tiles)) meet(tiles);
      follow(s.x.whole() - from_x);
    }
    sense_centre();
  }

  // Spikes kill him, or are solid while he is invincible.
  void meet_spike(Rule fatal) {
    if (s.invincible == 0) return die(fatal);
    note(Rule::spike_solid);
  }

  void meet(const Column& wall) {
    const bool spiked = std::ranges::count(wall, spike) != 0;
    if (spiked) meet_spike(Rule::spike_wall);
    if (!spiked && std::ranges::none_of(wall, is_solid)) return;
    if (std::ranges::count(wall, door) != 0) meet_door();
    leave_wall(s.heading_right);
    s.x.set_fraction(0);
  }

  // The camera copies any move that ends beyond the middle of the screen, so it can get ahead of him. It
  // stops only on the screen next to the room's end.
  void follow(int moved) {
    const bool right_half = ((s.x.whole() - camera_) & 255) >= screen_width / 2;
    if (moved == 0 || right_half != (moved > 0)) return;
    camera_ += moved;
    const int limit = right_half ? room_.last_camera() : room_.left;
    const int past = right_half ? camera_ - limit : limit - 1 - camera_;
    if (past >= 0 && past < screen_width) camera_ = limit;
  }

  void sense_centre() {
    s.wet = s.flooded;
    s.rungs = 0;
    if (on_plain_tiles()) return;
    const Column tiles = column_at(s.x.whole());
    s.wet = s.flooded || tiles[1] == water;
    for (std::size_t n = 0; n < tiles.size() && !is_open(tiles); ++n) {
      if (tiles[n] == ladder) s.rungs |= column_rungs[n];
    }
    const int edge_y = leading_edge(without_carry(s.y.whole(), next_y().whole()));
    if (tile(s.x.whole(), edge_y) == ladder) s.rungs |= falling() ? below : above;
  }

  // The game looks only at the byte, so one who has got below the room goes on to the next page's bottom.
  bool at_bottom(int y) const {
    const int past = y - (room_.bottom - bottom_inset);
    return past >= 0 && (past & 255) < bottom_inset + tile_size;
  }

  // A door is a wall, but no floor or ceiling.
  static bool is_floor(Tile tile) { return tile == spike || (is_solid(tile) && tile != door); }

  // Above the room, Up or Down before a ladder asks for the scroll, and stops him as a tile would.
  bool stopped_above_room(int y) {
    if (!above_room(y)) return false;
    note(Rule::above_room);
    if (s.rungs == 0 || s.rungs == below || !pad_.any(upright)) return false;
    note(Rule::ladder_above_room);
    edge_ = Edge::top;
    return true;
  }

  bool meets_lift(int y) const {
    return s.lift_y != 0 && falling() && !above_room(y) && y + half_height >= room_.top + s.lift_y &&
           s.y.whole() + half_height <= room_.top + s.lift_base;
  }

  // A lift is a belt of its own speed, which an event gives. A floor under it as well moves him up once more.
  void stand_on_lift(int floor_depth, int fall) {
    note(Rule::lift);
    s.y.set((room_.top + s.lift_y - half_height - floor_depth) << 8);
    s.vy.set(fall);
    s.ground = Ground::right_belt;
    s.push_speed.set(0);
  }

  // Returns whether he met a floor or a ceiling. Ice or a belt under the left point hides the right one.
  bool move_upright() {
    constexpr int lift_fall = 0x100;
    const Fixed<8> y = next_y();
    if (at_bottom(y.whole())) edge_ = Edge::bottom;
    if (climbing() && !above_room(y.whole()) && y.whole() < room_.top + top_inset) edge_ = Edge::top;

    // Above the room, looking up the left point moves both into the top row, objects and all.
    const Tile left = tile(s.x.whole() - foot_reach, leading_edge(y.whole()));
    const int edge_y = std::max(leading_edge(y.whole()), room_.top);
    const int depth = edge_y & 15;
    const Tile right = ground_of(left) != Ground::plain ? left : tile(s.x.whole() + foot_reach, edge_y);
    if (left == spike || right == spike) meet_spike(falling() ? Rule::spike_floor : Rule::spike_ceiling);
    s.ground = ground_of(right);
    if (right == right_belt || right == left_belt) s.push_speed.set(belt_speed);

    if (s.wet) note(Rule::water_gravity);
    const int pull = s.wet ? water_gravity : gravity;
    const bool blocked =
        stopped_above_room(y.whole()) || is_floor(left) || is_floor(right) || on_ladder_top();
    if (meets_lift(y.whole())) {
      stand_on_lift(blocked ? depth : 0, blocked ? pull : lift_fall);
    } else if (blocked) {
      leave_floor_or_ceiling(y.whole(), depth);
      if (!falling()) s.y.set_whole(without_carry(y.whole(), s.y.whole()));
      s.vy.set(pull);
    } else {
      fly(y, pull);
      return false;
    }
    return true;
  }

  void grab() {
    const int from_x = s.x.whole();
    s.x.set_whole((from_x & ~15) + 8);
    follow(s.x.whole() - from_x);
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

  // A whole scroll passes within this step, with the same buttons held.
  void scroll() {
    constexpr int sideways_frames = 63;
    constexpr int walk_speed = 0xC0;
    const std::optional<Passage> passage = change_room();
    if (!passage) return;
    if (edge_ == Edge::top) {
      s.action = Action::climb;
      show_action();
    }
    for (int frames = scrolls_vertically() ? vertical_scroll_frames : sideways_frames; frames > 0; --frames)
      draw();
    if (scrolls_vertically()) {
      ride_vertical_scroll();
    } else {
      place_on_screen(steps_on_screen() + sideways_frames * walk_speed);
      drop_y_page();
      s.slip.set(0);
    }
    s.heading_right = passage->forward;
  }

  Action shown_;  // This action's animation is running.
  // A shot from below the room keeps its slot until he has moved. He fires twice if he also grabs a ladder.
  std::array<Shot*, 2> lost_shots_{};
};

}  // namespace

std::shared_ptr<const Model> make_mm2_physics() { return make_model(Physics<Mm2State, Mm2Frame, gravity>{}); }

}  // namespace hbx::megaman_1_2
