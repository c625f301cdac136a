// Metroid's doors: the hatch that a shot opens, and Samus's way through the doorway behind it.
#include <algorithm>

#include "model/games/metroid/objects.hpp"

namespace hbx::metroid {
namespace {

constexpr u8 time_open = 80;  // in steps of two frames
constexpr int door_half_height = 24;

Facing side_of(const Zone& door) {
  return (door.box.x & (room_width - 1)) < room_width / 2 ? Facing::left : Facing::right;
}

// A door with no other side sets going whatever is in that side's slot, which may never have had a place.
Place centre_of(const Door& door, Facing side) {
  if (door.unplaced != 0) return Place::in(door.table, 0, 0);
  const Box hatch = hatch_box(side);
  return Place::in(door.table, side == Facing::right ? hatch.x + hatch.width : hatch.x,
                   hatch.y + door_half_height);
}

int half_width_of(const Door& door) {
  return door.picture < Door::ajar || door.picture == Door::closed ? 8 : 4;
}

bool on_right(Place place) { return place.x_in_room() >= room_width / 2; }

void clear_hatch(Stage& stage, const Box& hatch, int layer) {
  for (int y = hatch.y; y < hatch.y + hatch.height; y += tile_size) {
    if (stage.at(hatch.x, y, layer) == tile::hatch)
      stage.set({stage.column_of(hatch.x), stage.row_of(y), layer, Stage::empty});
  }
}

void show(Door& door, int picture) {
  door.picture = static_cast<u8>(picture);
  door.picture_timer = 0;
}

class DoorStep {
 public:
  DoorStep(World& world, std::size_t index)
      : world_(world), s(world.s), index_(index), side_(Door::side_of(index)), door_(s.doors[index]) {}

  void play() {
    switch (door_.phase) {
      case Door::none: return;
      case Door::fresh: appear(); break;
      case Door::shut:
        if (gives_way()) return open();
        break;
      case Door::open: stay_open(); break;
      case Door::entered:
        if (s.walking_in == 0 && s.transit != Transit::walk_out) close(Door::passed);
        break;
      case Door::passed:
        if (s.walking_in == 0 && s.transit == Transit::walk_out) open_other_side();
        break;
      case Door::leaving:
        if (s.transit == Transit::none) shut();
        break;
    }
    draw();
  }

 private:
  void appear() {
    door_.count = door_.lock == Door::five_missiles ? 5 : door_.lock == Door::ten_missiles ? 10 : 1;
    close(Door::shut);
    show(door_, Door::closed - 1);
  }

  bool gives_way() {
    if ((world_.doors_hit >> index_ & 1) == 0) return false;
    if (--door_.count == 0 && (door_.lock != Door::escape || s.escaping == 0)) return true;
    world_.tick.note(Rule::door_resists);
    return false;
  }

  void open() {
    world_.tick.note(Rule::door_opens);
    door_.phase = Door::open;
    door_.count = time_open;
    show(door_, Door::opening);
  }

  void stay_open() {
    const bool hers =
        world_.samus.table() == door_.table && on_right(world_.samus) == (side_ == Facing::right);
    if (s.transit != Transit::none && hers) {
      door_.phase = Door::entered;
      return;
    }
    if (door_.picture < Door::ajar) return;
    if (door_.count == time_open) {
      world_.fill(door_.table, hatch_box(side_), Stage::empty);
      if (Door::needs_missiles(door_.lock)) return unlock();
    }
    if (s.clock % 2 == 0 && --door_.count == 0) shut();
  }

  void unlock() {
    world_.tick.note(Rule::door_unlocked);
    clear_hatch(world_.tick.stage, world_.room_in(door_.table).in_level(hatch_box(side_)), fresh_layer);
    door_.phase = Door::none;
  }

  void open_other_side() {
    Door& other = s.doors[index_ ^ 1];
    other.phase = Door::leaving;
    show(other, Door::opening);
    door_.phase = Door::shut;
  }

  void shut() {
    world_.tick.note(Rule::door_closes);
    door_.count = 1;
    close(Door::shut);
  }

  void close(Door::Phase phase) {
    door_.phase = phase;
    world_.fill(door_.table, hatch_box(side_), tile::hatch);
    show(door_, Door::closing);
  }

  void draw() {
    constexpr u8 frames_per_picture = 6;
    if (door_.picture_timer == 0 || --door_.picture_timer == 0) {
      door_.picture_timer = frames_per_picture;
      if (door_.picture != Door::opened && door_.picture < Door::closed) ++door_.picture;
    }
    if (door_.picture != Door::opened)
      door_.seen = world_.in_view(centre_of(door_, side_), half_width_of(door_)) ? 1 : 0;
  }

