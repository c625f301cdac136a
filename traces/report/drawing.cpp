#include "traces/report/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "traces/format/events.hpp"
#include "traces/format/tile_names.hpp"
#include "traces/report/json_report.hpp"
#include "traces/report/text_report.hpp"
#include "traces/report/tile_style.hpp"

namespace hbx {
namespace {

using DrawnRuns = std::vector<const DrawnRun*>;

Json json_of(const Box& box) { return std::array{box.x, box.y, box.width, box.height}; }

Json json_of(const TileStyle& style) {
  return {{"name", style.name},
          {"colour", style.colour},
          {"outline", style.outline},
          {"faint", style.faint},
          {"lettered", style.lettered}};
}

Json json_of(const Pose& pose) {
  Json points = Json::array();
  for (const Point& point : pose.points) points.push_back(std::array{point.dx, point.dy});
  return {{"name", pose.name}, {"points", points}, {"box", pose.box ? json_of(*pose.box) : Json()}};
}

// Describes the part of the stage that is drawn. The key `cells` says which of the stage's cells its rows
// hold.
Json stage_of(const DrawnRuns& drawn_runs) {
  const Stage& stage = drawn_runs[0]->stage;
  const Box extent = extent_of(drawn_runs);
  const Box cells = cells_within(stage, extent);
  const Game& game = *drawn_runs[0]->game;
  const bool wide = has_numbered_shapes(stage);
  Json styles = Json::object();
  Json second_styles = Json::object();
  const auto name_with_style = [&](Tile tile, int layer) {
    std::string name = name_of(tile, wide);
    Json& known = layer == 0 ? styles : second_styles;
    if (tile != Stage::empty && !known.contains(name))
      known[name] =
          json_of(layer == 0 ? style_of(game, stage, tile) : second_layer_style_of(game, stage, tile));
    return name;
  };
  std::vector<std::vector<std::string>> layers(2);
  for (int layer = 0; layer < stage.layers(); ++layer) {
    for (int row = cells.y; row < cells.y + cells.height; ++row) {
      std::string& names = layers[static_cast<std::size_t>(layer)].emplace_back();
      for (int column = cells.x; column < cells.x + cells.width; ++column)
        names += name_with_style(stage.cell(column, row, layer), layer);
    }
  }
  for (const DrawnRun* drawn : drawn_runs) {
    for (const DrawnRun::Change& change : drawn->changes) name_with_style(change.symbol, 0);
  }
  Json zones = Json::array();
  for (const Zone& zone : stage.zones()) {
    zones.push_back({{"name", game.arena.zones.at(static_cast<std::size_t>(zone.kind)).name},
                     {"box", json_of(zone.box)}});
  }
  Json objects = Json::array();
  for (const Object& object : stage.objects) objects.push_back(json_of(object.box));
  return {{"tile", stage.tile()},
          {"area", json_of(stage.area())},
          {"extent", json_of(extent)},
          {"cells", json_of(cells)},
          {"characters", wide ? 2 : 1},
          {"rows", layers[0]},
          {"secondRows", layers[1]},
          {"looks", styles},
          {"secondLooks", second_styles},
          {"zones", zones},
          {"objects", objects}};
}

// Figures are sent as the trace's own text, with commas between, so that the page shows every digit.
Json channels_of(const DrawnRun& drawn) {
  Json channels = Json::array();
  const Frames& frames = drawn.frames;
  for (std::size_t channel = 0; channel < frames.channels.size(); ++channel) {
    const Field* field = drawn.game->field(frames.channels[channel]);
    std::string figures;
    for (std::size_t row = 0; row < frames.rows(); ++row) {
      if (row > 0) figures += ',';
      if (is_recorded(frames.at(row, channel))) append_figure(figures, frames.at(row, channel), field);
    }
    channels.push_back({{"name", frames.channels[channel]},
                        {"meaning", field == nullptr ? "" : field->meaning},
                        {"minor", field != nullptr && field->shown != Field::Shown::always},
                        {"figures", figures}});
  }
  return channels;
}

Json model_of(const DrawnRun& drawn) {
  const Game& game = *drawn.game;
  Json poses = Json::array();
  for (const Pose& pose : game.poses) poses.push_back(json_of(pose));
  std::vector<std::ptrdiff_t> posed;
  posed.reserve(drawn.poses.size());
  for (const Pose* pose : drawn.poses) posed.push_back(pose - game.poses.data());
  RuleSet used;
  Json fired = Json::array();
  for (const RuleSet& rules : drawn.fired) {
    Json& ids = fired.emplace_back(Json::array());
    rules.for_each([&](int id) { ids.push_back(id); });
    used |= rules;
  }
  Json rules = Json::object();
  for (const RuleName& rule : game.rules) {
    if (used.has(rule.id)) rules[std::to_string(rule.id)] = {{"name", rule.name}, {"meaning", rule.meaning}};
  }
  const bool wide = has_numbered_shapes(drawn.stage);
  Json changes = Json::array();
  for (const DrawnRun::Change& change : drawn.changes)
    changes.push_back({change.frame, change.column, change.row, name_of(change.symbol, wide)});
  return {{"id", game.id},     {"lent", drawn.frames.model == nullptr},
          {"poses", poses},    {"posed", posed},
          {"rules", rules},    {"fired", fired},
          {"changes", changes}};
}

Json run_of(const DrawnRun& drawn) {
  std::vector<std::string> inputs{""};
  for (const Pad pad : drawn.inputs) inputs.push_back(pad.text());
  Json events = Json::array();
  for (const Event& event : drawn.events) {
    std::string text;
    append_events(text, {&event, 1});
    events.push_back({event.frame, text});
  }
  return {{"events", events},           {"records", drawn.frames.records},
          {"source", drawn.source},     {"rows", drawn.frames.rows()},
          {"end", drawn.frames.end},    {"inputs", inputs},
          {"fastest", drawn.fastest()}, {"channels", channels_of(drawn)},
          {"model", model_of(drawn)}};
}

Json json_of(const DrawnRuns& drawn_runs, const Game& game, std::size_t frames) {
  Json runs = Json::array();
  for (const DrawnRun* drawn : drawn_runs) runs.push_back(run_of(*drawn));
  return {{"game", game.title},
          {"frames", frames},
          {"base", drawn_runs[0]->base},
          {"centre", std::array{drawn_runs[0]->centre.dx, drawn_runs[0]->centre.dy}},
          {"body", json_of(game.arena.body)},
          {"stage", stage_of(drawn_runs)},
          {"runs", runs},
          {"compared", Json::array()},
          {"hints", Json::array()},
          {"first", nullptr}};
}

// Lists, for each channel that is compared, the rows on which it differs.
Json compared(const Comparison& comparison, const Frames& expected, const Frames& actual) {
  Json channels = Json::array();
  for (const Comparison::Channel& channel : comparison.channels()) {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < std::min(expected.rows(), actual.rows()); ++row) {
      if (channel.differs(expected.at(row, channel.expected), actual.at(row, channel.actual)))
        rows.push_back(row);
    }
    channels.push_back({{"name", channel.name}, {"rows", rows}});
  }
  return channels;
}

}  // namespace

