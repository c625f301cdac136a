#include "traces/report/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hbx {
namespace {

// These are the close-up's size in characters. A character stands for 4 by 8 px.
constexpr int picture_columns = 32;
constexpr int picture_rows = 10;
constexpr int cell_width = 4;
constexpr int cell_height = 8;

Tile symbol_at(const Stage& stage, int x, int y) {
  for (const Object& object : stage.objects) {
    if (object.box.overlaps({x, y, 1, 1})) return '*';
  }
  const Tile symbol = stage.at(x, y);
  const Shape* shape = stage.shape(symbol);
  if (shape == nullptr) return symbol;
  if (!shape->covers((x - stage.origin_x()) & 15, (y - stage.origin_y()) & 15)) return Stage::empty;
  return shape->solid == Shape::top ? u'-' : Stage::solid;
}

}  // namespace

std::string close_up(const Playback& player, const Style& style) {
  const Stage& stage = player.stage();
  const Pose& pose = player.pose();
  const int x = pixel(player.x());
  const int y = pixel(player.y());
  const int left = (x + pose.centre.dx - picture_columns * cell_width / 2) & -cell_width;
  const int top = (y + pose.centre.dy - (picture_rows - 1) * cell_height / 2) & -cell_height;

  std::vector<std::vector<std::string>> picture(picture_rows);
  for (int row = 0; row < picture_rows; ++row) {
    for (int column = 0; column < picture_columns; ++column) {
      const Tile symbol = symbol_at(stage, left + column * cell_width + cell_width / 2,
                                    top + row * cell_height + cell_height / 2);
      picture[static_cast<std::size_t>(row)].push_back(
          symbol == Stage::empty ? style.faint(".") : std::string(1, static_cast<char>(symbol)));
    }
  }
  const auto mark = [&](const Point& point, std::string glyph) {
    const auto column = static_cast<std::size_t>((x + point.dx - left) / cell_width);
    const auto row = static_cast<std::size_t>((y + point.dy - top) / cell_height);
    if (row < picture.size() && column < picture[row].size()) picture[row][column] = std::move(glyph);
  };
  mark(pose.centre, style.bold("@"));
  std::vector<std::string> legend{fmt::format("@ the player ({}), after the frame", pose.name),
                                  "+ a test point, X one in a solid",
                                  fmt::format("a character is {} x {} px", cell_width, cell_height)};
  for (const Point& point : pose.points) mark(point, style.marked("+"));
  for (const Point& point : pose.points) {
    if (!player.game().solid_at(stage, x + point.dx, y + point.dy)) continue;
    mark(point, style.bad("X"));
    legend.push_back(fmt::format("X {} at {}, {}", point.name, x + point.dx, y + point.dy));
  }

  std::string text;
  for (std::size_t row = 0; row < picture.size(); ++row) {
    text += "  " + joined(picture[row], "") + (row < legend.size() ? "   " + legend[row] : "") + '\n';
  }
  return text;
}

std::vector<std::string> script_words(const std::vector<Pad>& inputs) {
  std::vector<std::string> words;
  for (auto run = inputs.begin(); run != inputs.end();) {
    const auto end = std::find_if(run, inputs.end(), [&](Pad pad) { return pad != *run; });
    words.push_back((run->bits == 0 ? "-" : run->text()) +
                    (end - run > 1 ? fmt::format("*{}", end - run) : ""));
    run = end;
  }
  return words;
}

std::string case_picture(const Case& setup) {
  const Playback start(setup);
  const Stage& stage = setup.stage;
  const int start_column = stage.column_of(pixel(start.x()) + start.pose().centre.dx);
  const int start_row = stage.row_of(pixel(start.y()) + start.pose().centre.dy);
  std::string text;
  for (int row = 0; row < stage.rows(); ++row) {
    std::string line(stage.row(row));
    if (row == start_row && stage.has(start_column, row)) line[static_cast<std::size_t>(start_column)] = '@';
    text += "  " + line + '\n';
  }
  std::vector<std::string> settings;
  if (!setup.game->players.empty())
    settings.emplace_back(setup.game->players.at(static_cast<std::size_t>(setup.player)));
  for (const auto& [field, figure] : setup.start)
    settings.push_back(field->name + '=' + figure_text(figure, field));
  return text + folded("  start: ", settings) + folded("  script:", script_words(setup.inputs));
}

}  // namespace hbx
