#include "traces/report/game_sheet.hpp"

#include <fmt/format.h>

#include "model/registry.hpp"
#include "traces/report/style.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string listed(const std::vector<std::string_view>& items) {
  return joined({items.begin(), items.end()});
}

std::string facts(const Game& game) {
  const Arena& arena = game.arena;
  const Margins& margins = arena.margins;
  Rows rows{{"checked against", std::string(game.evidence.against)},
            {"fuzzed", counted(game.evidence.fuzzed_frames, "frame") + " of it in a row with no difference"},
            {"buttons", game.buttons.text() + (game.opposing ? "" : ", never Left+Right or Up+Down")},
            {"arena", fmt::format("up to {} x {} tiles of {} px, at origin {} {}", arena.columns, arena.rows,
                                  arena.tile, arena.origin_x, arena.origin_y)},
            {"margins", fmt::format("left {}, top {}, right {}, bottom {} px", margins.left, margins.top,
                                    margins.right, margins.bottom)}};
  if (!game.players.empty()) rows.push_back({"players", listed(game.players)});
  if (!game.evidence.box.empty()) rows.push_back({"object box", std::string(game.evidence.box)});
  if (!arena.object_keys.empty()) rows.push_back({"object keys", listed(arena.object_keys)});
  if (!arena.kind_sets.empty()) rows.push_back({"tiles that go together", listed(arena.kind_sets)});
  if (const RigInfo* rig = rig_of(game.id)) {
    for (const KnownRom& rom : rig->roms) rows.push_back({"ROM SHA-1, no header", std::string(rom.sha1)});
  }
  return tabulated(rows, "<<", "  ");
}

std::string tiles(const Game& game) {
  Rows rows{{".", "empty"}, {"#", "solid"}};
  for (const TileKind& kind : game.arena.kinds) {
    rows.push_back(
        {std::string(1, static_cast<char>(kind.symbol)), std::string(kind.name), std::string(kind.meaning)});
  }
  if (game.arena.shapes) rows.push_back({"other", "height map", "defined by a shape line of the trace"});
  return tabulated(rows, "<<<", "  ");
}

std::string fields(const Game& game, bool hidden) {
  Rows rows;
  for (const Field& field : game.fields) {
    if ((field.shown == Field::Shown::hidden) == hidden) rows.push_back({field.name, field.meaning});
  }
  return tabulated(rows, "<<", "  ");
}

std::string poses(const Game& game) {
  std::string text;
  for (const Pose& pose : game.poses) {
    text += "  " + pose.name + '\n';
    std::vector<std::string> points;
    points.reserve(pose.points.size());
    for (const Point& point : pose.points)
      points.push_back(fmt::format("{} ({:+}, {:+});", point.name, point.dx, point.dy));
    if (!points.empty()) text += folded("    points:", points);
    if (const auto& box = pose.box) {
      text += fmt::format("    box:    x {:+} to {:+}, y {:+} to {:+} ({} x {} px)\n", box->x,
                          box->x + box->width - 1, box->y, box->y + box->height - 1, box->width, box->height);
    }
  }
  return text;
}

}  // namespace

std::string games_table() {
  Rows rows{{"id", "game", "frames fuzzed", "against"}};
  for (const Game& game : all_games()) {
    rows.push_back(
        {game.id, game.title, with_commas(game.evidence.fuzzed_frames), std::string(game.evidence.against)});
  }
  return tabulated(rows, "<<><");
}

std::string game_sheet(const Game& game) {
  return fmt::format(
      "{}: {}\n{}\nTiles\n{}\nColumns\n{}\nFurther state\n{}\nPoses: test points and boxes, from (x, y)\n{}",
      game.id, game.title, facts(game), tiles(game), fields(game, false), fields(game, true), poses(game));
}

}  // namespace hbx
