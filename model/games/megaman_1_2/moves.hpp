// Mega Man and Mega Man 2 have these moves in common. Each game puts them in its own order.
// Speeds are in 1/256 px a frame.
#pragma once

#include <algorithm>

#include "model/games/megaman_1_2/state.hpp"

namespace hbx::megaman_1_2 {

constexpr int gravity = 0x40;
constexpr int jump_speed = 0x4DF;
constexpr int climb_speed = 0xC0;
// He asks to leave the room when his centre is this near its top or its bottom.
constexpr int top_inset = 4;
constexpr int bottom_inset = 8;
constexpr int sideways = Pad::left | Pad::right;
constexpr int upright = Pad::up | Pad::down;

struct Animation {
  u8 cels;
  u8 frames_per_cel;
};
// The entries are in the order of Action.
using Animations = std::array<Animation, action_count>;

constexpr Animation animation_of(const Animations& animations, Action action) {
  return animations[static_cast<std::size_t>(action)];
}

constexpr bool is_solid(Tile tile) {
  return tile != Stage::empty &&
         (tile == Stage::solid || tile == ice || tile == right_belt || tile == left_belt || is_object(tile));
}

// A column holds the tiles at the three heights at which he is tested, the lowest first.
using Column = std::array<Tile, 3>;
constexpr std::array<u8, 3> column_rungs{at_feet, at_chest, at_head};

// Most columns are open, and need no closer look.
constexpr bool is_open(const Column& tiles) {
  return tiles[0] == Stage::empty && tiles[1] == Stage::empty && tiles[2] == Stage::empty;
}

// This is what the buttons ask of him on a ladder.
enum class Climb : u8 { hang, drop, top_out, move };

template <class State>
class Moves {
 protected:
  Moves(State& state, Tick& tick, Pad pad)
      : s(state),
        pad_(pad),
        fresh_(pad.without(state.held)),
        room_(room_at(tick.stage, state.x.whole() - state.screens_out * screen_width)),
        tick_(tick) {}

  void note(Rule rule) {
    if (tick_.end.empty()) tick_.note(rule);
  }
  void die(Rule rule) {
    note(rule);
    if (tick_.end.empty()) tick_.end = rule == Rule::pit ? "pit" : "spike";
  }

  bool steering() const { return pad_.any(sideways); }
  bool was_steering() const { return (s.held & sideways) != 0; }
  bool climbing() const { return s.action == Action::climb || s.action == Action::climb_top; }
  bool falling() const { return s.vy.raw > 0; }

  bool on_plain_tiles() const { return tick_.stage.plain(); }
  Tile stage_tile(int x, int y) const {
    const Stage& stage = tick_.stage;
    return stage.cell((x - stage.origin_x()) >> 4, (y - stage.origin_y()) >> 4);
  }
  // The map's top row goes on above the room, but the objects in it do not.
  Tile tile_above_room(int x) const {
    const Tile tile = stage_tile(x, room_.top);
    return is_object(tile) ? Stage::empty : tile;
  }
  // Each game has its own way to find a tile beyond the room's top or bottom, which `tile_at` gives.
  Column column(int x, auto tile_at) const {
    const int y = s.y.whole();
    return {tile_at(x, y + feet_level), tile_at(x, y + chest_level), tile_at(x, y + head_level)};
  }

  // The camera keeps to its limits, whatever a start says.
  void load_camera(const Room& limits) {
    const int x = s.x.whole();
    camera_ = std::clamp(room_.centred_camera(x) + s.camera_lead, limits.left, limits.furthest_camera(x));
  }
  void store_camera() {
    s.camera_lead = static_cast<i16>(camera_ - room_.centred_camera(s.x.whole()));
    s.screens_out = static_cast<i8>(room_.screens_out(s.x.whole()));
  }

  // Moves him and the camera into the room beyond the edge that he has reached, if there is one. Otherwise
  // the bottom edge is a pit. The scroll removes his shots.
  std::optional<Passage> change_room() {
    const std::optional<Passage> passage = passage_from(tick_.stage, room_, camera_, edge_);
    if (!passage) {
      if (edge_ == Edge::bottom) die(Rule::pit);
      return passage;
    }
    note(edge_ == Edge::top      ? Rule::scroll_up
         : edge_ == Edge::bottom ? Rule::scroll_down
         : edge_ == Edge::right  ? Rule::scroll_right
                                 : Rule::scroll_left);
    s.x.add_whole(passage->forward ? screen_width : -screen_width);
    room_ = passage->to;
    camera_ = passage->camera();
    for (Shot& shot : s.shots) shot.way = 0;
    return passage;
  }

