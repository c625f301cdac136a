// Follows the player's centre from frame to frame, a pixel at a time. docs/clips.md defines the terms.
#pragma once

#include <optional>

#include "fuzz/find/spaces.hpp"

namespace hbx {

enum class Barrier : u8 {
  wall,     // met by a step sideways
  floor,    // downward
  ceiling,  // upward
  corner,   // between two spaces that touch diagonally
  block,    // a tile that turns solid around him
};

class Sweep {
 public:
  // `short_way` limits the ways round a wall that count, as for sealed_apart().
  explicit Sweep(const Game& game, std::optional<int> short_way = {}) : game_(&game), short_way_(short_way) {}

  // Takes the start, and then each frame: the tiles and the player as it leaves them, and its rules.
  void follow(const Stage& stage, const Pose& pose, double x, double y, const RuleSet& fired = {});

  // Whether this frame has left him free, in a space that is sealed off from where he last was free.
  bool clipped() const { return clipped_; }
  int buried_frames() const { return buried_frames_; }  // in a row up to this one, with the centre in solid
  int buried_points() const { return buried_points_; }
  Pixel centre() const { return centre_.value_or(Pixel{}); }

  // These tell of his latest passage into solid.
  Barrier way_in() const { return way_in_; }
  Barrier way_out() const { return way_out_; }
  // These rules fired from when he ceased to be free until the centre went in, or if none did, last before
  // that.
  const RuleSet& rules() const { return rules_; }

 private:
  void walk(const Stage& stage, Pixel from, Pixel to);
  void enter(Barrier barrier);

  const Game* game_;
  std::optional<int> short_way_;
  std::optional<Pixel> centre_;
  std::optional<Pixel> home_;  // where he last was free, unless what followed cannot count as a clip
  RuleSet rules_;
  int buried_frames_ = 0;
  int buried_points_ = 0;
  Barrier way_in_ = Barrier::wall;
  Barrier way_out_ = Barrier::wall;
  bool free_ = false;
  bool entered_ = false;  // whether the centre has been in solid since he last was free
  bool rules_are_old_ = false;
  bool clipped_ = false;
};

}  // namespace hbx
