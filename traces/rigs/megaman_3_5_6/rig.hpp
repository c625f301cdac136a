// The rigs of Mega Man 3, 5 and 6 share this. These games read collision straight from ROM, so a stage is
// placed by patching one level's data.
#pragma once

#include "model/games/megaman_3_5_6/tiles.hpp"
#include "traces/rigs/megaman_3_5_6/play.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx::slide_era {

// The host level is the one that a stage replaces. The offsets are those of its data in the ROM.
struct HostLevel {
  struct TileSet {
    std::size_t kinds;
    std::size_t blocks;  // A block is 2 x 2 tiles.
    std::size_t map;     // This has a byte for each block.
  };

  u8 number;
  std::vector<TileSet> tile_sets;
  std::size_t screen_stride;
  std::size_t row_stride;
  std::size_t spawn_list;
};

// The rig puts these objects into the game: the lifts, an enemy for the stage's object, and one that is large
// enough to hit him wherever he goes.
struct Props {
  u32 first_lift;  // The other lifts take the slots before this one.
  u32 enemy;
  u8 enemy_shape;
  u8 spare_shapes;  // The rig sets the sizes of the five shapes from this one on.
  std::size_t widths;
  std::size_t heights;
  Box included;  // These two tables include half the size of this box.
  // An enemy that must hit him is here. Where a game goes by the pixel of y alone, it must reach all 256.
  int large_enemy_y = screen_height / 2;
};

class SlideEraRig : private Unmapped, public Rig {
 protected:
  SlideEraRig(Machine& machine, const Game& game, const Steering& steering, HostLevel level,
              const Props& props);

  void boot() override;
  void load(const Case& setup) override;
  std::string_view step(Pad pad) override;

  // Gives what the host level's table of kinds must hold for this tile.
  virtual u8 kind_of(Tile tile) const = 0;
  // This is called after the start is written, with the first and the last place of the screen's edge.
  virtual void place_room(const Case& setup, int first, int last) = 0;
  // Makes an object that does nothing. It is solid as `kind` says, or hurts him if that is 0.
  virtual void make_object(u32 slot, u8 shape, const Lift& lift) = 0;
  virtual void remove_object(u32 slot) { write(at_.object + slot, 0); }
  // Returns whether the game has read these buttons.
  virtual bool has_read(Pad pad) = 0;

  const Addresses& at_;

 private:
  void place(const Stage& stage);
  void size_shape(int shape, int half_width, int half_height);
  void place_object(u32 slot, int shape, const Lift& lift, bool wanted);
  void play_frame(Pad pad);

  const Steering& steering_;
  HostLevel level_;
  Props props_;
  std::unique_ptr<Signs> signs_;
  const Box* enemy_ = nullptr;
};

}  // namespace hbx::slide_era
