#include "traces/report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "model/playback.hpp"
#include "traces/report/tile_style.hpp"
#include "traces/report/xml.hpp"

namespace hbx {
namespace {

constexpr std::string_view path_colour = "#4cc2ff";
constexpr std::string_view old_path_colour = "#ff8fab";
constexpr std::string_view object_colour = "#c792ea";
constexpr std::string_view change_colour = "#ff9f43";
constexpr std::string_view event_colour = "#facc15";
constexpr std::string_view zone_colour = "#2dd4bf";
constexpr int padding = 20;
constexpr int heading_height = 64;
constexpr int legend_line = 22;

std::string paint(const TileStyle& style) {
  return fmt::format(R"(fill="{}"{})", style.colour, style.faint ? R"( fill-opacity=".35")" : "");
}

// Draws one tile, in a square of TileStyle::size.
std::string tile(const TileStyle& style, Tile symbol) {
  std::string text = fmt::format(R"(<path d="{}" {}/>)",
                                 style.outline.empty() ? "M0 0h16v16H0z" : style.outline, paint(style));
  if (!style.lettered) return text;
  return text + fmt::format(R"(<text x="8" y="12" font-size="11" text-anchor="middle" fill="{}">{}</text>)",
                            style.faint ? style.colour : "#10151f",
                            xml_text(std::string(1, static_cast<char>(symbol))));
}

std::string rectangle(const Box& box, std::string_view style) {
  return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)", box.x, box.y, box.width,
                     box.height, style);
}

class Picture {
 public:
  Picture(const DrawnRun& drawn, const DrawnRun* beside)
      : drawn_(drawn),
        beside_(beside),
        stage_(drawn.stage),
        extent_(beside == nullptr ? extent_of({&drawn}) : extent_of({&drawn, beside}, true)),
        scale_(std::min({4.0, std::max(1200.0 / extent_.width, 0.5), 800.0 / extent_.height})) {}

