#include "traces/rigs/recording.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace hbx {
namespace {

// A probe that breaks one of these is at fault, whatever the game does.
void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(std::string("the probe ") + what);
}

// Gives the settings that make the game's state at rest into this one.
std::vector<Setting> start_of(const Case& setup, std::span<const Setting> state) {
  AnyState rest;
  setup.game->model->rest(rest, setup.player, setup.stage);
  std::vector<Setting> start;
  for (const Setting& setting : state) {
    const Field& field = *setting.field;
    if (field.name == "x" || field.name == "y" || setting.figure != field.get(rest)) start.push_back(setting);
  }
  return start;
}

}  // namespace

Recording::Recording(const Game& game, std::span<const std::string_view> unrecorded,
                     std::function<void(Visit)> take)
    : game_(game), take_(std::move(take)) {
  for (std::size_t place = 0; place < game.fields.size(); ++place) {
    const Field& field = game.fields[place];
    // A real level has no motionless objects to touch.
    const bool shown = field.shown == Field::Shown::always || field.shown == Field::Shown::with_terrain;
    if (shown && std::ranges::count(unrecorded, field.name) == 0) columns_.push_back(place);
  }
}

void Recording::begin(std::string level, int player, Row state, u32 record) {
  require(!in_visit_ || visit_.trace.setup.inputs.empty(), "began a visit within another");
  in_visit_ = true;
  visit_ = {std::move(level), {{&game_, player}}};
  for (const std::size_t place : columns_) visit_.trace.frames.channels.push_back(game_.fields[place].name);
  for (std::size_t place = 0; place < game_.fields.size(); ++place) {
    if (game_.fields[place].settable)
      visit_.trace.setup.start.push_back({&game_.fields[place], state[place]});
  }
  add_row(state, record);
}

void Recording::add_frame(Pad pad, Row state, u32 record) {
  require(in_visit_, "gave a frame outside a visit");
  visit_.trace.setup.inputs.emplace_back(pad.bits & game_.buttons.bits);
  add_row(state, record);
}

void Recording::add_row(Row state, u32 record) {
  Frames& frames = visit_.trace.frames;
  for (const std::size_t place : columns_) frames.figures.push_back(state[place]);
  frames.records.push_back(record);
  last_row_.assign(state.begin(), state.end());
}

Event& Recording::add_event(std::string_view name) {
  const EventKind* kind = game_.event(name);
  return add_event(name, kind == nullptr ? std::span<const std::string_view>() : kind->fields);
}

Event& Recording::add_event(std::string_view name, std::span<const std::string_view> fields) {
  Case& setup = visit_.trace.setup;
  require(in_visit_ && !setup.inputs.empty(), "gave an event before any frame");
  Event event{setup.inputs.size(), game_.event(name)};
  require(event.kind != nullptr, "gave an event that the game does not declare");
  for (const std::string_view field_name : fields) {
    const Field* field = game_.field(field_name);
    require(field != nullptr && field->settable && std::ranges::count(event.kind->fields, field_name) > 0,
            "set a field that is not its event's");
    event.settings.push_back({field, last_row_[static_cast<std::size_t>(field - game_.fields.data())]});
  }
  return setup.events.emplace_back(std::move(event));
}

void Recording::add_fatal_frame(Pad pad, std::string_view reason) {
  require(in_visit_, "gave a frame outside a visit");
  visit_.trace.setup.inputs.emplace_back(pad.bits & game_.buttons.bits);
  visit_.trace.frames.end = reason;
}

void Recording::end(Stage stage, std::string_view why) {
  Case& setup = visit_.trace.setup;
  if (!std::exchange(in_visit_, false) || setup.inputs.empty()) return;
  setup.stage = std::move(stage);
  setup.stage.drop_unused_shapes();
  setup.start = start_of(setup, setup.start);
  visit_.ending = why;
  take_(std::exchange(visit_, {}));
}

void Recording::leave_out(std::string_view why) {
  const auto counted = left_out_.find(why);
  ++(counted != left_out_.end() ? counted->second : left_out_[std::string(why)]);
}

}  // namespace hbx