  World& world_;
  State& s;
  std::size_t index_;
  Facing side_;
  Door& door_;
};

// Up becomes right, and down becomes left.
void turn_scroll(World& world) {
  world.tick.note(Rule::scroll_turns);
  world.s.camera.way = static_cast<Way>(static_cast<int>(world.s.camera.way) ^ 3);
}

Transit sideways_transit(const World& world) {
  return on_right(world.samus) ? Transit::right : Transit::left;
}

// Once a shaft's view rests on one room, it turns towards the door.
void leave_shaft(World& world) {
  world.s.camera.stops = {};
  turn_scroll(world);
  world.s.transit = sideways_transit(world);
}

// The game's loop steps over every other slot.
void drop_unseen_objects(World& world) {
  const std::vector<Object>& objects = world.tick.stage.objects;
  for (std::size_t index = 0; index < objects.size(); index += 2) {
    const Box& box = objects[index].box;
    const std::optional<Place> centre = world.centre_of(box);
    if (centre && !world.in_view(*centre, box.width / 2)) world.objects_dropped |= 1U << index;
  }
}

}  // namespace

bool unlocked(const Stage& stage, const Zone& door) {
  const auto edge_of = [](const Zone& zone) { return Room::at(zone.box.x - room_width / 2, zone.box.y); };
  return Door::needs_missiles(door.value) && std::ranges::any_of(stage.zones(), [&](const Zone& side) {
           return side.kind == zone::door && Door::needs_missiles(side.value) &&
                  edge_of(side) == edge_of(door) &&
                  stage.at(side.box.x, side.box.y, fresh_layer) != tile::hatch;
         });
}

// The room is laid without its hatch, which the door draws later in the frame.
void load_door(World& world, int table, const Zone& zone) {
  const Facing side = side_of(zone);
  Door& door = world.s.doors[Door::index_for(world.room_in(table), side)];
  door.lock = static_cast<Door::Lock>(zone.value & 3);
  door.table = static_cast<u8>(table);
  door.unplaced = 0;
  if (!unlocked(world.tick.stage, zone)) door.phase = Door::fresh;
  world.s.camera.stops[door.table] |= side == Facing::left ? 1 : 2;
  clear_hatch(world.tick.stage, zone.box, live_layer);
}

void drop_unseen_doors(State& s) {
  for (Door& door : s.doors) {
    if (door.seen == 0) door.phase = Door::none;
  }
}

void hit_hatch(World& world, Place place, bool by_missile) {
  for (std::size_t index = world.s.doors.size(); index-- > 0;) {
    const Door& door = world.s.doors[index];
    const bool in_column = place.x_in_room() / tile_size == hatch_box(Door::side_of(index)).x / tile_size;
    if (door.phase == Door::none || door.table != place.table() || !in_column) continue;
    if (Door::needs_missiles(door.lock) && !by_missile) return world.tick.note(Rule::door_resists);
    world.doors_hit |= static_cast<u8>(1 << index);
    return;
  }
}

void update_door(World& world, std::size_t index) { DoorStep(world, index).play(); }

void test_door(World& world, std::size_t index) {
  const Door& door = world.s.doors[index];
  const auto overlap =
      world.overlap(centre_of(door, Door::side_of(index)), half_width_of(door), door_half_height);
  if (overlap && world.s.contact != Side::left) world.s.contact = overlap->dx < 0 ? Side::left : Side::right;
}

void enter_door(World& world) {
  constexpr u8 frames_walking_in = 18;
  State& s = world.s;
  world.tick.note(world.horizontal() ? Rule::enter_door : Rule::enter_door_in_shaft);
  s.camera.stops[s.camera.table] = 0;
  s.from_shaft = world.horizontal() ? 0 : 1;
  if (world.horizontal()) {
    s.transit = sideways_transit(world);
  } else if (s.camera.scroll == 0) {
    leave_shaft(world);
  } else {
    s.transit = world.samus.table() == s.camera.table ? Transit::up : Transit::down;
  }
  s.walking_in = 1;
  s.transit_timer = frames_walking_in;
  s.doorway = world.doorway;
  s.resume = s.action;
  s.action = Action::door;
}

void scroll_through_door(World& world) {
  constexpr u8 frames_walking_out = 32;
  State& s = world.s;
  if (s.walking_in != 0 || s.transit == Transit::walk_out) return;
  if (s.transit == Transit::up || s.transit == Transit::down) {
    world.scroll(s.transit == Transit::up ? Way::up : Way::down);
    if (s.camera.scroll == 0) leave_shaft(world);
    return;
  }
  world.scroll(s.transit == Transit::left ? Way::left : Way::right);
  if (s.camera.scroll != 0) return;
  s.transit = Transit::walk_out;
  s.transit_timer = frames_walking_out;
  if (s.doorway != Doorway::level && s.from_shaft == 0) turn_scroll(world);
}

// She passes into the other table at a room's side, whichever way the view scrolls. No tile stops her.
void walk_through_door(World& world) {
  State& s = world.s;
  if (s.walking_in == 0 && s.transit != Transit::walk_out) return;
  if (--s.transit_timer == 0) {
    if (s.walking_in != 0) {
      s.walking_in = 0;
      return;
    }
    world.tick.note(Rule::leave_door);
    drop_unseen_doors(s);
    drop_unseen_objects(world);
    s.action = s.resume;
    s.resume = {};
    s.doorway = Doorway::none;
    s.transit = Transit::none;
    s.vy.set(0);
  }
  world.samus.x = (world.samus.x + (s.transit_way == Facing::right ? 1 : -1)) & (2 * room_width - 1);
}

}  // namespace hbx::metroid