std::string page_summary(const TraceDiff& result) { return verdict_text(result, {}); }

std::string drawing_of(const TraceDiff& result) {
  const Excerpt& excerpt = result.excerpt;
  const std::optional<Difference>& first = result.comparison.first;
  const std::size_t shorter = std::min(excerpt.expected.frames.rows(), excerpt.actual.frames.rows()) - 1;
  const std::size_t longer = std::max(excerpt.expected.frames.rows(), excerpt.actual.frames.rows()) - 1;
  const std::size_t focus = first ? first->frame - excerpt.base : shorter;
  const std::size_t from =
      std::min(focus - std::min(focus, drawn_frames / 2), longer - std::min(longer, drawn_frames));
  DrawnRun expected = drawn_run_of(excerpt.expected, from, drawn_frames);
  const DrawnRun actual = drawn_run_of(excerpt.actual, from, drawn_frames);
  expected.base += excerpt.base;

  Json drawing = json_of({&expected, &actual}, *result.game, result.frames);
  drawing["compared"] = compared(result.comparison, expected.frames, actual.frames);
  drawing["hints"] = result.hints;
  if (first) drawing["first"] = {{"row", focus - from}, {"channel", first->channel}};
  return json_line(drawing);
}

std::string drawing_of(const Illustration& illustration) {
  return json_line(json_of({&illustration.drawn}, *illustration.drawn.game, illustration.frames));
}

}  // namespace hbx
