#include "traces/report/lab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/playback.hpp"
#include "traces/report/moves_report.hpp"
#include "traces/report/pose_picture.hpp"
#include "traces/report/score_report.hpp"
#include "traces/report/tile_style.hpp"
#include "traces/report/xml.hpp"

namespace hbx::movement {
namespace {

constexpr std::string_view page_frame =
#include "lab.html.inc"
    ;

// A scene plays for this long on either side of its deciding frame.
constexpr int frames_before = 36;
constexpr int frames_after = 24;

// How one of the scenes is shown. The view is in px, from the floor under him on the deciding frame.
struct Staging {
  std::string_view move;
  std::string_view title;
  std::string_view held_on;
  int scale;
  Box view;
};

constexpr std::array stagings{
    Staging{"ledge",
            "Walking off a ledge",
            "the first frame on which he is past his last foothold",
            4,
            {-44, -50, 88, 66}},
    Staging{"standing jump", "Jumping", "the top of a standing jump", 2, {-88, -148, 176, 160}},
    Staging{"wall", "Meeting a wall", "the frame on which the wall stops his run", 4, {-44, -50, 88, 66}},
};

std::string page_of(std::string_view title, std::string_view body) {
  constexpr std::string_view mark = "{{body}}";
  return std::string(page_frame)
      .replace(page_frame.find(mark), mark.size(),
               fmt::format("<header><b>hbx</b> {}</header>\n{}", xml_text(title), body));
}

// The tiles within a view, in the stage's px.
std::string tiles_in(const Game& game, const Stage& stage, const Box& view) {
  std::string text;
  for (int row = stage.row_of(view.y); row <= stage.row_of(view.y + view.height); ++row) {
    for (int column = stage.column_of(view.x); column <= stage.column_of(view.x + view.width); ++column) {
      if (stage.cell(column, row) == Stage::empty) continue;
      const TileStyle style = style_of(game, stage, stage.cell(column, row));
      text += fmt::format(R"x(<path class="tile" transform="translate({} {}) scale({})" d="{}" fill="{}"/>)x",
                          stage.origin_x() + column * stage.tile(), stage.origin_y() + row * stage.tile(),
                          stage.tile() / double{TileStyle::size},
                          style.outline.empty() ? "M0 0h16v16H0z" : style.outline, style.colour);
    }
  }
  return text;
}

// A source gives positions only, so the poses are those that its game's model takes under the same buttons.
std::vector<std::size_t> poses_in(const Run& run, const Game& game) {
  Playback model(run.setup().for_game(game));
  std::vector<std::size_t> poses;
  for (std::size_t frame = 0; std::cmp_less_equal(frame, run.last()); ++frame) {
    if (frame > 0 && model.end().empty()) model.step(run.setup().inputs[frame - 1]);
    poses.push_back(static_cast<std::size_t>(&model.pose() - game.poses.data()));
  }
  return poses;
}

std::string caption_of(const Move& move) {
  std::string text;
  for (const Figure& figure : move.figures) {
    text += fmt::format("<dt>{}</dt><dd>{} {}</dd>", figure.name, value_text(figure.unit, figure.value),
                        figure.value ? unit_text(figure.unit) : "");
  }
  return "<dl>" + text + "</dl>";
}

// The script moves the player through `data-frames`, which has a position and a pose for each frame.
std::string scene_card(const Measurements& column, const Staging& staging) {
  const Game& game = *column.source.game;
  const Scene& scene = *std::ranges::find(column.scenes, staging.move, &Scene::move);
  const Run& run = scene.run;
  const Box& body = column.track->body();
  const int scale = staging.scale;
  const Box view = staging.view.moved(pixel(run.x(scene.frame)) + body.x + body.width / 2,
                                      pixel(*run.setup().get("y")) + body.y + body.height);
  const std::vector<std::size_t> poses = poses_in(run, game);
  const auto pose_on = [&](int frame) {
    return poses[static_cast<std::size_t>(std::clamp(frame, 0, run.last()))];
  };
  const auto place = [&](int frame) {
    return fmt::format("{} {}", (pixel(run.x(frame)) - view.x) * std::int64_t{scale},
                       (pixel(run.y(frame)) - view.y) * std::int64_t{scale});
  };

  std::vector<std::string> frames;
  std::set<std::size_t> used;
  for (int frame = scene.frame - frames_before; frame <= scene.frame + frames_after; ++frame) {
    frames.push_back(fmt::format("{} {}", place(frame), pose_on(frame)));
    used.insert(pose_on(frame));
  }
  std::string player;
  for (const std::size_t pose : used) {
    player += fmt::format(R"(<g data-pose="{}" display="{}">{}<g class="labels">{}</g></g>)", pose,
                          pose == pose_on(scene.frame) ? "inline" : "none",
                          pose_shapes(game.poses[pose], scale), pose_labels(game.poses[pose], scale, false));
  }
  return fmt::format(R"x(<figure><h3>{}</h3><p>{}</p>
<svg width="{}" height="{}"><g transform="scale({}) translate({} {})">{}</g>
<g class="player" transform="translate({})" data-frames="{}">{}</g></svg>{}</figure>
)x",
                     xml_text(game.title),
                     xml_text(fmt::format("{} {}", column.source.name, column.track->player())),
                     view.width * scale, view.height * scale, scale, -view.x, -view.y,
                     tiles_in(game, run.setup().stage, view), place(scene.frame), joined(frames, ","), player,
                     caption_of(*std::ranges::find(column.moves, staging.move, &Move::name)));
}

std::string path_line(const Run& run, const Point& centre, std::string_view side) {
  std::string points;
  for (int frame = 0; frame <= run.last(); ++frame)
    points += fmt::format("{:.2f},{:.2f} ", run.x(frame) + centre.dx, run.y(frame) + centre.dy);
  return fmt::format(R"(<polyline class="{0}" points="{1}"/><path class="{0} end" d="M{2:.2f} {3:.2f}h0"/>)",
                     side, points, run.x(run.last()) + centre.dx, run.y(run.last()) + centre.dy);
}

// Paths along a floor lie on each other, so the gap between the two is plotted against time as well.
std::string distance_plot(const MoveScore& move) {
  std::string points;
  double farthest = 0;
  const int last = std::max(move.expected.last(), 1);
  for (int frame = 0; frame <= last; ++frame) {
    const double distance = move.expected.distance(move.actual, frame).value_or(0);
    farthest = std::max(farthest, distance);
    points += fmt::format("{},{:.4f} ", frame, -distance);
  }
  return fmt::format(
      R"(<svg class="plot" viewBox="0 {0} {1} {2}" preserveAspectRatio="none"><polygon points="0,0 {3}{1},0"/></svg><p>up to {4} apart in {5}</p>)",
      -std::max(farthest, 1.0), last, std::max(farthest, 1.0), points, error_text(farthest),
      counted(static_cast<std::size_t>(last), "frame"));
}

std::string overlay_card(const MoveScore& move, const Game& game) {
  constexpr int margin = 32;  // px
  const Stage& stage = move.expected.setup().stage;
  const Point centre = Playback(move.expected.setup()).pose().centre;
  std::vector<int> xs;
  std::vector<int> ys;
  for (const Run* run : {&move.expected, &move.actual}) {
    // Row 0 alone may be outside the arena.
    for (int frame = run == &move.expected ? 0 : 1; frame <= run->last(); ++frame) {
      xs.push_back(pixel(run->x(frame)) + centre.dx);
      ys.push_back(pixel(run->y(frame)) + centre.dy);
    }
  }
  const auto [left, right] = std::ranges::minmax(xs);
  const auto [top, bottom] = std::ranges::minmax(ys);
  const int width = std::max(right - left + 2 * margin, (bottom - top + 2 * margin) * 2);
  const Box view{(left + right - width) / 2, (top + bottom - width / 2) / 2, width, width / 2};
  std::string figures;
  for (const FigurePair& figure : move.figures) {
    figures += fmt::format(R"(<li class="{}">{}</li>)", figure.gap() > 0 ? "differs" : "same",
                           xml_text(difference_text(figure)));
  }
  return fmt::format(
      R"(<figure><h3>{}</h3><p>error {}</p><svg class="paths" viewBox="{} {} {} {}">{}{}{}</svg>{}<ul>{}</ul></figure>)"
      "\n",
      xml_text(move.name), error_text(move.error), view.x, view.y, view.width, view.height,
      tiles_in(game, stage, view), path_line(move.expected, centre, "expected"),
      path_line(move.actual, centre, "actual"), distance_plot(move), figures);
}

}  // namespace