  std::string text(const std::string& title, const std::string& caption) {
    std::string scene = rectangle(stage_.area(), R"(fill="#161d2b")") + '\n';
    for (int layer = 0; layer < stage_.layers(); ++layer) scene += tiles(layer);
    scene += zones();
    scene += changes();
    scene += objects();
    scene += old_path();
    scene += player();
    const int scene_width = static_cast<int>(extent_.width * scale_);
    const int scene_height = static_cast<int>(extent_.height * scale_);
    const int width = std::max(scene_width, 720) + 2 * padding;
    int height = heading_height + scene_height + 12;
    const std::string key = legend(width, height);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="system-ui, sans-serif" font-size="13" fill="#9aa7bd">
<title>{2}</title>
<rect width="{0}" height="{1}" fill="#0d1119"/>
<text x="{4}" y="28" font-size="16" font-weight="600" fill="#e8edf6">{2}</text>
<text x="{4}" y="48">{3}</text>
<svg x="{4}" y="{5}" width="{6}" height="{7}" viewBox="{8} {9} {10} {11}">
{12}</svg>
{13}</svg>
)",
        width, height, xml_text(title), xml_text(caption), padding, heading_height, scene_width, scene_height,
        extent_.x, extent_.y, extent_.width, extent_.height, scene, key);
  }

 private:
  // Gives the attributes of a stroke. `width` is in pixels of the picture, whatever its scale.
  std::string line(std::string_view colour, double width, std::string_view fill = "none") const {
    return fmt::format(R"(stroke="{}" stroke-width="{:.3g}" fill="{}")", colour, width / scale_, fill);
  }

  // Draws a layer's tiles. All square tiles of one kind make one path, and each other tile is a <use> of its
  // outline.
  std::string tiles(int layer) {
    const auto shown = [&](int column, int row) {
      const Tile symbol = stage_.cell(column, row, layer);
      return layer > 0 && symbol == stage_.cell(column, row) ? Stage::empty : symbol;
    };
    const Box cells = cells_within(stage_, extent_);
    std::map<Tile, TileStyle> styles;
    std::map<Tile, std::string> marks;
    for (int row = cells.y; row < cells.y + cells.height; ++row) {
      for (int column = cells.x, next = 0; column < cells.x + cells.width; column = next) {
        const Tile symbol = shown(column, row);
        next = column + 1;
        if (symbol == Stage::empty) continue;
        if (!styles.contains(symbol))
          styles.emplace(symbol,
                         (layer == 0 ? style_of : second_layer_style_of)(*drawn_.game, stage_, symbol));
        if (!styles.at(symbol).outline.empty()) {
          marks[symbol] += fmt::format(R"(<use href="#t{}-{}" x="{}" y="{}"/>)", layer, int{symbol},
                                       column * TileStyle::size, row * TileStyle::size);
          continue;
        }
        while (next < cells.x + cells.width && shown(next, row) == symbol) ++next;
        marks[symbol] += fmt::format("M{0} {1}H{2}v16H{0}z", column * TileStyle::size, row * TileStyle::size,
                                     next * TileStyle::size);
      }
    }
    std::string text =
        fmt::format(R"x(<g transform="translate({} {}) scale({})" shape-rendering="crispEdges">)x",
                    stage_.origin_x(), stage_.origin_y(), stage_.tile() / double{TileStyle::size});
    for (const auto& [symbol, style] : styles) {
      if (style.outline.empty()) {
        text += fmt::format("\n<path d=\"{}\" {}/>", marks[symbol], paint(style));
      } else {
        text += fmt::format("\n<defs><g id=\"t{}-{}\">{}</g></defs>{}", layer, int{symbol},
                            tile(style, symbol), marks[symbol]);
      }
      const TileStyle sample =
          stage_.shape(symbol) != nullptr ? TileStyle{style.name, style.colour, "", style.faint} : style;
      explain(style.name, tile(sample, symbol));
    }
    return text + "</g>\n";
  }

  // Outlines the cells that have changed by the last frame, unless they are single pixels and so too small.
  std::string changes() {
    const Stage last = drawn_.final_stage();
    const int size = stage_.tile();
    std::set<std::pair<int, int>> cells;
    for (const DrawnRun::Change& change : drawn_.changes) {
      if (last.cell(change.column, change.row) != stage_.cell(change.column, change.row))
        cells.emplace(change.column, change.row);
    }
    if (cells.empty()) return "";
    std::string path;
    for (const auto& [column, row] : cells) {
      path += fmt::format("M{0} {1}h{2}v{2}H{0}z", stage_.origin_x() + column * size,
                          stage_.origin_y() + row * size, size);
    }
    const bool filled = size < 4;
    explain("changed by the end",
            rectangle({1, 1, 14, 14}, fmt::format(R"(stroke="{}" fill="{}")", change_colour,
                                                  filled ? change_colour : "none")));
    return fmt::format("<path id=\"changed\" d=\"{}\" {}/>\n", path,
                       filled ? line("none", 0, change_colour) : line(change_colour, 1.5));
  }

  std::string objects() {
    if (stage_.objects.empty()) return "";
    std::string text =
        fmt::format(R"(<g id="objects" {} fill-opacity=".3">)", line(object_colour, 1, object_colour));
    for (const Object& object : stage_.objects) text += rectangle(object.box, "");
    explain("object", rectangle({1, 1, 14, 14},
                                fmt::format(R"(stroke="{0}" fill="{0}" fill-opacity=".3")", object_colour)));
    return text + "</g>\n";
  }

  std::string zones() {
    if (stage_.zones().empty()) return "";
    std::string text = fmt::format(R"(<g id="zones" {} stroke-opacity=".5" fill-opacity=".06">)",
                                   line(zone_colour, 1, zone_colour));
    for (const Zone& zone : stage_.zones()) {
      if (!zone.box.overlaps(extent_)) continue;
      text += rectangle(zone.box, "");
      explain(std::string(drawn_.game->arena.zones.at(static_cast<std::size_t>(zone.kind)).name),
              rectangle({1, 1, 14, 14},
                        fmt::format(R"(stroke="{0}" fill="{0}" fill-opacity=".1")", zone_colour)));
    }
    return text + "</g>\n";
  }

  // Each event is a dot. It is named unless that would crowd the name before it.
  std::string events() {
    if (drawn_.events.empty()) return "";
    constexpr double letter_width = 6;
    std::string text = fmt::format(R"(<g id="events" fill="{}" font-size="{:.3g}" text-anchor="middle">)",
                                   event_colour, 10 / scale_);
    std::optional<Spot> named;
    const Event* previous = nullptr;
    for (const Event& event : drawn_.events) {
      const std::optional<Spot> spot = drawn_.spot(event.frame);
      if (!spot) continue;
      const std::string_view name = event.kind->name;
      text += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.3g}"/>)", spot->x, spot->y, 2.2 / scale_);
      const bool goes_on =
          previous != nullptr && previous->kind == event.kind && event.frame <= previous->frame + 1;
      previous = &event;
      const double room = letter_width * static_cast<double>(name.size() + 4) / scale_;
      if (goes_on ||
          (named && std::abs(spot->x - named->x) < room && std::abs(spot->y - named->y) < 12 / scale_))
        continue;
      text += fmt::format(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", spot->x, spot->y - 7 / scale_,
                          xml_text(name));
      named = spot;
    }
    explain("event", fmt::format(R"(<circle cx="8" cy="8" r="2.2" fill="{}"/>)", event_colour));
    return text + "</g>\n";
  }

  std::string pose_at(std::size_t row) {
    const double x = drawn_.frames.figure(row, "x");
    const double y = drawn_.frames.figure(row, "y");
    if (row >= drawn_.poses.size() || std::isunordered(x, y)) return "";
    const Pose& pose = *drawn_.poses[row];
    std::string text = R"(<g class="pose">)";
    if (pose.box) {
      text += rectangle(pose.box->moved(pixel(x), pixel(y)), line("#e8edf6", 1));
      explain("box", rectangle({3, 1, 10, 14}, R"(stroke="#e8edf6" fill="none")"));
    }
    for (const Point& point : pose.points) {
      text += fmt::format(R"(<circle cx="{}" cy="{}" r="{:.3g}" fill="#ffe066"/>)", pixel(x) + point.dx + 0.5,
                          pixel(y) + point.dy + 0.5, 1.6 / scale_);
      explain("test point", R"(<circle cx="8" cy="8" r="2" fill="#ffe066"/>)");
    }
    return text + "</g>\n";
  }

  std::string polyline(const std::vector<Spot>& path, std::string_view id, const std::string& name,
                       std::string_view colour) {
    std::string points;
    std::string previous;
    for (const Spot& spot : path) {
      std::string point = fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
      if (point != previous) points += (spot.leap ? 'M' : 'L') + point;
      previous = std::move(point);
    }
    explain(name,
            fmt::format(R"(<path d="M0 12Q8-4 16 12" stroke="{}" stroke-width="1.5" fill="none"/>)", colour));
    return fmt::format("<path id=\"{}\" d=\"{}\" {} stroke-linejoin=\"round\"/>\n", id, points,
                       line(colour, 1.5));
  }

  std::string old_path() {
    if (beside_ == nullptr) return "";
    return polyline(beside_->path(), "old-path",
                    fmt::format("old path, {} frames", beside_->frames.rows() - 1), old_path_colour);
  }

  std::string player() {
    const std::vector<Spot> path = drawn_.path();
    if (path.empty()) return "";
    std::string text = polyline(path, "path", "path", path_colour);
    text += events();
    const auto mark = [&](const std::string& name, const Spot& spot, std::string_view colour) {
      constexpr std::string_view circle = R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.3g}" fill="{}"/>)";
      text += fmt::format(circle, spot.x, spot.y, 3.5 / scale_, colour);
      explain(name, fmt::format(circle, 8.0, 8.0, 3.5, colour));
    };
    mark("start", path.front(), "#5fd68b");
    mark("end", path.back(), "#ff5c7a");
    text += pose_at(0);
    return text + pose_at(drawn_.frames.rows() - 1);
  }

  void explain(const std::string& name, std::string sample) {
    if (std::ranges::count(legend_, name, &Entry::first) == 0) legend_.emplace_back(name, std::move(sample));
  }

  // Draws the legend from `y` down, and moves `y` to the bottom of the picture.
  std::string legend(int width, int& y) const {
    std::string text;
    int x = padding;
    for (const auto& [name, sample] : legend_) {
      const int length = 40 + static_cast<int>(name.size()) * 7;
      if (x + length > width) {
        x = padding;
        y += legend_line;
      }
      text += fmt::format("<g transform=\"translate({} {})\">{}<text x=\"22\" y=\"13\">{}</text></g>\n", x, y,
                          sample, xml_text(name));
      x += length;
    }
    y += legend_line + 8;
    return text;
  }

  using Entry = std::pair<std::string, std::string>;

  const DrawnRun& drawn_;
  const DrawnRun* beside_;
  const Stage& stage_;
  Box extent_;
  double scale_;  // One pixel of the game takes this many of the picture.
  std::vector<Entry> legend_;
};

}  // namespace

std::string svg_picture(const std::string& title, const Illustration& illustration, const DrawnRun* beside) {
  return Picture(illustration.drawn, beside).text(title, caption_of(illustration));
}

}  // namespace hbx
