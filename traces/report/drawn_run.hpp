// A drawn run is the stretch of a run that is drawn, with what a model can add to its figures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "traces/format/reader.hpp"

namespace hbx {

// A spot is a place on the stage, in px.
struct Spot {
  double x;
  double y;
  // The path has a gap before it: it is the first spot, or he was put here rather than moved.
  bool leap = false;
};

struct DrawnRun {
  struct Change {
    std::size_t frame;  // counted from `base`
    int column;
    int row;
    Tile symbol;
  };

  const Game* game = nullptr;  // This game's model supplies the poses, rules and changes.
  std::string source{};
  std::size_t base = 0;  // This is the frame number of row 0.
  Stage stage{};         // at row 0
  std::vector<Pad> inputs{};
  std::vector<Event> events{};  // Their frames count from `base`.
  Frames frames{};
  Point centre{};  // The path follows this pixel of the player.

  // These come from the model, since a trace holds none. They end where the model strays more than a pixel
  // from the run.
  std::vector<const Pose*> poses{};  // by row
  std::vector<RuleSet> fired{};      // by row, and for the frame that ended the run
  std::vector<Change> changes{};

  std::size_t last_frame() const { return base + frames.rows() - 1; }
  // Gives the longest move, in px a frame on either axis, that is drawn as a line. A longer one is far beyond
  // the run's usual move, and leaves a gap in the path.
  double fastest() const;
  // Gives the path's place on a row, or nothing if the row lacks x or y.
  std::optional<Spot> spot(std::size_t row) const;
  // The path goes through the rows that give x and y.
  std::vector<Spot> path() const;
  Stage final_stage() const;
};

// Gives up to `frames` frames that follow row `from`. The run must have that row.
DrawnRun drawn_run_of(const Trace& run, std::size_t from, std::size_t frames);

struct Illustration {
  DrawnRun drawn;
  std::size_t frames;  // This is the length of the whole run.
};

// Reads the whole trace, and keeps only the drawn run's figures. A case is played on its game's model.
// Throws Error at bad input, and if the run has no frame `from`.
Illustration read_illustration(const std::string& path, std::size_t from, std::size_t frames);

// Gives the area that a picture of these runs covers: the first one's stage, and the paths unless they stray
// far from it. If the stage is huge, or `close_up` is set, it is only the part near the paths.
Box extent_of(const std::vector<const DrawnRun*>& drawn_runs, bool close_up = false);
// Gives the cells of the stage that are within an extent.
Box cells_within(const Stage& stage, const Box& extent);

// Gives a caption such as "smb1, frames 0 to 600 of 900, from QuickNES".
std::string caption_of(const Illustration& illustration);

}  // namespace hbx
