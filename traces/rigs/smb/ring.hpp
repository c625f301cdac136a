// Puts a stage into the map of Super Mario Bros., which is a ring of 32 columns.
#pragma once

#include <array>

#include "traces/rigs/smb/ram.hpp"

namespace hbx::smb {

// It keeps the ring filled around the player, and keeps the game's changes when they leave the ring.
class CellRing {
 public:
  CellRing(Machine& machine, const Cartridge& cartridge) : machine_(machine), cartridge_(cartridge) {}

  void load(const Stage& stage);
  // Readies the columns that the next frame can test or change, if it finds him near this x.
  void follow(int x);
  // Returns the checksum of the cells that the game has changed on that frame.
  u32 read_changes();

 private:
  struct Place {
    int column;
    std::array<u8, map_rows> codes;
  };

  void watch(int column);

  Machine& machine_;
  const Cartridge& cartridge_;
  Stage stage_;
  std::array<Place, ring_columns> places_{};
  u32 filled_ = 0;  // Each of these has a bit for each place.
  u32 watched_ = 0;
};

}  // namespace hbx::smb