std::string lab_page(std::span<const Measurements> columns) {
  std::string body = fmt::format("<p>{}</p>\n", pose_legend());
  for (const Staging& staging : stagings) {
    body += fmt::format(
        R"(<section><h2>{}</h2><p>Held on {}.</p><div class="controls" data-deciding="{}" hidden><button>Play</button>)"
        R"(<input type="range" aria-label="Frame"><output></output></div><div class="cards">)"
        "\n",
        staging.title, staging.held_on, frames_before);
    for (const Measurements& column : columns) body += scene_card(column, staging);
    body += "</div></section>\n";
  }
  return page_of("movement lab", fmt::format("{}<section><h2>Moves</h2><pre>{}</pre></section>\n", body,
                                             xml_text(moves_text(columns))));
}

std::string score_page(const Score& score) {
  std::string body = fmt::format(
      R"(<section><h2 id="error">Error: {}</h2><p>This is the mean distance between <b class="expected">{}</b> and <b class="actual">{}</b>, over {}. )"
      R"(Each move shows its worst case.</p><div class="cards">)"
      "\n",
      error_text(score.error), xml_text(score.reference), xml_text(score.subject),
      counted(score.cases, "case"));
  for (const MoveScore& move : score.moves) body += overlay_card(move, score.track->game());
  body += R"(</div></section><section><h2>Rules that differ</h2><ul id="rules">)";
  for (const RuleChange& change : changes_to_show(score)) {
    body += fmt::format("<li>{} <small>({})</small></li>\n", xml_text(change_text(change)),
                        xml_text(change.when));
  }
  return page_of("score on " + score.track->game().title, body + "</ul></section>\n");
}

}  // namespace hbx::movement
