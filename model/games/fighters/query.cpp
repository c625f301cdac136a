// The query's entry point and its two nearest-hit slots. Not checked against the game.
#include "model/games/fighters/query.hpp"

namespace hbx::fighters {
namespace {

constexpr i64 bias_divisor = 32;  // terrain counts as nearer than it is by this share of the segment

// Whether `hit` displaces `held`, which wins a tie.
bool beats(const Hit& hit, const Hit& held, Tick& tick) {
  if (!(hit.at < held.at)) return false;
  if (held.object != 0) return true;
  if (hit.at < Share{held.at.part * bias_divisor - held.at.whole, held.at.whole * bias_divisor}) return true;
  tick.note(Rule::terrain_bias);
  return false;
}

}  // namespace

void Slots::record(const Hit& hit, Tick& tick) {
  const bool blocks = hit.surface != Surface::object;
  std::optional<Hit>& slot = blocks ? block : object;
  if (!slot) {
    if (hit.object != 0) tick.note(blocks ? Rule::block_structure : Rule::object_first);
    slot = hit;
  } else if (beats(hit, *slot, tick)) {
    tick.note(blocks ? Rule::block_replaced : Rule::object_replaced);
    slot = hit;
  } else {
    tick.note(blocks ? Rule::block_kept : Rule::object_kept);
  }
}

int Slots::answer(Tick& tick) const {
  if (!object) return block ? blocked_id : 0;
  if (!block) return object->object;
  const bool nearer = beats(*object, *block, tick);
  tick.note(nearer ? Rule::answer_object : Rule::answer_block);
  return nearer ? object->object : blocked_id;
}

Slots sweep(const Query& query, Tick& tick) {
  Slots slots;
  if ((query.flags & flag::terrain) == 0) {
    if (query.path.from[2] >= 0 && query.path.to[2] < 0) tick.note(Rule::terrain_off);
  } else if (const auto ground = sweep_terrain(query.path, tick)) {
    slots.record(*ground, tick);
  }
  sweep_objects(query, slots, tick);
  return slots;
}

}  // namespace hbx::fighters
