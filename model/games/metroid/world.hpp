// The world as Metroid sees it during one frame: two rooms, which lie end to end along the axis that
// scrolls. Across that axis a room wraps round to itself.
#pragma once

#include <algorithm>
#include <optional>

#include "model/games/metroid/state.hpp"

namespace hbx::metroid {

constexpr bool is_solid(Tile cell) {
  return cell == Stage::solid || cell == tile::block || cell == tile::hatch;
}

// This is how far one place is from another, in px.
struct Offset {
  int dx;
  int dy;

  constexpr bool within(int rx, int ry) const { return dx > -rx && dx < rx && dy > -ry && dy < ry; }
};

class World {
 public:
  World(State& state, Tick& frame) : s(state), tick(frame) {
    const Room hers = Room::at(s.x.whole(), s.y.whole());
    if (tick.stage.zones().empty() && s.transit == Transit::none) {
      centre_view(hers.row);
    } else {
      rooms_ = s.rooms();
    }
    samus = Place::in(s.table, s.x.whole(), s.y.whole() - hers.box().y);
  }

  // Puts her place, and the rooms, back into the state.
  void finish() {
    s.table = static_cast<u8>(samus.table());
    const Box room = rooms_[s.table].box();
    s.x.set_whole(room.x + samus.x_in_room());
    s.y.set_whole(room.y + samus.y);
    const Room first = rooms_[s.camera.table];
    const Room other = rooms_[s.camera.table ^ 1];
    s.camera.other_column = static_cast<i8>(other.column - first.column);
    s.camera.other_row = static_cast<i8>(other.row - first.row);
  }

  bool horizontal() const { return s.camera.horizontal(); }
  Room room_in(int table) const { return rooms_[static_cast<std::size_t>(table & 1)]; }

  Place wrapped(Place from, int dx, int dy) const {
    const int x = from.x_in_room() + dx;
    const int y = from.y + dy;
    const bool crosses = horizontal() ? x < 0 || x >= room_width : y < 0 || y >= room_height;
    return Place::in(from.table() ^ (crosses ? 1 : 0), x,
                     y < 0              ? y + room_height
                     : y >= room_height ? y - room_height
                                        : y);
  }

  // Moves a place vertically and then sideways. It fails at a step that would wrap round a room.
  bool move(Place& place, int dx, int dy) const {
    if (horizontal() && (place.y + dy < 0 || place.y + dy >= room_height)) return false;
    place = wrapped(place, 0, dy);
    if (!horizontal() && (place.x_in_room() + dx < 0 || place.x_in_room() + dx >= room_width)) return false;
    place = wrapped(place, dx, 0);
    return true;
  }

  Tile tile_at(Place place) const {
    const Box room = room_in(place.table()).box();
    return tick.stage.at(room.x + place.x_in_room(), room.y + place.y);
  }
  // The box is in px within the table's room.
  void fill(int table, const Box& box, Tile cell);

  // Gives the centre of a box in the level, if it is in a room that is loaded.
  std::optional<Place> centre_of(const Box& box) const {
    const int x = box.x + box.width / 2;
    const int y = box.y + box.height / 2;
    const Room room = Room::at(x, y);
    if (room != rooms_[0] && room != rooms_[1]) return std::nullopt;
    return Place::in(room == rooms_[1] ? 1 : 0, x, y - room.box().y);
  }

  Offset from_samus(Place centre) const {
    const int rooms_on = (centre.table() ^ s.camera.table) - (samus.table() ^ s.camera.table);
    const int dx = centre.x_in_room() - samus.x_in_room() + (horizontal() ? rooms_on * room_width : 0);
    const int dy = centre.y - samus.y + (horizontal() ? 0 : rooms_on * room_height);
    return {dx, dy};
  }

  // Tests her box against one with this centre and these radii, and gives where that centre is if they
  // overlap.
  std::optional<Offset> overlap(Place centre, int rx, int ry) const {
    const Offset offset = from_samus(centre);
    return offset.within(rx + half_width, ry + s.radius) ? std::optional(offset) : std::nullopt;
  }

  // The game goes by an object's half width along either axis.
  bool in_view(Place centre, int rx) const {
    const int along = (horizontal() ? centre.x_in_room() : centre.y) - s.camera.scroll;
    return centre.table() == s.camera.table ? along > rx : along + rx < 0;
  }

  // Scrolls by a pixel if it can, and loads the room that this brings into view.
  bool scroll(Way way);
  // Asks for room in this frame's queue of writes to the picture, which a scroll's writes fill.
  bool queue(int bytes) {
    if (queued_ >= full_queue) return false;
    queued_ += bytes;
    return true;
  }

  State& s;
  Tick& tick;
  Place samus;
  Doorway doorway = Doorway::none;  // This is what the last open tile that she tested was.
  u8 doors_hit = 0;                 // It has a bit for each door that a shot has hit.
  u32 objects_dropped = 0;          // It has a bit for each object that the game has removed on this frame.

 private:
  static constexpr int full_queue = 31;

  // A stage that has no map of rooms is one corridor, and the view is put round her before every frame.
  void centre_view(int row) {
    constexpr int nearest_to_left = 12;
    constexpr int nearest_to_right = 4;
    const Box area = tick.stage.area();
    const int x = s.x.whole();
    const int last = area.x + std::max(area.width, 2 * room_width) - room_width - tile_size;
    const int left = std::clamp(x - room_width / 2, std::min(area.x, x - nearest_to_left),
                                std::max(last, x + nearest_to_right - room_width));
    const int first = Room::at(left, 0).column;
    rooms_ = {{{(first + 1) & ~1, row}, {first | 1, row}}};
    for (std::size_t table = 0; table < rooms_.size() && area.width > 2 * room_width; ++table) {
      if (s.rooms()[table] != rooms_[table]) unload(static_cast<int>(table));
    }
    s.table = Room::at(x, 0).column & 1;
    s.camera.table = first & 1;
    s.camera.scroll = static_cast<u8>(left);
    s.camera.way = Way::left;
  }
  bool may_scroll_to(Room room, Way way);
  void load(int table, Room room);
  void unload(int table);
  void draw_edge();

  std::array<Room, 2> rooms_;
  int queued_ = 0;
};

}  // namespace hbx::metroid