  bool scrolls_vertically() const { return edge_ == Edge::top || edge_ == Edge::bottom; }

  // A vertical scroll draws him this many times, and moves him after all but the last.
  static constexpr int vertical_scroll_frames = 61;
  void ride_vertical_scroll() {
    constexpr int distance = (vertical_scroll_frames - 1) * 0x3BF;
    s.y.add(edge_ == Edge::top ? distance : -distance);
    s.y.set_fraction(0);
    drop_y_page();
  }

  void drop_y_page() { s.y.set_whole(room_.top + ((s.y.whole() - room_.top) & 255)); }

  // These two give and set his distance from the left edge of his own screen, in 256ths of a pixel.
  int steps_on_screen() const { return (s.x.raw - (room_.left << 8)) & 0xFFFF; }
  void place_on_screen(int steps) { s.x.add((steps & 0xFFFF) - steps_on_screen()); }

  // Returns a bit for each object that he overlaps and that the game would test. `box_against` gives his box
  // as the game holds it against an object.
  u8 touched(auto box_against, auto is_tested) {
    unsigned bits = 0;
    unsigned bit = 1;
    for (const Object& object : tick_.stage.objects) {
      if (box_against(object.box).overlaps(object.box)) {
        const bool tested = is_tested(object.box);
        note(tested ? Rule::touch : Rule::touch_untested);
        if (tested) bits |= bit;
      }
      bit <<= 1;
    }
    return static_cast<u8>(bits);
  }

  // A hit turns him to face it.
  void take_hit() {
    note(Rule::hurt);
    s.facing_right = s.hit > 0;
    s.invincible = invincible_frames;
    s.hit = 0;
  }

  void face(bool right) {
    if (right != s.facing_right) note(climbing() ? Rule::aim_on_ladder : Rule::turn);
    s.facing_right = right;
  }

  int own_speed() const {
    switch (s.action) {
      case Action::first_step: return 0x20;
      case Action::run: return 0x160;
      case Action::stop: return 0x80;
      case Action::air: return steering() ? 0x150 : 0;
      case Action::knock_back: return knock_back_speed;
      case Action::stagger: return 0x20;
      default: return 0;
    }
  }

  // On ice, a speed that keeps up with the slip becomes the slip.
  bool grip_ice() {
    if (s.speed.raw < s.slip.raw) return false;
    note(Rule::ice_grip);
    s.slip = s.speed;
    s.heading_right = s.facing_right;
    return true;
  }

  // Takes `friction` from the slip. While `least` or more remains, it replaces his own speed and direction.
  void slide(int friction, int least) {
    const int rest = s.slip.raw - friction;
    if (rest >= least) {
      note(s.action == Action::air ? Rule::slip_in_air : Rule::slip);
      s.slip.set(rest);
      s.speed = s.slip;
      return;
    }
    if (s.slip.raw != 0) note(Rule::slip_ends);
    s.slip.set(0);
    s.heading_right = s.facing_right;
  }

  // Adds the speed of a belt, a lift or a current to his own, which is in the way that he faces.
  void ride(bool rightward) {
    const bool helps = s.facing_right == rightward;
    const int forward = s.speed.raw + (helps ? s.push_speed.raw : -s.push_speed.raw);
    note(helps ? Rule::belt_helps : forward >= 0 ? Rule::belt_hinders : Rule::belt_wins);
    s.speed.set(forward >= 0 ? forward : -forward);
    s.heading_right = s.facing_right == (forward >= 0);
  }

  void advance(bool right) { s.x.add(right ? s.speed.raw : -s.speed.raw); }
  int wall_x(bool right) const { return s.x.whole() + (right ? wall_reach : -wall_reach); }

  void leave_wall(bool right) {
    note(right ? Rule::wall_right : Rule::wall_left);
    const int face_x = wall_x(right) & ~15;
    s.x.set_whole(right ? face_x - wall_reach : face_x + tile_size + wall_reach);
  }

  // A door asks for the scroll to the right, whichever side he meets it on.
  void meet_door() {
    note(Rule::door);
    edge_ = Edge::right;
  }

  Fixed<8> next_y() const {
    Fixed<8> y = s.y;
    y.add(s.vy.raw);
    return y;
  }
  // Gives the y of the floor points or the ceiling points, whichever lead his move.
  int leading_edge(int y) const { return y + (falling() ? half_height : -half_height); }

  bool on_ladder_top() {
    if (s.rungs != below || !falling()) return false;
    note(Rule::ladder_top);
    return true;
  }

