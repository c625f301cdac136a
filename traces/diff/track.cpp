#include "traces/diff/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/playback.hpp"
#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx::movement {
namespace {

constexpr int longest_track = 3072;  // px
constexpr int tallest_track = 512;
constexpr int clearance = 16;  // px between a standing player and the arena's margins

int player_named(const Game& game, std::string_view name) {
  if (name.empty()) return 0;
  const auto found = std::ranges::find(game.players, name);
  if (found != game.players.end()) return static_cast<int>(found - game.players.begin());
  throw Error(
      fmt::format("{} has no player {}: it has {}", game.id, in_quotes(name),
                  game.players.empty() ? "only one" : joined({game.players.begin(), game.players.end()})));
}

Box within_test_points(const Box& body, const Pose& pose) {
  const auto [leftmost, rightmost] = std::ranges::minmax(pose.points, {}, &Point::dx);
  const int left = std::max(body.x, leftmost.dx);
  const int right = std::min(body.x + body.width, rightmost.dx + 1);
  const int top = std::max(body.y, std::ranges::min(pose.points, {}, &Point::dy).dy);
  return {left, top, right - left, body.y + body.height - top};
}

}  // namespace

Course Course::holding(Pad buttons, int frames) const {
  Course longer = *this;
  longer.setup_.inputs.insert(longer.setup_.inputs.end(), static_cast<std::size_t>(std::max(frames, 0)),
                              buttons);
  return longer;
}

Course Course::with_solid(const Box& cells) const {
  Course changed = *this;
  changed.setup_.stage.fill(cells, Stage::solid);
  return changed;
}

Course Course::with_empty(const Box& cells) const {
  Course changed = *this;
  changed.setup_.stage.fill(cells, Stage::empty);
  return changed;
}

Course Course::from(double x) const {
  Course moved = *this;
  moved.setup_.set("x", x);
  return moved;
}

Run::Run(Source& source, Case setup) : setup_(std::move(setup)), frames_(source.play(setup_)) {
  const auto across = frames_.channel("x");
  const auto down = frames_.channel("y");
  if (!across || !down)
    throw Error(source.info().name + " must give both x and y for its moves to be measured");
  x_ = *across;
  y_ = *down;
  for (std::size_t row = 1; row < frames_.rows(); ++row) {
    if (!setup_.game->inside(setup_.stage, frames_.at(row, x_), frames_.at(row, y_))) break;
    ++last_;
  }
}

double Run::position(int frame, std::size_t channel) const {
  return frames_.at(static_cast<std::size_t>(std::clamp(frame, 0, last_)), channel);
}

std::optional<double> Run::distance(const Run& other, int frame) const {
  const auto row = static_cast<std::size_t>(frame);
  if (row >= frames_.rows() || row >= other.frames_.rows()) return std::nullopt;
  const double apart = std::hypot(frames_.at(row, x_) - other.frames_.at(row, other.x_),
                                  frames_.at(row, y_) - other.frames_.at(row, other.y_));
  return std::isfinite(apart) ? std::optional(std::min<double>(apart, longest_track)) : std::nullopt;
}

Track::Track(const Game& game, std::string_view player) : blank_{&game, player_named(game, player)} {
  if (game.moveset.jump == Pad{})
    throw Error(game.id + " is no platform game, so it has no moves to measure");
  const Arena& arena = game.arena;
  blank_.stage =
      Stage(arena.tile, arena.origin_x, arena.origin_y, std::min(arena.columns, longest_track / arena.tile),
            std::min(arena.rows, tallest_track / arena.tile));
  start_x_ = left_of(column_at(arena.origin_x + std::max(arena.margins.left, -arena.body.x) + clearance) + 1);
  const auto has_room = [&](int y) {
    return y + arena.body.y >= arena.origin_y && game.inside(blank_.stage, start_x_, y);
  };
  for (int row = 0; row < rows(); ++row) {
    if (has_room(standing_y(row) + clearance)) floor_row_ = row;
    if (ledge_row_ == 0 && has_room(standing_y(row) - clearance)) ledge_row_ = row;
  }
  body_ = within_test_points(arena.body, Playback(flat().setup()).pose());
}

std::string_view Track::player() const {
  return game().players.empty() ? "" : game().players.at(static_cast<std::size_t>(blank_.player));
}

int Track::end_x() const { return left_of(columns()) - std::max(game().arena.margins.right, 0); }

int Track::column_at(double x) const { return blank_.stage.column_of(pixel(x)); }

int Track::standing_y(int row) const { return top_of(row) - game().arena.body.y - game().arena.body.height; }

Course Track::ground(int row) const {
  Case setup = blank_;
  setup.set("x", start_x_);
  setup.set("y", standing_y(row));
  return Course(std::move(setup)).with_solid({0, row, columns(), rows() - row}).holding({}, settling_frames);
}

Pad Track::random_buttons(Random& random, Pad way) const {
  const Moveset& moveset = game().moveset;
  int buttons = random.one_in(4) ? 0 : way.bits;
  if (random.percent(40)) buttons |= moveset.jump.bits;
  if (random.percent(60)) buttons |= moveset.run.bits;
  if (!moveset.others.empty() && random.one_in(8)) {
    const std::string letters = random.pick(moveset.others).buttons.text();
    buttons |= Pad::of({&random.pick(letters), 1}).bits;
  }
  return buttons;
}

Course Track::random_course(Random& random) const {
  constexpr int frames = 90;
  constexpr int reach = 200;  // px to either side of the start
  const int middle = column_at(std::min(start_x_ + reach, (start_x_ + end_x()) / 2));
  const int cells_per_block = std::max(16 / tile(), 1);
  Course course = flat().from(left_of(middle));
  for (int blocks = random.one_in(2) ? 0 : random.between(2, 6); blocks > 0; --blocks) {
    const int width = random.between(1, 3) * cells_per_block;
    const int offset = random.between(3, 8) * cells_per_block;
    const int column = random.one_in(2) ? middle + offset : middle - offset - width;
    const int row = floor_row_ - random.between(0, 4) * cells_per_block;
    course = row == floor_row_ ? course.with_empty({column, row, width, rows() - row})
                               : course.with_solid({column, row, width, cells_per_block});
  }
  Pad way = random.one_in(2) ? Pad::left : Pad::right;
  while (course.frames() < frames) {
    if (random.one_in(4)) way = Pad(Pad::left | Pad::right).without(way.bits);
    const Pad buttons = random_buttons(random, way);
    course = course.holding(buttons, std::min(random.between(1, 30), frames - course.frames()));
  }
  return course;
}

}  // namespace hbx::movement
