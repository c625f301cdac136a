#include "traces/report/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "model/playback.hpp"
#include "traces/report/tile_style.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr int least_width = 20;

// A block character's index has a bit for each filled quarter: 1 and 2 are the upper ones, and 4 and 8 the
// lower.
constexpr std::array<std::string_view, 16> blocks{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                                  "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
constexpr std::string_view plain_blocks = R"( ''",[/#.\]#_###)";

// A braille character is 2 by 4 dots.
constexpr std::array<unsigned, 8> dot_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};

std::string braille(unsigned dots) {
  return {'\xE2', static_cast<char>(0xA0 | dots >> 6), static_cast<char>(0x80 | (dots & 0x3F))};
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Gives the width in px that one character stands for. It starts at a tile, or at 4 px for tiny tiles, and is
// halved for as long as the picture still fits the screen.
int cell_width_for(const Box& extent, int tile, int columns) {
  constexpr int most_rows = 32;
  int width = std::max(tile, 4);
  while (width > 2 && 2 * extent.width / width <= columns && extent.height / width <= most_rows) width /= 2;
  return width;
}

class Sketch {
 public:
  Sketch(const DrawnRun& drawn, const Terminal& terminal)
      : drawn_(drawn),
        stage_(drawn.stage),
        last_(drawn.final_stage()),
        terminal_(terminal),
        path_(drawn.path()) {
    const Box extent = extent_of({&drawn});
    cell_width_ = cell_width_for(extent, stage_.tile(), terminal.width);
    cell_height_ = std::min(2 * cell_width_, std::max(stage_.tile(), 8));
    left_ = stage_.origin_x() + ((extent.x - stage_.origin_x()) & -cell_width_);
    top_ = stage_.origin_y() + ((extent.y - stage_.origin_y()) & -cell_height_);
    columns_ = (extent.x + extent.width - 1 - left_) / cell_width_ + 1;
    rows_ = (extent.y + extent.height - 1 - top_) / cell_height_ + 1;
    for (std::size_t n = 0; n < path_.size(); ++n) draw(path_[path_[n].leap ? n : n - 1], path_[n]);
    for (const Event& event : drawn.events) {
      if (const auto spot = drawn.spot(event.frame))
        events_.emplace(place_of(*spot).first >> 1, place_of(*spot).second >> 2);
    }
  }

  std::string text() {
    const int strips = (columns_ + terminal_.width - 1) / terminal_.width;
    const int width = (columns_ + strips - 1) / strips;
    std::string text;
    for (int from = 0; from < columns_; from += width) {
      const int to = std::min(from + width, columns_);
      const bool visited = dots_.empty() || dots_.lower_bound({from, 0}) != dots_.lower_bound({to, 0});
      if (strips > 1) {
        text += terminal_.style.faint(fmt::format("x {} to {}{}", left_ + from * cell_width_,
                                                  left_ + to * cell_width_ - 1, visited ? "" : ": no path")) +
                '\n';
      }
      if (visited) text += strip(from, to);
    }
    return text + legend();
  }

 private:
  using Place = std::pair<int, int>;  // column and row

  // Gives a spot's place in braille dots.
  Place place_of(const Spot& spot) const {
    return {pixel((spot.x - left_) * 2 / cell_width_), pixel((spot.y - top_) * 4 / cell_height_)};
  }
  bool is_at(const Spot& spot, const Place& place) const {
    const auto [x, y] = place_of(spot);
    return Place(x >> 1, y >> 2) == place;
  }

  void draw(const Spot& from, const Spot& to) {
    const double length = std::abs(to.x - from.x) / cell_width_ + std::abs(to.y - from.y) / cell_height_;
    const int steps = 1 + static_cast<int>(std::min(4 * length, 256.0));
    for (int step = 1; step <= steps; ++step) {
      const double part = static_cast<double>(step) / steps;
      const auto [x, y] = place_of({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)});
      if (x < 0 || y < 0 || x >= 2 * columns_ || y >= 4 * rows_) continue;
      dots_[{x / 2, y / 4}] |= dot_bits[static_cast<std::size_t>(y % 4 * 2 + x % 2)];
    }
  }

  // Says whether a pixel is drawn as ground. Other tiles are drawn as their symbols.
  bool ground(int x, int y) const {
    const Tile symbol = stage_.at(x, y);
    const Shape* shape = stage_.shape(symbol);
    if (shape == nullptr) return symbol == Stage::solid;
    return shape->covers((x - stage_.origin_x()) & 15, (y - stage_.origin_y()) & 15);
  }

  // Says which quarters of a character's area are ground, as an index into `blocks`, and whether any tile in
  // it changes.
  std::pair<std::size_t, bool> survey(const Box& cell) const {
    // Most of a level is whole tiles, which need no look at their pixels.
    if (const Tile tile = stage_.at(cell.x, cell.y);
        cell.height <= stage_.tile() && cell.width <= stage_.tile() && stage_.shape(tile) == nullptr) {
      return {tile == Stage::solid ? blocks.size() - 1 : 0, tile != last_.at(cell.x, cell.y)};
    }
    std::array<int, 4> filled{};
    bool changes = false;
    for (int y = 0; y < cell.height; ++y) {
      for (int x = 0; x < cell.width; ++x) {
        if (ground(cell.x + x, cell.y + y))
          ++filled[(2 * x < cell.width ? 0U : 1U) + (2 * y < cell.height ? 0U : 2U)];
        changes = changes || stage_.at(cell.x + x, cell.y + y) != last_.at(cell.x + x, cell.y + y);
      }
    }
    std::size_t quarters = 0;
    for (std::size_t n = 0; n < filled.size(); ++n) {
      if (filled[n] * 8 >= cell.width * cell.height) quarters |= std::size_t{1} << n;
    }
    return {quarters, changes};
  }

  std::string explained(const std::string& glyph, const std::string& meaning) {
    legend_.emplace(meaning, glyph);
    return glyph;
  }

  std::string glyph(const Place& place) {
    const Style& style = terminal_.style;
    const Box cell{left_ + place.first * cell_width_, top_ + place.second * cell_height_, cell_width_,
                   cell_height_};
    if (!path_.empty() && is_at(path_.front(), place)) return explained(style.good("@"), "start");
    if (!path_.empty() && is_at(path_.back(), place)) return explained(style.bad("X"), "end");
    if (stage_.touched_by(cell) != 0) return explained(style.bold("O"), "object");
    const auto [quarters, changes] = survey(cell);
    if (changes) return explained(style.bad("!"), "changed by the end");
    if (events_.contains(place)) return explained(style.bold("e"), "event");
    if (const auto dots = dots_.find(place); dots != dots_.end()) {
      explained(style.marked(terminal_.unicode ? "⠔" : "*"), "path");
      return style.marked(terminal_.unicode ? braille(dots->second) : "*");
    }
    const Tile symbol = stage_.at(cell.x, cell.y);
    const Shape* shape = stage_.shape(symbol);
    if (const TileKind* kind = shape == nullptr ? drawn_.game->kind(symbol) : nullptr)
      return explained(std::string(1, static_cast<char>(symbol)), std::string(kind->name));
    if (quarters == 0) return " ";
    if (shape != nullptr && shape->solid != Shape::all)
      return explained(shape->solid == Shape::top ? "-" : "|", style_of(*drawn_.game, stage_, symbol).name);
    return terminal_.unicode ? std::string(blocks[quarters]) : std::string(1, plain_blocks[quarters]);
  }

  // A strip leaves out the empty rows above it. In a tall level it has only the rows near its part of the
  // path.
  std::string strip(int from, int to) {
    constexpr int tall = 48;
    constexpr int margin = 6;
    const bool whole = rows_ <= tall || dots_.empty();
    int first = whole ? 0 : rows_;
    int end = whole ? rows_ : 0;
    for (auto dot = dots_.lower_bound({from, 0}); dot != dots_.lower_bound({to, 0}); ++dot) {
      first = std::min(first, std::max(dot->first.second - margin, 0));
      end = std::max(end, std::min(dot->first.second + margin + 1, rows_));
    }
    std::string text;
    for (int row = first; row < end; ++row) {
      std::string line;
      for (int column = from; column < to; ++column) line += glyph({column, row});
      line.erase(line.find_last_not_of(' ') + 1);
      if (!line.empty() || !text.empty()) text += line + '\n';
    }
    return text;
  }

  std::string legend() const {
    const Style& style = terminal_.style;
    std::string text = style.faint(fmt::format("{} x {} px each", cell_width_, cell_height_));
    std::size_t used = fmt::formatted_size("{} x {} px each", cell_width_, cell_height_);
    for (const auto& [meaning, glyph] : legend_) {
      const bool fits = used + meaning.size() + 5 <= static_cast<std::size_t>(terminal_.width);
      used = (fits ? used + 3 : 0) + meaning.size() + 2;
      text += fmt::format("{}{} {}", fits ? "   " : "\n", glyph, style.faint(meaning));
    }
    return text + '\n';
  }

  const DrawnRun& drawn_;
  const Stage& stage_;
  Stage last_;
  const Terminal& terminal_;
  std::vector<Spot> path_;
  int cell_width_ = 0;  // px to a character
  int cell_height_ = 0;
  int left_ = 0;
  int top_ = 0;
  int columns_ = 0;
  int rows_ = 0;
  std::map<Place, unsigned> dots_;
  std::set<Place> events_;
  std::map<std::string, std::string> legend_;  // the glyphs that were used, by meaning
};

}  // namespace

Terminal Terminal::of(std::FILE* stream) {
  Terminal terminal{Style::of(stream)};
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) terminal.width = size.ws_col;
  terminal.width = std::max(parse_integer(environment("COLUMNS")).value_or(terminal.width), least_width);
  terminal.width = std::min(terminal.width, 10'000);
  for (const char* name : {"LANG", "LC_CTYPE", "LC_ALL"}) {
    const std::string locale = lower_case(environment(name));
    if (!locale.empty()) terminal.unicode = locale.find("utf") != std::string::npos;
  }
  return terminal;
}

std::string terminal_picture(const DrawnRun& drawn, const Terminal& terminal) {
  return Sketch(drawn, terminal).text();
}

}  // namespace hbx
