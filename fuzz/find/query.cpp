#include "fuzz/find/query.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "model/error.hpp"
#include "traces/format/writer.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

bool may_be_within(const Goal& goal, const Case& setup) {
  const Game& game = *setup.game;
  const Box area = setup.stage.area();
  const Interval xs = goal.interval_of(game.fields[0]);
  const Interval ys = goal.interval_of(game.fields[1]);
  return game.inside(setup.stage, std::clamp(area.x + area.width / 2.0, xs.low, xs.high),
                     std::clamp(area.y + area.height / 2.0, ys.low, ys.high));
}

}  // namespace

void Query::start_from(StartPoint point) {
  const Playback player(point.setup());
  if (!restrictions.clear(player.x(), player.y(), 0))
    throw Error(fmt::format("he starts at ({}, {}), which is in a box to avoid", player.x(), player.y()));
  if (property.kind == Property::route && property.goal.value().holds(player.state()))
    throw Error(fmt::format("the goal already holds on frame {}", point.frame()));
  if (property.goal && !may_be_within(*property.goal, point.setup())) {
    const Box area = player.stage().area();
    throw Error(
        fmt::format("the goal is outside the level that the trace holds, or too near its edge: the tiles "
                    "span x {} to {} and y {} to {}",
                    area.x, area.x + area.width, area.y, area.y + area.height));
  }
  if (property.kind != Property::route) property.short_way = short_way;
  start = std::move(point);
}

std::string Query::name() const {
  std::string text = name_of(property.kind);
  if (property.goal) text += " --goal " + shell_word(property.goal->text());
  if (const std::string options = restrictions.text(); !options.empty()) text += ' ' + options;
  if (!start) return text;
  const std::string bytes = trace_text(as_trace(start->setup()));
  const auto hash =
      static_cast<u32>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), start->record().value_or(0)));
  return fmt::format("{} from start {:08x}", text, hash);
}

Notes Query::notes() const {
  Notes notes = property.notes();
  if (!start) return notes;
  notes.emplace_back("from-frame", std::to_string(start->frame()));
  if (const auto own_way = property.goal ? start->own_way(*property.goal) : std::nullopt)
    notes.emplace_back("own-way", std::to_string(*own_way));
  return notes;
}

}  // namespace hbx