  // `depth` is how far into its tile the point is, from the tile's top.
  void leave_floor_or_ceiling(int y, int depth) {
    note(falling() ? Rule::floor : Rule::head_bump);
    s.y.set((y - depth + (falling() ? 0 : tile_size)) << 8);
  }

  void fly(Fixed<8> to, int pull) {
    constexpr int fall_limit = 12 << 8;
    if (!climbing()) note(falling() ? Rule::fall : Rule::rise);
    s.y = to;
    s.vy.set(std::min(s.vy.raw + pull, fall_limit));
  }

  void cut_jump() {
    if (pad_.any(Pad::a) || s.vy.raw > -0x200) return;
    note(Rule::jump_cut);
    s.vy.set(-0x100);
  }

  bool wants_ladder() {
    if (s.rungs == 0 || !pad_.any(upright)) return false;
    const int asked = pad_.bits & upright;
    const bool refused = (asked == Pad::up && (s.rungs & ~above) == below) ||
                         (asked == Pad::down && s.rungs == (at_feet | at_chest | at_head));
    note(refused ? Rule::grab_refused : Rule::grab);
    return !refused;
  }

  // Does all of a frame on the ladder but the move itself, for which it sets vy. Up outranks Down.
  Climb plan_climb() {
    if (!pad_.any(upright)) {
      note(pad_.any(Pad::a) ? Rule::drop : Rule::hang);
      return pad_.any(Pad::a) ? Climb::drop : Climb::hang;
    }
    const bool up = pad_.any(Pad::up);
    const bool holding_on = (s.rungs & (at_chest | at_head)) != 0;
    if (up && !holding_on) {
      note(Rule::top_out);
      s.y.set_whole((s.y.whole() & ~15) - half_height);
      return Climb::top_out;
    }
    if (!up && s.rungs == below) {
      note(Rule::mount_from_above);
      s.y.add_whole(half_height);
    }
    if (up ? (s.rungs & at_head) == 0 : !holding_on) s.action = Action::climb_top;
    if (s.shot_pose != 0) {
      note(Rule::climb_halted);
      s.vy.set(0);
    } else {
      note(up ? Rule::climb_up : Rule::climb_down);
      s.vy.set(up ? -climb_speed : climb_speed);
    }
    return Climb::move;
  }

  // Returns the new shot, or null if all three slots are in use.
  Shot* shoot(u8 pose_frames) {
    constexpr int muzzle = 16;
    const auto shot = std::ranges::find(s.shots, 0, &Shot::way);
    note(shot == s.shots.end() ? Rule::shot_refused : Rule::shoot);
    if (shot == s.shots.end()) return nullptr;
    shot->way = s.facing_right ? 1 : -1;
    shot->x = s.x.whole() + shot->way * muzzle;
    s.shot_pose = pose_frames;
    return &*shot;
  }

  bool shots_in_flight() const { return (s.shots[0].way | s.shots[1].way | s.shots[2].way) != 0; }

  // A shot is gone once it is off the screen, or within `inset` of the edge that it flies toward.
  void move_shots(int inset) {
    constexpr int shot_speed = 4;
    for (Shot& shot : s.shots) {
      if (shot.way == 0 || shot.way == Shot::bounced) continue;
      shot.x += shot.way * shot_speed;
      const int on_screen = shot.x - camera_;
      const int to_go = shot.way > 0 ? screen_width - 1 - on_screen : on_screen;
      if (to_go >= inset && to_go < screen_width) continue;
      note(Rule::shot_gone);
      shot.way = 0;
    }
  }

  void rewind() {
    s.cel = 0;
    s.cel_time = 0;
  }

  void animate(Animation animation) {
    if (++s.cel_time < animation.frames_per_cel) return;
    s.cel_time = 0;
    if (++s.cel >= animation.cels) s.cel = 0;
  }

  State& s;
  Pad pad_;
  Pad fresh_;
  Room room_;
  int camera_ = 0;
  Edge edge_ = Edge::none;
  Tick& tick_;
};

// This adapts a game's class of one frame to make_model.
template <class GameState, class Frame, int RestingFall>
struct Physics {
  using State = GameState;

  State rest(int /*player*/, const Stage& /*stage*/) const {
    State state;
    state.vy.set(RestingFall);
    return state;
  }
  void step(State& state, Tick& tick) const { Frame(state, tick).play(); }

  std::size_t pose(const State& /*state*/, int /*player*/) const { return 0; }
};

}  // namespace hbx::megaman_1_2
