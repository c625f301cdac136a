// The test track on which moves are measured: plain stages that fit a game's arena, and runs across them.
#pragma once

#include <optional>

#include "model/random.hpp"
#include "traces/sources/source.hpp"

namespace hbx::movement {

// A case under construction. Each member returns a changed copy, so a course can be the stem of several.
class Course {
 public:
  explicit Course(Case setup) : setup_(std::move(setup)) {}

  Course holding(Pad buttons, int frames) const;
  Course with_solid(const Box& cells) const;
  Course with_empty(const Box& cells) const;
  Course from(double x) const;

  const Case& setup() const { return setup_; }
  int frames() const { return static_cast<int>(setup_.inputs.size()); }

 private:
  Case setup_;
};

// A case, and the frames that a source gave for it.
class Run {
 public:
  // Throws Error if the source gives no x or no y.
  Run(Source& source, Case setup);

  const Case& setup() const { return setup_; }
  const Frames& frames() const { return frames_; }

  // The last frame before the player leaves the arena. No source is held to what happens out there.
  int last() const { return last_; }
  // A frame past the last one stands for the last.
  double x(int frame) const { return position(frame, x_); }
  double y(int frame) const { return position(frame, y_); }
  double dx(int frame) const { return x(frame) - x(frame - 1); }
  double dy(int frame) const { return y(frame) - y(frame - 1); }

  // The distance from the other run on this frame, in or out of the arena, if both give a position.
  std::optional<double> distance(const Run& other, int frame) const;

 private:
  double position(int frame, std::size_t channel) const;

  Case setup_;
  Frames frames_;
  std::size_t x_ = 0;
  std::size_t y_ = 0;
  int last_ = 0;
};

// Where floors and starts may be for one player of a game, so that its rig can place every course.
class Track {
 public:
  // Every course opens with this many idle frames, in which a rough engine's player settles on the floor.
  static constexpr int settling_frames = 8;

  // An empty name is the game's first player. Throws Error if it is no platform game, or lacks the player.
  Track(const Game& game, std::string_view player);

  const Game& game() const { return *blank_.game; }
  std::string_view player() const;
  int tile() const { return blank_.stage.tile(); }
  int columns() const { return blank_.stage.columns(); }
  int rows() const { return blank_.stage.rows(); }
  int floor_row() const { return floor_row_; }  // The floor leaves the most room for a jump.
  int ledge_row() const { return ledge_row_; }  // The ledge leaves the most room for a fall.
  int start_x() const { return start_x_; }
  int end_x() const;
  // The standing player out to his outermost test points, relative to (x, y).
  const Box& body() const { return body_; }

  int column_at(double x) const;
  int left_of(int column) const { return blank_.stage.origin_x() + column * tile(); }
  int top_of(int row) const { return blank_.stage.origin_y() + row * tile(); }
  int standing_y(int row) const;

  // Solid ground from this row down, with the player at rest near its left end.
  Course ground(int row) const;
  Course flat() const { return ground(floor_row_); }
  // A short script of held buttons, among a few blocks or none. It does not use the fuzzer's generator, which
  // is free to change, because a score must mean the same in every version of hbx.
  Course random_course(Random& random) const;

 private:
  Pad random_buttons(Random& random, Pad way) const;

  Case blank_;
  Box body_;
  int floor_row_ = 0;
  int ledge_row_ = 0;
  int start_x_ = 0;
};

}  // namespace hbx::movement
