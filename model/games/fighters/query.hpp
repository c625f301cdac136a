// The swept collision query of Fighters Anthology: what does this segment hit first?
// Its outline follows a published analysis. It is not checked against the game: docs/games/fighters.md tells
// what is known from what is chosen.
#pragma once

#include <optional>

#include "model/game.hpp"
#include "model/games/fighters/geometry.hpp"

namespace hbx::fighters {

constexpr int cell_size = 16;
constexpr int height_step = 8;  // px for each of the digits 1 to 9; `#` is ten of them
constexpr int most_cells = 20;  // that one walk tests

// The bits of a query's flag word.
namespace flag {
constexpr int terrain = 0x1;
constexpr int structures = 0x2;
constexpr int single_target = 0x4;
constexpr int all_objects = 0x8;
constexpr int ignore_side = 0x10;
constexpr int same_side = 0x20;
constexpr int class_filter = 0x40;
constexpr int marked_boxes = 0x80;
constexpr int skip_self = 0x200;
}  // namespace flag

constexpr int side_bit = 0x80;          // of an object's flags
constexpr int special_bits = 0x408000;  // of the same: either makes a structure special
constexpr int exclusion_mark = 0x40;    // of a box's marks
constexpr int filtered_class = 4;
constexpr int blocked_id = 0xFFFF;

// The places in Object::extra.
namespace key {
enum Key : u8 { z, tall, heading, pitch, roll, object_class, flags, structure, part, marks };
}

enum class Rule : u8 {
  turn_left,
  turn_right,
  climb,
  dive,
  pitch_limit,
  faster,
  slower,
  rebound_blocked,
  rebound_edge,
  terrain_off,
  walk_x,
  walk_y,
  walk_corner,
  walk_off_grid,
  walk_limit,
  walk_last_cell,
  triangle_upper,
  triangle_lower,
  flat_ground,
  flat_ground_past_limit,
  broad_reject,
  hull_miss,
  between_boxes,
  box_enter,
  box_turned,
  box_inside,
  box_part,
  mark_skip,
  mark_override,
  pick_target,
  pick_all,
  pick_structure,
  skip_not_target,
  skip_plain_structure,
  skip_unpicked,
  skip_self,
  skip_other_side,
  side_same,
  side_ignored,
  skip_class,
  block_structure,
  block_replaced,
  block_kept,
  object_first,
  object_replaced,
  object_kept,
  answer_block,
  answer_object,
  terrain_bias,
};

struct Query {
  Segment path;
  int flags = 0;
  int target = 0;  // an object's id
  int self = 0;    // likewise
  int side = 0;    // its side_bit is compared
};

enum class Surface : u8 { none, upper_triangle, lower_triangle, flat_ground, structure, object };

struct Hit {
  Share at;
  Surface surface = Surface::none;
  int object = 0;  // ids are places in Stage::objects, from 1
  int box = 0;
};

// The two nearest hits so far.
class Slots {
 public:
  void record(const Hit& hit, Tick& tick);
  // blocked_id, an object's id, or 0 for no hit.
  int answer(Tick& tick) const;

  std::optional<Hit> block;
  std::optional<Hit> object;
};

std::optional<Hit> sweep_terrain(const Segment& path, Tick& tick);
void sweep_objects(const Query& query, Slots& slots, Tick& tick);
Slots sweep(const Query& query, Tick& tick);

// Arena::invent.
void invent(Case& setup, Random& random);

}  // namespace hbx::fighters
