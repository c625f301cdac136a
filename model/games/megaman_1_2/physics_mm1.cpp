// This is one frame of Mega Man, where the animation is the only record of what he is doing.
#include <cstdlib>
#include <utility>

#include "model/games/megaman_1_2/moves.hpp"

namespace hbx::megaman_1_2 {
namespace {

constexpr int resting_fall = 0xC0;

constexpr int stagger_rise = 0xE0;

constexpr Animations mm1_animations{
    {{11, 9}, {3, 3}, {4, 7}, {1, 1}, {2, 7}, {2, 2}, {2, 9}, {2, 11}, {10, 3}, {6, 8}}};
constexpr Animation shooting_stop{2, 8};

class Mm1Frame : Moves<Mm1State> {
 public:
  // The pad is not read on the frame after a stall.
  Mm1Frame(Mm1State& state, Tick& tick)
      : Moves(state, tick, state.stalled ? Pad(state.last_read) : tick.pad) {}

  void play() {
    load_camera(room_);
    first_screen_ = camera_ & -screen_width;
    if (s.stalled) note(Rule::stale_buttons);
    s.clock = (s.clock + 1) & 3;
    s.last_read = static_cast<u8>(pad_.bits);
    // A refill clears the held buttons, but not the fresh presses.
    if (s.refilled) pad_ = {};
    move();
    meet_objects();
    if (!frozen_) draw();
    if (!s.stalled) {
      s.held = static_cast<u8>(pad_.bits);
      s.refilled = false;
    }
    s.lift_y = 0;
    wrap_y();
    if (edge_ != Edge::none) scroll();
    store_camera();
  }

 private:
  void move() {
    if (s.stun != Stun::none) {
      if (!reel()) walk();
      return;
    }
    if (!climbing() && wants_ladder()) grab();
    if (!climbing() || !climb()) walk();
  }

  void meet_objects() {
    if (s.invincible != 0) --s.invincible;
    if (s.hit != 0) {
      take_hit();
      s.stun = Stun::knock_back;
    }
    s.touch = touched([&](const Box& object) { return box_against(object); },
                      [&](const Box& object) { return is_tested(object); });
    if (!shots_in_flight()) return;
    move_shots(0);
    if (lost_shot_ != nullptr) lost_shot_->way = 0;
    s.last_fraction = 0;
  }

  bool on_screen(int x) const { return x >= camera_ && x < camera_ + screen_width; }

  // The game takes only 8 bits of his place on the screen, so he also meets an object from whole screens
  // away.
  Box box_against(const Box& object) const {
    const int x = s.x.whole();
    return mm1_box.moved(on_screen(object.x) ? object.x + static_cast<i8>(x - object.x) : x, s.y.whole());
  }

  // An object is tested on every other frame, and in 8-bit places on the screen, which must not wrap. The
  // test ends early if the object's left edge is exactly at his right edge.
  bool is_tested(const Box& object) const {
    const Box his = box_against(object);
    const int his_right = his.x + his.width - 1;
    if ((s.clock & 1) != 0 || his.y + 1 < room_.top || object.y < room_.top || !on_screen(object.x) ||
        !on_screen(object.x + object.width / 2)) {
      return false;
    }
    return object.x == his_right ||
           (on_screen(his.x + 1) && on_screen(his_right) && on_screen(object.x + object.width));
  }

  void draw() {
    const bool shooting = s.shot_pose != 0;
    animate(shooting && s.action == Action::stop ? shooting_stop : animation_of(mm1_animations, s.action));
    if (shooting) --s.shot_pose;
  }

  int y_period() const { return room_.bottom - room_.top + tile_size; }

  void wrap_y() {
    if (s.y.whole() < room_.top + mm1_highest_y) s.y.add_whole(y_period());
  }

  int wrapped(int y) const {
    return y + (y < room_.top ? y_period() : y >= room_.top + y_period() ? -y_period() : 0);
  }

  // A point in the row that the picture lacks reads the top row, unless he is near the bottom.
  bool reads_top_row(int y) const {
    if (y >= room_.top && y < room_.bottom) [[likely]]
      return false;
    return wrapped(y) >= room_.bottom && (s.y.whole() < room_.top + 128 || s.y.whole() > room_.bottom);
  }

  // Objects are looked up from the screen that the camera was on when the frame began. A loose block below
  // the top row is taken for a tile, which is how the rig places it.
  Tile tile(int x, int y) const {
    if (reads_top_row(y)) return tile_above_room(x);
    if (x >= first_screen_) [[likely]]
      return stage_tile(x, wrapped(y));
    if (wrapped(y) < room_.top + tile_size) return tile_above_room(x);
    const Tile found = stage_tile(x, wrapped(y));
    return found == door ? Stage::empty : found;
  }

  void begin(Action action) {
    s.action = action;
    rewind();
  }

