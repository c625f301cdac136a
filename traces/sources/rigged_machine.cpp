#include "traces/sources/rigged_machine.hpp"

#include <utility>

namespace hbx {
namespace {

constexpr std::uint64_t player_only_rows_per_whole_row = 50;

}  // namespace

RiggedMachine::RiggedMachine(std::unique_ptr<Machine> machine, const RigInfo& rig, const Game& game,
                             std::vector<RomPatch> player_only)
    : machine_(std::move(machine)), rig_(rig.make(*machine_, game)), patches_(std::move(player_only)) {}

// The first case is played whole, so the game boots unpatched.
Frames RiggedMachine::play(const Case& setup) {
  if (patches_.empty()) return play(setup, false);
  if (player_only_rows_ < whole_rows_ * player_only_rows_per_whole_row) {
    Frames frames = play(setup, true);
    player_only_rows_ += frames.rows();
    return frames;
  }
  Frames whole = play(setup, false);
  whole_rows_ += whole.rows();
  if (!player_only_gives(setup, whole)) {
    choose(false);
    patches_.clear();
  }
  return whole;
}

bool RiggedMachine::player_only_gives(const Case& setup, const Frames& whole) {
  try {
    const Frames frames = play(setup, true);
    return frames.figures == whole.figures && frames.end == whole.end;
  } catch (const Trouble&) {
    return false;
  }
}

Frames RiggedMachine::play(const Case& setup, bool player_only) {
  choose(player_only);
  return rig_->play(setup);
}

void RiggedMachine::choose(bool player_only) {
  if (std::exchange(patched_, player_only) == player_only) return;
  for (const RomPatch& patch : patches_)
    machine_->patch_rom(patch.offset, player_only ? patch.bytes : patch.original);
}

}  // namespace hbx
