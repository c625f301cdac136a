// Both games lay all the rooms of a level side by side in x, even those that he reaches by going up or down.
// So a scroll to the next room adds a screen to x, whichever way the picture moves.
#pragma once

#include <algorithm>
#include <optional>

#include "model/stage.hpp"

namespace hbx::megaman_1_2 {

constexpr int tile_size = 16;
constexpr int screen_width = 256;
constexpr int screen_height = 240;
constexpr int screen_columns = screen_width / tile_size;
constexpr int screen_rows = screen_height / tile_size;
// The games' maps have one row below the picture, which his feet can reach.
constexpr int map_rows = screen_rows + 1;
constexpr int arena_screens = 4;

// These are the bits of a room zone's value. They say which of its edges lead on to the next room.
enum Exits : int { exit_right = 1, exit_down = 2, exit_up = 4, all_exits = 7 };

// This is the edge by which he is leaving the room. The values are the games' own.
enum class Edge : std::uint8_t { none, top, right, bottom, left };

struct Room {
  int left;
  int right;  // This and `bottom` are just outside the room.
  int top;
  int bottom;
  int exits = 0;

  int last_camera() const { return std::max(left, right - screen_width); }
  int centred_camera(int x) const { return std::clamp(x - screen_width / 2, left, last_camera()); }
  // The first game stops the camera only if it would be within the last screen, and follows him beyond that.
  int furthest_camera(int x) const {
    return x - screen_width / 2 < right ? last_camera() : x - screen_width / 2;
  }
  // Gives the number of screens by which x is past the right end, or a negative number for the left end.
  int screens_out(int x) const { return x < left ? (x - left) >> 8 : x < right ? 0 : ((x - right) >> 8) + 1; }
};

// A stage of whole screens is one room. Any other lies at the left end of a room of at least four screens.
inline Room whole_stage(const Stage& stage) {
  const Box area = stage.area();
  const bool one_screen_high = stage.rows() <= map_rows;
  const bool whole_screens =
      one_screen_high && stage.rows() >= screen_rows && area.width % screen_width == 0 && area.width > 0;
  const int width = whole_screens ? area.width : std::max(area.width, arena_screens * screen_width);
  return {area.x, area.x + width, area.y, area.y + (one_screen_high ? screen_height : area.height)};
}

// Gives the room of the zone that holds x. It is cut to the stage, as a piece of a real level needs.
inline std::optional<Room> zone_room(const Stage& stage, int x) {
  const int left_limit = stage.origin_x();
  const int right_limit = left_limit + std::max(stage.area().width, arena_screens * screen_width);
  for (const auto& [kind, box, exits] : stage.zones()) {
    const Room room{std::max(box.x, left_limit), std::min(box.x + box.width, right_limit), box.y,
                    box.y + std::max(box.height, screen_height), exits};
    if (x >= room.left && x < room.right) return room;
  }
  return std::nullopt;
}

inline Room room_at(const Stage& stage, int x) {
  if (stage.zones().empty()) return whole_stage(stage);
  return zone_room(stage, x).value_or(whole_stage(stage));
}

struct Passage {
  Room to;
  bool forward;

  int camera() const { return forward ? to.left : to.last_camera(); }
};

// Gives the way out of a room by one of its edges. The camera must be at the end of the room that the exit is
// in, and he can go back through the exit by which he came.
inline std::optional<Passage> passage_from(const Stage& stage, const Room& room, int camera, Edge edge) {
  const auto exit_for = [edge](Edge right, Edge down, Edge up) {
    return edge == right ? exit_right : edge == down ? exit_down : edge == up ? exit_up : 0;
  };
  if (camera == room.left) {
    const std::optional<Room> last = zone_room(stage, room.left - 1);
    if (last && (last->exits & exit_for(Edge::left, Edge::top, Edge::bottom)) != 0)
      return Passage{*last, false};
  }
  if (camera == room.last_camera() && (room.exits & exit_for(Edge::right, Edge::bottom, Edge::top)) != 0) {
    if (const std::optional<Room> next = zone_room(stage, room.right)) return Passage{*next, true};
  }
  return std::nullopt;
}

}  // namespace hbx::megaman_1_2