  // Plays a frame on foot or in the air.
  void walk() {
    s.stalled = s.wet && s.clock == 0;
    if (s.stalled) {
      note(Rule::water_stall);
      frozen_ = true;
      return;
    }
    s.wet = false;
    if (steering()) steer();
    choose_speed();
    move_sideways(s.heading_right);
    sense_centre();
    if (fresh_.any(Pad::b)) fire();

    const bool was_falling = falling();
    const bool on_lift = meets_lift();
    const bool blocked = move_upright();
    if (on_lift && !blocked) stand_on_lift();
    if (!blocked && !on_lift) {
      if (was_falling && s.action != Action::air) note(Rule::leave_ground);
      if (!was_falling) cut_jump();
      begin(Action::air);
    } else if (was_falling) {
      act_on_floor();
    }
  }

  // Plays a frame of a stun, and returns whether it goes on. If not, the frame goes on with him standing.
  bool reel() {
    const bool knocked = s.stun == Stun::knock_back;
    const Action action = knocked ? Action::knock_back : Action::stagger;
    if (s.action != action) {
      play_once(action);
      s.shot_pose = 0;
    }
    if (s.cel == 0 && s.cel_time == 0) {
      note(Rule::recover);
      s.stun = Stun::none;
      stand_up();
      return false;
    }
    note(knocked ? Rule::knock_back : Rule::stagger);
    // A knock-back has one hop, and a stagger has one on every second cel.
    if (knocked ? action != shown_ : s.cel % 2 == 0 && s.cel_time == 1)
      s.vy.set(knocked ? -knock_back_rise : -stagger_rise);
    choose_speed();
    move_sideways(!s.heading_right);
    sense_centre();
    const bool on_lift = meets_lift();
    move_upright();
    if (on_lift) stand_on_lift();
    return true;
  }

  // The game forgets which directions were held, so one that still is begins the first step.
  void stand_up() {
    s.action = Action::stand;
    s.held &= static_cast<u8>(pad_.bits & (Pad::a | Pad::b));
  }

  // An object in the top rows of the picture is removed as soon as it has moved.
  void fire() {
    Shot* shot = shoot(mm1_shot_pose);
    if (shot == nullptr || edge_at(s.y.whole()) == Edge::none) return;
    note(Rule::shot_above_room);
    lost_shot_ = shot;
  }

  bool meets_lift() {
    constexpr int reach = 14;
    const int surface = room_.top + s.lift_y - reach;
    if (s.lift_y == 0 || s.y.whole() >= surface || next_y().whole() < surface) return false;
    note(Rule::lift);
    s.push = 1;
    return true;
  }

  // A lift does not stop his fall: vy goes on growing while it holds him.
  void stand_on_lift() { s.y.set_whole(room_.top + s.lift_y - tile_size); }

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
    if (std::exchange(s.slip_reversed, false)) s.heading_right = !s.heading_right;
    const bool grips =
        s.ground == Ground::ice && steering() && pad_.any(Pad::right) == s.heading_right && grip_ice();
    if (!grips) slide(s.action == Action::air ? 0x80 : 0x04, 0);
    if (s.push == 0) return;
    const bool slip_right = s.heading_right;
    ride(std::exchange(s.push, 0) > 0);
    s.slip_reversed = slip_right != s.heading_right;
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
    const Column tiles = column(x, [this](int at_x, int at_y) { return tile(at_x, at_y); });
    s.rungs = 0;
    if (is_open(tiles)) return false;
    if (std::ranges::count(tiles, ladder) != 0) remember_ladder(x);
    for (std::size_t n = 0; n < tiles.size(); ++n) {
      if (tiles[n] == Stage::empty) continue;
      if (tiles[n] == door) meet_door();
      if (is_solid(tiles[n])) return true;
      if (tiles[n] == spike) die(on_spike);
      if (tiles[n] == ladder) s.rungs |= column_rungs[n];
      if (tiles[n] == water) s.wet = true;
    }
    return false;
  }

  void keep_in_room(bool right) {
    constexpr int inset = 16;
    const int limit = right ? room_.right - 1 - inset : room_.left + inset;
    if (right ? s.x.whole() < limit : s.x.whole() >= limit) return;
    note(Rule::room_end);
    s.x.set_whole(limit);
    edge_ = right ? Edge::right : Edge::left;
  }

  void move_sideways(bool right) {
    advance(right);
    keep_in_room(right);
    if (feel(wall_x(right), Rule::spike_wall)) leave_wall(right);
    s.last_fraction = static_cast<u8>(s.x.fraction());
    follow_with_camera();
  }

  void follow_with_camera() {
    const int x = s.x.whole();
    camera_ = std::clamp(x - screen_width / 2, room_.left, room_.furthest_camera(x));
  }

  void sense_centre() {
    s.rungs = 0;
    if (on_plain_tiles()) return;
    const int x = s.x.whole();
    feel(x, Rule::spike_centre);
    if (tile(x, leading_edge(next_y().whole())) != ladder) return;
    remember_ladder(x);
    s.rungs |= falling() ? below : above;
  }

  // The four pixels just above the room belong to no edge.
  Edge edge_at(int y) const {
    if (y >= room_.bottom - bottom_inset) return Edge::bottom;
    const int depth = y - room_.top;
    return depth < top_inset && (depth >= 0 || depth < -top_inset) ? Edge::top : Edge::none;
  }

