// A rig on its machine, in the process that plays the cases.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "traces/machines/rom.hpp"
#include "traces/rigs/rig.hpp"

namespace hbx {

// Where patches can cut a frame down to the player's routines, most cases are played so. A share is played in
// whole frames as well, and once the two differ, as they may in a hack, every case is played whole.
class RiggedMachine {
 public:
  // Boots the game.
  RiggedMachine(std::unique_ptr<Machine> machine, const Rom& rom, std::vector<RomPatch> player_only);

  // Gives every field as a channel. Throws Error or Trouble, after which it should not be used again.
  Frames play(const Case& setup);

 private:
  Frames play(const Case& setup, bool player_only);
  bool player_only_gives(const Case& setup, const Frames& whole);
  void choose(bool player_only);
  void set_patches(const std::vector<RomPatch>& patches, bool on);

  std::unique_ptr<Machine> machine_;
  std::unique_ptr<Rig> rig_;
  std::vector<RomPatch> patches_;
  bool patched_ = false;
  std::uint64_t whole_rows_ = 0;
  std::uint64_t player_only_rows_ = 0;
};

}  // namespace hbx
