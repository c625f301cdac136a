#include "traces/rigs/smb/signs.hpp"

namespace hbx::smb {
namespace {

constexpr u32 star_timer = 0x079F;
constexpr u32 player_box = 0x04AC;

// Each of these is the first of six, one for each slot.
constexpr u32 object_state = 0x1E;
constexpr u32 points_timer = 0x012C;
constexpr u32 ridden = 0x03A2;
constexpr u32 touching = 0x0491;
constexpr u32 object_box = 0x04B0;

constexpr u8 new_points = 0x2F;  // Points that began to float up on this frame have at least this timer.
constexpr u8 kicked = 0x80;

constexpr u8 balance_lift = 0x24;
constexpr u8 first_small_lift = 0x2B;
constexpr u8 last_lift = 0x2C;

// Its edges are places on the screen, of 8 bits each.
struct ScreenBox {
  ScreenBox(Memory& memory, u32 address)
      : left(memory.read(address)),
        top(memory.read(address + 1)),
        right(memory.read(address + 2)),
        bottom(memory.read(address + 3)) {}

  u8 left;
  u8 top;
  u8 right;
  u8 bottom;
};

u8 distance(u8 from, u8 to) { return static_cast<u8>(to - from); }

bool spans_meet(u8 first, u8 last, u8 other_first, u8 other_last) {
  return distance(first, other_first) <= distance(first, last) ||
         distance(other_first, first) <= distance(other_first, other_last);
}

// A stomped enemy shows a first touch and new points, which otherwise only a kick or a star gives.
bool stomped(Memory& before, Memory& after, u32 slot) {
  return after.read(points_timer + slot) >= new_points && (after.read(touching + slot) & 1) != 0 &&
         (before.read(touching + slot) & 1) == 0 && (after.read(object_state + slot) & kicked) == 0 &&
         (before.read(star_timer) == 0 || after.read(star_timer) == 0);
}

// The depths within which each edge of a lift acts are the game's.
void meet_lift(Memory& after, const ScreenBox& lift, Contacts& contacts) {
  const ScreenBox his(after, player_box);
  if (!spans_meet(his.left, his.right, lift.left, lift.right) ||
      !spans_meet(his.top, his.bottom, lift.top, lift.bottom)) {
    return;
  }
  const bool stopped = after.read(at::vy) == 1 || near_whirlpool(after);
  if (distance(his.top, lift.bottom) < 4 && stopped) contacts.underside = true;
  if ((after.read(at::open_sides) & both) == both) return;
  if (distance(lift.left, his.right) < 8 || distance(his.left + 1, lift.right) < 9) contacts.side = true;
}

}  // namespace

Contacts contacts_between(Memory& before, Memory& after) {
  Contacts contacts;
  for (u32 slot = 0; slot < object_slots; ++slot) {
    if (before.read(at::in_use + slot) == 0) continue;
    const u8 id = before.read(at::object_id + slot);
    if (id < balance_lift || id > last_lift) {
      contacts.stomp = contacts.stomp || stomped(before, after, slot);
      continue;
    }
    const u8 rider = after.read(ridden + slot);
    if (id < first_small_lift ? rider < object_slots : rider != 0) {
      ++contacts.lifts;
    } else if (after.read(at::freeze) == 0 || after.read(at::freeze) == pause_begins) {
      meet_lift(after, {after, object_box + 4 * slot}, contacts);
      // One of a pair of balance lifts tests both, and may do so before the other's box is brought up to
      // date.
      if (id == balance_lift) meet_lift(after, {before, object_box + 4 * slot}, contacts);
    }
  }
  return contacts;
}

bool near_whirlpool(Memory& memory) {
  constexpr int margin = 2;
  if (memory.read(at::swimming) == 0) return false;
  const int x = read_place(memory, at::x_page, at::x);
  for (u32 place = 0; place < whirlpool_places; ++place) {
    const int left = read_place(memory, at::whirlpool_page + place, at::whirlpool_x + place);
    const int right = left + memory.read(at::whirlpool_length + place);
    if (left >= Screen::width && x >= left - margin && x <= right + margin) return true;
  }
  return false;
}

int count_springs(Memory& memory) {
  int count = 0;
  for (u32 slot = 0; slot < object_slots; ++slot) {
    if (memory.read(at::in_use + slot) != 0 && memory.read(at::object_id + slot) == spring_id) ++count;
  }
  return count;
}

}  // namespace hbx::smb
