#include "traces/report/pose_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "traces/report/xml.hpp"

namespace hbx {
namespace {

constexpr std::string_view point_colour = "#ffd75e";
constexpr std::string_view box_colour = "#c792ea";
constexpr std::string_view label_colour = "#e8edf6";
constexpr int label_height = 13;
constexpr int letter_width = 6;
constexpr int leader_length = 18;

std::string label_of(const Point& point, bool offsets) {
  return offsets ? fmt::format("{} ({:+}, {:+})", point.name, point.dx, point.dy) : std::string(point.name);
}

// The points that are labelled on one side, from the top. Those in the middle go to the emptier side.
std::vector<Point> points_on_side(const Pose& pose, bool right) {
  const Box extent = pose_extent(pose);
  const auto side_of = [&](const Point& point) { return 2 * (point.dx - extent.x) + 1 - extent.width; };
  std::array<std::vector<Point>, 2> sides;
  for (const Point& point : pose.points) {
    if (std::abs(side_of(point)) > 1) sides[side_of(point) > 0 ? 1 : 0].push_back(point);
  }
  for (const Point& point : pose.points) {
    if (std::abs(side_of(point)) <= 1) sides[sides[1].size() <= sides[0].size() ? 1 : 0].push_back(point);
  }
  std::vector<Point>& points = sides[right ? 1 : 0];
  std::ranges::stable_sort(points, {}, &Point::dy);
  return points;
}

// A cell of the sheet is as large as its pose's shapes and labels.
struct SheetCell {
  SheetCell(const Pose& pose, int scale) : extent(pose_extent(pose)) {
    std::size_t letters = 0;
    for (const Point& point : pose.points) letters = std::max(letters, label_of(point, true).size());
    margin = leader_length + static_cast<int>(letters) * letter_width + 12;
    width = std::max(extent.width * scale + 2 * margin, 280);
    const auto most_labels = std::max(points_on_side(pose, false).size(), points_on_side(pose, true).size());
    height = std::max(extent.height * scale, static_cast<int>(most_labels) * label_height) + 96;
  }

  Box extent;
  int margin = 0;
  int width = 0;
  int height = 0;
};

std::string sheet_cell(const Pose& pose, const SheetCell& cell, int scale, int height) {
  const std::string box = !pose.box ? ""
                                    : fmt::format("box {} x {} at ({:+}, {:+})", pose.box->width,
                                                  pose.box->height, pose.box->x, pose.box->y);
  return fmt::format(R"x(<rect width="{}" height="{}" rx="6" fill="#182031"/>
<text x="12" y="22" font-size="13" font-weight="600" fill="{}">{}</text><text x="12" y="38" font-size="11" fill="{}">{}</text>
<g transform="translate({} {})">{}{}</g>)x",
                     cell.width, height, label_colour, xml_text(pose.name), box_colour, box,
                     (cell.width - cell.extent.width * scale) / 2 - cell.extent.x * scale,
                     (height + 36 - cell.extent.height * scale) / 2 - cell.extent.y * scale,
                     pose_shapes(pose, scale), pose_labels(pose, scale, true));
}

}  // namespace

std::string_view pose_legend() {
  return "Yellow: points tested against the level. Purple: the box against objects. Cross: (x, y).";
}

Box pose_extent(const Pose& pose) {
  int left = 0;
  int top = 0;
  int right = 1;
  int bottom = 1;
  const auto cover = [&](const Box& box) {
    left = std::min(left, box.x);
    top = std::min(top, box.y);
    right = std::max(right, box.x + box.width);
    bottom = std::max(bottom, box.y + box.height);
  };
  for (const Point& point : pose.points) cover({point.dx, point.dy, 1, 1});
  if (pose.box) cover(*pose.box);
  return {left, top, right - left, bottom - top};
}

std::string pose_shapes(const Pose& pose, int scale) {
  std::string text;
  if (const auto& box = pose.box) {
    text += fmt::format(
        R"(<rect x="{0}" y="{1}" width="{2}" height="{3}" fill="{4}" fill-opacity=".25" stroke="{4}"/>)",
        box->x * scale, box->y * scale, box->width * scale, box->height * scale, box_colour);
  }
  text += fmt::format(R"(<path d="M{0} {0}m-5 0h10m-5 -5v10" stroke="{1}"/>)", scale / 2.0, label_colour);
  const int size = std::max(scale, 3);
  for (const Point& point : pose.points) {
    text += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"><title>{}</title></rect>)",
                        point.dx * scale + (scale - size) / 2.0, point.dy * scale + (scale - size) / 2.0,
                        size, size, point_colour, xml_text(label_of(point, true)));
  }
  return text;
}

std::string pose_labels(const Pose& pose, int scale, bool offsets) {
  const Box extent = pose_extent(pose);
  std::string text;
  for (const bool right : {false, true}) {
    const std::vector<Point> points = points_on_side(pose, right);
    // Each label is level with its point unless the one above is in the way. Then the column is centred
    // again.
    std::vector<double> levels;
    double displacement = 0;
    for (const Point& point : points) {
      const double level = (point.dy + 0.5) * scale;
      levels.push_back(levels.empty() ? level : std::max(level, levels.back() + label_height));
      displacement += (levels.back() - level) / static_cast<double>(points.size());
    }
    const int column =
        right ? (extent.x + extent.width) * scale + leader_length : extent.x * scale - leader_length;
    for (std::size_t n = 0; n < points.size(); ++n) {
      const double level = levels[n] - displacement;
      text += fmt::format(R"(<path d="M{} {}L{} {:.1f}" stroke="{}" stroke-opacity=".45"/>)",
                          (points[n].dx + 0.5) * scale, (points[n].dy + 0.5) * scale, column, level,
                          point_colour);
      text += fmt::format(R"(<text x="{}" y="{:.1f}" font-size="11" text-anchor="{}" fill="{}">{}</text>)",
                          column + (right ? 3 : -3), level + 4, right ? "start" : "end", label_colour,
                          xml_text(label_of(points[n], offsets)));
    }
  }
  return text;
}

std::string pose_sheet(std::span<const Game* const> games) {
  constexpr int scale = 5;
  constexpr int gap = 12;
  constexpr int widest_row = 1300;
  std::string body;
  int width = 640;
  int y = 36;
  for (const Game* game : games) {
    body += fmt::format(R"(<text x="{}" y="{}" font-size="16" font-weight="600" fill="{}">{}</text>)"
                        "\n",
                        gap, y + 22, label_colour, xml_text(game->title));
    y += 34;
    std::vector<SheetCell> cells;
    cells.reserve(game->poses.size());
    for (const Pose& pose : game->poses) cells.emplace_back(pose, scale);
    const int height = std::ranges::max(cells, {}, &SheetCell::height).height;
    int x = gap;
    for (std::size_t n = 0; n < cells.size(); ++n) {
      if (x > gap && x + cells[n].width > widest_row) std::tie(x, y) = std::pair(gap, y + height + gap);
      body += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", x, y,
                          sheet_cell(game->poses[n], cells[n], scale, height));
      x += cells[n].width + gap;
      width = std::max(width, x);
    }
    y += height + gap;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="system-ui, sans-serif">
<title>Test points and boxes</title>
<rect width="{0}" height="{1}" fill="#0d1119"/>
<text x="{2}" y="24" font-size="12" fill="#93a1b8">{3} Figures are px from there.</text>
{4}</svg>
)",
      width, y, gap, pose_legend(), body);
}

}  // namespace hbx