  // Gives the y that he moves to when that is at the room's top or bottom.
  Fixed<8> y_at_edge(Fixed<8> y) {
    if (y.whole() < room_.top + mm1_highest_y) {
      note(Rule::wrap_to_bottom);
      y.add_whole(y_period());
    }
    edge_ = edge_at(y.whole());
    if (y.whole() >= room_.top - top_inset || falling()) return y;
    note(Rule::held_at_top);
    return s.y;
  }

  // Returns whether he met a floor or a ceiling.
  bool move_upright() {
    Fixed<8> y = next_y();
    if (edge_at(y.whole()) != Edge::none) [[unlikely]] {
      y = y_at_edge(y);
      if (climbing() && s.stun == Stun::none) return false;
    }
    if (y.whole() < room_.top) note(Rule::above_room);
    const int x = s.x.whole();
    const int edge_y = leading_edge(y.whole());
    const Tile left = tile(x - foot_reach, edge_y);
    // Looking up the left point may move both into the top row, objects and all.
    const Tile right = tile(x + foot_reach, reads_top_row(edge_y) ? room_.top : edge_y);
    if (left == ladder) remember_ladder(x - foot_reach);
    if (right == ladder) remember_ladder(x + foot_reach);
    if (left == spike || right == spike) die(falling() ? Rule::spike_floor : Rule::spike_ceiling);
    s.ground = right == ice && is_solid(left) ? Ground::ice : Ground::plain;
    if (s.ground != Ground::ice && (left == ice || right == ice)) note(Rule::ice_missed);

    if (!is_solid(left) && !is_solid(right) && !on_ladder_top()) {
      fly(y, gravity);
      return false;
    }
    leave_floor_or_ceiling(y.whole(), edge_y & 15);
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
    follow_with_camera();
    s.facing_right = !s.facing_right;
    s.shot_pose = 0;
    begin(Action::climb);
  }

  // Returns whether he is still on the ladder. If not, the same frame goes on with him standing.
  bool climb() {
    s.action = Action::climb;
    if (fresh_.any(Pad::b)) {
      if (steering()) face(pad_.any(Pad::right));
      fire();
      s.shot_pose = mm1_shot_pose;
      s.cel_time = 0;
      return true;
    }
    const Climb plan = plan_climb();
    if (plan == Climb::hang) s.cel_time = 0;
    if (plan == Climb::hang || (plan == Climb::move && move_on_ladder())) return true;
    wrap_y();
    s.vy.set(resting_fall);
    stand_up();
    return false;
  }

  bool move_on_ladder() {
    sense_centre();
    if (s.rungs != 0 && !move_upright()) return true;
    note(s.rungs == 0 ? Rule::ladder_ends : Rule::climb_blocked);
    return false;
  }

  // Only a ladder leads out by the top. A whole scroll passes within this step, with the same buttons held.
  void scroll() {
    if (edge_ == Edge::top && (!climbing() || s.stun != Stun::none)) return;
    const std::optional<Passage> passage = change_room();
    if (!passage) return;
    // The loop that removes the other objects runs one byte too far, and marks his fraction as it marks their
    // y.
    s.y.set_fraction(0xF8);
    const int moving_frames = scrolls_vertically() ? scroll_vertically() : scroll_sideways();
    // Drawing a screen takes a multiple of four frames, but one frame if the room lacks that screen.
    const bool skips_screen = !passage->forward && room_.right - room_.left <= screen_width;
    s.clock = (s.clock + moving_frames + 1 + (skips_screen ? 1 : 0)) & 3;
    if (passage->forward || !s.stalled)
      s.held = s.last_read = passage->forward ? 0 : static_cast<u8>(tick_.pad.bits);
  }

  // These two return the number of frames for which the picture moves.
  int scroll_vertically() {
    for (int frame = 0; frame < vertical_scroll_frames; ++frame) draw();
    ride_vertical_scroll();
    return vertical_scroll_frames - 1;
  }

  int scroll_sideways() {
    constexpr int arrival = 24;
    constexpr int near_right_end = 0xE0;
    constexpr int slow_walk = 0xB0;
    const bool right = edge_ == Edge::right;
    const int frames = right ? 63 : 64;
    const bool slow = steps_on_screen() >> 8 >= near_right_end;
    place_on_screen(arrival << 8 | ((s.x.fraction() + (slow ? frames * slow_walk : 0)) & 255));
    s.shot_pose = 0;
    begin(Action::stand);
    return frames;
  }

  Action shown_ = s.action;  // The frame began with this action.
  bool frozen_ = false;
  int first_screen_ = 0;  // The camera began the frame on the screen with this left edge.
  Shot* lost_shot_ = nullptr;
};

}  // namespace

std::shared_ptr<const Model> make_mm1_physics() {
  return make_model(Physics<Mm1State, Mm1Frame, resting_fall>{});
}

}  // namespace hbx::megaman_1_2
