#include "traces/report/drawn_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/playback.hpp"
#include "traces/format/pieces.hpp"
#include "traces/report/style.hpp"
#include "traces/sources/model_source.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

bool parted(const Playback& model, const Frames& frames, std::size_t row) {
  return std::abs(model.x() - frames.figure(row, "x")) > 1 ||
         std::abs(model.y() - frames.figure(row, "y")) > 1;
}

bool placed(const Frames& frames, std::size_t row) {
  return !std::isunordered(frames.figure(row, "x"), frames.figure(row, "y"));
}

void note_changes(DrawnRun& drawn, Stage& known, const Stage& now, std::size_t frame) {
  for (const Cell& cell : now.changes_since(known)) {
    if (cell.layer == 0) drawn.changes.push_back({frame, cell.column, cell.row, cell.tile});
  }
  known = now;
}

// Plays the model along the run, and notes its poses, rules and changed cells until the two part. `model`
// must be at the drawn run's row 0.
void follow(DrawnRun& drawn, Playback& model, const Case& script) {
  if (!model.end().empty() || parted(model, drawn.frames, 0)) return;
  Stage known = drawn.stage = model.stage();
  drawn.poses.push_back(&model.pose());
  drawn.fired.emplace_back();
  for (std::size_t row = 1; row <= drawn.inputs.size(); ++row) {
    const RuleSet fired = model.step(script, drawn.base + row);
    const bool ended = row == drawn.frames.rows();
    if (ended == model.end().empty() || parted(model, drawn.frames, row)) return;
    drawn.fired.push_back(fired);
    if (ended) return;
    drawn.poses.push_back(&model.pose());
    note_changes(drawn, known, model.stage(), row);
  }
}

// Makes a drawn run, with what the model can add. `run` has every input, and `window` has the rows that start
// at frame `from`.
DrawnRun with_model(const Trace& run, std::size_t from, Frames window) {
  const Game& game = window.model != nullptr ? *window.model : *run.setup.game;
  Case shown;
  shown.take_script(run.setup, from, window.rows() - (window.end.empty() ? 1 : 0));
  DrawnRun drawn{.game = &game,
                 .source = printable(run.note("source")),
                 .base = from,
                 .stage = run.setup.stage,
                 .inputs = std::move(shown.inputs),
                 .events = std::move(shown.events),
                 .frames = std::move(window)};
  if (!game.model) return drawn;  // Two bare logs have no model.
  const Case script = run.setup.for_game(game);
  Playback model(script);
  drawn.centre = model.pose().centre;
  for (std::size_t frame = 1; frame <= from && model.end().empty(); ++frame) model.step(script, frame);
  follow(drawn, model, script);
  return drawn;
}

// Gathers the rows `from` to `from + count` of a run that comes in pieces.
class Window {
 public:
  Window(std::size_t from, std::size_t count) : from_(from), count_(count) {}

  // Row 0 of a piece is the last row of the one before.
  void add(const Frames& piece) {
    frames.channels = piece.channels;
    frames.model = piece.model;
    const std::size_t base = last;
    last += piece.rows() - 1;
    for (std::size_t frame = from_ + frames.rows(); frame <= last && frames.rows() <= count_; ++frame) {
      const auto row = piece.row(frame - base);
      frames.figures.insert(frames.figures.end(), row.begin(), row.end());
      if (!piece.records.empty()) frames.records.push_back(piece.records[frame - base]);
    }
    if (from_ + frames.rows() > last) frames.end = piece.end;
  }

  Frames frames;
  std::size_t last = 0;  // the last frame seen

 private:
  std::size_t from_;
  std::size_t count_;
};

Box joint(const Box& one, const Box& other) {
  const int x = std::min(one.x, other.x);
  const int y = std::min(one.y, other.y);
  return {x, y, std::max(one.x + one.width, other.x + other.width) - x,
          std::max(one.y + one.height, other.y + other.height) - y};
}

}  // namespace

double DrawnRun::fastest() const {
  constexpr double least = 32;
  std::vector<double> moves;
  for (std::size_t row = 1; row < frames.rows(); ++row) {
    const auto move = [&](const char* axis) {
      return std::abs(frames.figure(row, axis) - frames.figure(row - 1, axis));
    };
    if (move("x") + move("y") > 0) moves.push_back(std::max(move("x"), move("y")));
  }
  std::ranges::sort(moves);
  return moves.empty() ? least : std::max(least, 4 * moves[moves.size() / 2]);
}

