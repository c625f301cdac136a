// How Mega Man 3 and 5 move a body through tiles: along one axis at a time, and out again by whole pixels.
#pragma once

#include "model/games/megaman_3_5_6/state.hpp"

namespace hbx::slide_era {

// The points of one posture. Those of a floor or ceiling share a dy, and those of a wall a dx.
struct Outline {
  Points floor;
  Points ceiling;
  Points wall;
};

struct Tuning {
  int jump_speed;
  int rest_speed;    // vy after a floor or a ceiling
  int ceiling_push;  // less the point's depth
  int slide_frames;
};

constexpr int fall_limit = 7 * px;
constexpr int slide_drop = 2;  // px by which a slide lowers his centre

// The first step is an animation of two pictures. He stands still while it shows the first.
constexpr int step_picture_frames = 6;
constexpr int step_frames = 2 * step_picture_frames;

// Opposing directions make these games drop the whole cross.
inline Pad cancel_opposing(Tick& tick) {
  if (!tick.pad.opposing()) return tick.pad;
  tick.note(Rule::opposing_cancel);
  return tick.pad.without(Pad::up | Pad::down | Pad::left | Pad::right);
}

// Returns whether a floor holds him.
inline bool move_vertically(Body& body, Tick& tick, const Outline& outline, const Tuning& tuning) {
  const bool falling = body.vy.raw > 0;
  body.y.add(body.vy.raw);
  if (body.vy.raw + gravity > fall_limit) tick.note(Rule::fall_limit);
  body.vy.set(std::min(body.vy.raw + gravity, fall_limit));

  if (falling) {
    if (!any_solid(tick.stage, body, outline.floor)) return false;
    body.y.add_whole(-place_in_tile(body.y.whole() + outline.floor[0].dy));
  } else {
    if (!any_solid(tick.stage, body, outline.ceiling)) return false;
    body.y.add_whole(tuning.ceiling_push - place_in_tile(body.y.whole() + outline.ceiling[0].dy));
    tick.note(Rule::head_bump);
  }
  body.vy.set(tuning.rest_speed);
  return falling;
}

// Moves him the way he faces, and returns whether he met a wall.
inline bool move_ahead(Body& body, Tick& tick, const Outline& outline, int speed) {
  body.x.add(body.face * speed);
  if (!any_solid(tick.stage, body, outline.wall, body.face)) return false;
  const int place = place_in_tile(body.x.whole() + body.face * outline.wall[0].dx);
  body.x.add_whole(body.face == right ? -place : tile_size - place);
  tick.note(body.face == right ? Rule::wall_push_left : Rule::wall_push_right);
  return true;
}

}  // namespace hbx::slide_era
