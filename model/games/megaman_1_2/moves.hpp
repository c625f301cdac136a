// The moves that Mega Man and Mega Man 2 have in common. Each game puts them in its own order.
// Speeds are in 1/256 px a frame.
#pragma once

#include <algorithm>

#include "model/games/megaman_1_2/state.hpp"

namespace hbx::first_era {

constexpr int screen_width = 256;
constexpr int gravity = 0x40;
constexpr int jump_speed = 0x4DF;
constexpr int climb_speed = 0xC0;
constexpr int sideways = Pad::left | Pad::right;
constexpr int upright = Pad::up | Pad::down;

struct Animation {
  u8 cels;
  u8 frames_per_cel;
};
using Animations = std::array<Animation, action_count>;

constexpr bool is_solid(Tile tile) {
  return tile != Stage::empty &&
         (tile == Stage::solid || tile == ice || tile == right_belt || tile == left_belt);
}

// The tiles at the three heights at which he is tested, the lowest first.
using Column = std::array<Tile, 3>;
constexpr std::array<u8, 3> column_rungs{at_feet, at_chest, at_head};

// As most are, which spares a closer look.
constexpr bool is_open(const Column& tiles) {
  return tiles[0] == Stage::empty && tiles[1] == Stage::empty && tiles[2] == Stage::empty;
}

// What the buttons ask of him on a ladder.
enum class Climb : u8 { hang, drop, top_out, move };

template <class State>
class Moves {
 protected:
  Moves(State& state, Tick& tick, Pad pad)
      : s(state), pad_(pad), fresh_(pad.without(state.held)), tick_(tick) {}

  void note(Rule rule) {
    if (tick_.end.empty()) tick_.note(rule);
  }
  void die(Rule rule) {
    note(rule);
    tick_.end = "spike";
  }

  bool steering() const { return pad_.any(sideways); }
  bool was_steering() const { return (s.held & sideways) != 0; }
  bool climbing() const { return s.action == Action::climb || s.action == Action::climb_top; }
  bool falling() const { return s.vy.raw > 0; }

  bool on_plain_tiles() const { return tick_.stage.plain(); }
  Tile tile(int x, int y) const {
    const Stage& stage = tick_.stage;
    return stage.cell((x - stage.origin_x()) >> 4, (y - stage.origin_y()) >> 4);
  }
  Column column(int x) const {
    const int y = s.y.whole();
    return {tile(x, y + feet_level), tile(x, y + chest_level), tile(x, y + head_level)};
  }

  // The camera centres on him, within a room of at least four screens.
  int last_camera() const { return std::max(4 * screen_width, tick_.stage.columns() * 16) - screen_width; }
  int centred_camera() const { return std::clamp(s.x.whole() - screen_width / 2, 0, last_camera()); }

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

  void advance() { s.x.add(s.heading_right ? s.speed.raw : -s.speed.raw); }
  int wall_x() const { return s.x.whole() + (s.heading_right ? wall_reach : -wall_reach); }

  void leave_wall() {
    note(s.heading_right ? Rule::wall_right : Rule::wall_left);
    const int face_x = wall_x() & ~15;
    s.x.set_whole(s.heading_right ? face_x - wall_reach : face_x + 16 + wall_reach);
  }

  Fixed<8> next_y() const {
    Fixed<8> y = s.y;
    y.add(s.vy.raw);
    return y;
  }
  // The y of the floor or ceiling points, after this frame's move.
  int leading_edge() const { return next_y().whole() + (falling() ? half_height : -half_height); }

  bool on_ladder_top() {
    if (s.rungs != below || !falling()) return false;
    note(Rule::ladder_top);
    return true;
  }

  void leave_floor_or_ceiling(int edge_y) {
    note(falling() ? Rule::floor : Rule::head_bump);
    const int top = edge_y & ~15;
    s.y.set((falling() ? top - half_height : top + 16 + half_height) << 8);
  }

  void fly(int pull) {
    constexpr int fall_limit = 12 << 8;
    if (!climbing()) note(falling() ? Rule::fall : Rule::rise);
    s.y = next_y();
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

  bool shoot(u8 pose_frames) {
    constexpr int muzzle = 16;
    const auto shot = std::ranges::find(s.shots, 0, &Shot::way);
    note(shot == s.shots.end() ? Rule::shot_refused : Rule::shoot);
    if (shot == s.shots.end()) return false;
    shot->way = s.facing_right ? 1 : -1;
    shot->x = s.x.whole() + shot->way * muzzle;
    s.shot_pose = pose_frames;
    return true;
  }

  bool shots_in_flight() const { return (s.shots[0].way | s.shots[1].way | s.shots[2].way) != 0; }

  // A shot is gone once it is off the screen, or within `inset` of the edge that it flies toward.
  void move_shots(int camera, int inset) {
    constexpr int shot_speed = 4;
    for (Shot& shot : s.shots) {
      if (shot.way == 0) continue;
      shot.x += shot.way * shot_speed;
      const int on_screen = shot.x - camera;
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

  void animate(const Animations& animations) {
    const Animation animation = animations[static_cast<std::size_t>(s.action)];
    if (++s.cel_time < animation.frames_per_cel) return;
    s.cel_time = 0;
    if (++s.cel >= animation.cels) s.cel = 0;
  }

  State& s;
  Pad pad_;
  Pad fresh_;

 private:
  Tick& tick_;
};

// What make_model needs, for a game's class of one frame.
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

}  // namespace hbx::first_era