std::optional<Spot> DrawnRun::spot(std::size_t row) const {
  if (!placed(frames, row)) return std::nullopt;
  constexpr double far = 1 << 29;
  return Spot{std::clamp(frames.figure(row, "x"), -far, far) + centre.dx + 0.5,
              std::clamp(frames.figure(row, "y"), -far, far) + centre.dy + 0.5};
}

std::vector<Spot> DrawnRun::path() const {
  const double limit = fastest();
  std::vector<Spot> spots;
  for (std::size_t row = 0, previous = 0; row < frames.rows(); ++row) {
    const std::optional<Spot> here = spot(row);
    if (!here) continue;
    const double x = here->x;
    const double y = here->y;
    const double reach = static_cast<double>(row - previous) * limit;
    spots.push_back(
        {x, y,
         spots.empty() || std::max(std::abs(x - spots.back().x), std::abs(y - spots.back().y)) > reach});
    previous = row;
  }
  return spots;
}

Stage DrawnRun::final_stage() const {
  Stage last = stage;
  for (const Change& change : changes) last.set(change.column, change.row, change.symbol);
  return last;
}

DrawnRun drawn_run_of(const Trace& run, std::size_t from, std::size_t frames) {
  Window window(from, frames);
  window.add(run.frames);
  return with_model(run, from, std::move(window.frames));
}

Illustration read_illustration(const std::string& path, std::size_t from, std::size_t frames) {
  const auto reader = open_trace(Lines(path));
  Trace run = reader->head();
  Window window(from, frames);
  bool has_path = false;
  for (Pieces pieces(*reader); pieces.next();) {
    const Frames& piece = pieces.piece.frames;
    window.add(piece);
    append_script(run.setup, pieces.piece.setup);
    for (std::size_t row = 1; row < piece.rows() && !has_path; ++row) has_path = placed(piece, row);
  }
  if (!has_path) {
    ModelSource model(*run.setup.game);
    window = Window(from, frames);
    const auto script = open_trace(run);
    bool ended = false;
    for (Pieces pieces(*script); !ended && pieces.next();) {
      const Frames played = play_piece(pieces, model, Detail::columns);
      window.add(played);
      ended = !played.end.empty();
    }
    run.notes = model.info().notes();
  }
  if (from > window.last) {
    throw Error(fmt::format("{}: there is no frame {}: the run ends at frame {}", path, from, window.last));
  }
  return {with_model(run, from, std::move(window.frames)), window.last};
}

Box extent_of(const std::vector<const DrawnRun*>& drawn_runs, bool close_up) {
  constexpr int most_cells = 1 << 16;
  const Stage& stage = drawn_runs.at(0)->stage;
  const Box area = stage.area();
  const int reach = stage.rows() == 0 ? 1 << 24 : 256;  // px beyond the stage
  const bool huge = close_up || stage.columns() * stage.rows() > most_cells || stage.rows() == 0;
  const int margin = huge ? (close_up ? 3 : 16) * stage.tile() : 8;
  std::optional<Box> extent;
  if (!huge) extent = area;
  for (const DrawnRun* drawn : drawn_runs) {
    for (const Spot& spot : drawn->path()) {
      const int x = std::clamp(pixel(spot.x), area.x - reach, area.x + area.width + reach);
      const int y = std::clamp(pixel(spot.y), area.y - reach, area.y + area.height + reach);
      if (!huge && area.overlaps({x, y, 1, 1})) continue;
      const Box near{x - margin, y - margin, 2 * margin, 2 * margin};
      extent = joint(extent.value_or(near), near);
    }
  }
  return extent.value_or(Box{area.x, area.y, 2 * margin, 2 * margin});
}

Box cells_within(const Stage& stage, const Box& extent) {
  const int left = std::clamp(stage.column_of(extent.x), 0, stage.columns());
  const int top = std::clamp(stage.row_of(extent.y), 0, stage.rows());
  return {left, top,
          std::clamp(stage.column_of(extent.x + extent.width - 1) + 1, left, stage.columns()) - left,
          std::clamp(stage.row_of(extent.y + extent.height - 1) + 1, top, stage.rows()) - top};
}

std::string caption_of(const Illustration& illustration) {
  const DrawnRun& drawn = illustration.drawn;
  std::string text = drawn.game->id + ", ";
  if (drawn.frames.rows() <= illustration.frames) {
    text += fmt::format("frames {} to {} of {}", with_commas(drawn.base), with_commas(drawn.last_frame()),
                        with_commas(illustration.frames));
  } else {
    text += counted(illustration.frames, "frame");
  }
  if (!drawn.frames.end.empty()) text += ", then " + printable(drawn.frames.end);
  return drawn.source.empty() ? text : text + ", from " + drawn.source;
}

}  // namespace hbx
