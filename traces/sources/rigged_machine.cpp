#include "traces/sources/rigged_machine.hpp"

#include <utility>

#include "model/registry.hpp"
#include "traces/machines/short_cuts.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

constexpr std::uint64_t player_only_rows_per_whole_row = 50;

}  // namespace

RiggedMachine::RiggedMachine(std::unique_ptr<Machine> machine, const Rom& rom,
                             std::vector<RomPatch> player_only)
    : machine_(std::move(machine)),
      rig_(rig_of(rom.game)->make(*machine_, game_named(rom.game))),
      patches_(std::move(player_only)) {
  const std::vector<RomPatch> quick_start = patches_for(rom, rom.board->quick_start);
  set_patches(quick_start, true);
  rig_->start();
  set_patches(quick_start, false);
}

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
  if (std::exchange(patched_, player_only) != player_only) set_patches(patches_, player_only);
}

void RiggedMachine::set_patches(const std::vector<RomPatch>& patches, bool on) {
  for (const RomPatch& patch : patches) machine_->patch_rom(patch.offset, on ? patch.bytes : patch.original);
}

}  // namespace hbx
