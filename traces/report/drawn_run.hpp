// A drawn run is the stretch of a run that is drawn, with what a model can add to its figures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "traces/format/reader.hpp"

namespace hbx {

// A place on the stage, in px.
struct Spot {
  double x;
  double y;
  bool leap = false;  // in a path: it is the first, or he was put here rather than moved
};

struct DrawnRun {
  struct Change {
    std::size_t frame;  // counted from `base`
    int column;
    int row;
    Tile symbol;
  };

  const Game* game = nullptr;  // whose model lends the poses, rules and changes
  std::string source{};
  std::size_t base = 0;  // the frame that row 0 is
  Stage stage{};         // at row 0
  std::vector<Pad> inputs{};
  std::vector<Event> events{};  // Their frames count from `base`.
  Frames frames{};
  Point centre{};  // the path is that of this pixel of the player

  // A trace holds none of these. They go as far as the model stays within a pixel of the run.
  std::vector<const Pose*> poses{};  // by row
  std::vector<RuleSet> fired{};      // by row, and for the frame that ended the run
  std::vector<Change> changes{};

  std::size_t last_frame() const { return base + frames.rows() - 1; }
  // In px a frame on either axis. A move far beyond the run's usual one is a leap, and a gap in the path.
  double fastest() const;
  // Where the path is on a row. It is nothing if the row lacks x or y.
  std::optional<Spot> spot(std::size_t row) const;
  // The path goes through the rows that give x and y.
  std::vector<Spot> path() const;
  Stage final_stage() const;
};

// Up to `frames` frames after row `from`, which the run must have.
DrawnRun drawn_run_of(const Trace& run, std::size_t from, std::size_t frames);

struct Illustration {
  DrawnRun drawn;
  std::size_t frames;  // of the whole run
};

// Reads the whole trace, and keeps only the drawn run's figures. A case is played on its game's model.
// Throws Error at bad input, and if the run has no frame `from`.
Illustration read_illustration(const std::string& path, std::size_t from, std::size_t frames);

// What a picture of these runs covers: the first one's stage, and the paths unless they stray far from it.
// Of a huge stage, or if `close_up`, it covers only the part near the paths.
Box extent_of(const std::vector<const DrawnRun*>& drawn_runs, bool close_up = false);
// The cells of the stage that are within an extent.
Box cells_within(const Stage& stage, const Box& extent);

// "smb1, frames 0 to 600 of 900, from QuickNES"
std::string caption_of(const Illustration& illustration);

}  // namespace hbx
