#include "traces/format/events.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/error.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

const EventKind& kind_named(std::string_view name, const Game& game) {
  if (const EventKind* kind = game.event(lower_case(name))) return *kind;
  throw Error(fmt::format("unknown event {}; 'hbx games {}' lists the events", in_quotes(name), game.id));
}

void add_setting(Event& event, const std::string& name, std::string_view value, const Game& game,
                 const Stage& stage) {
  const EventKind& kind = *event.kind;
  if (name == "patch" && kind.patches) {
    const int number = parse_integer(value).value_or(0);
    if (number < 1 || number > std::ssize(stage.patches()))
      throw Error(fmt::format("the header has no patch {}", in_quotes(value)));
    event.patch = static_cast<std::size_t>(number);
    return;
  }
  const Field* field = std::ranges::count(kind.fields, name) > 0 ? game.field(name) : nullptr;
  if (field == nullptr || !field->settable) {
    throw Error(fmt::format("the event {} may not set {}; 'hbx games {}' lists what it may", kind.name,
                            in_quotes(name), game.id));
  }
  const auto figure = parse_number(value);
  if (!figure) throw Error(fmt::format("{} is not a number", in_quotes(value)));
  AnyState range_check;
  field->set(range_check, *figure);
  event.settings.push_back({field, *figure});
}

}  // namespace

void parse_events(std::string_view cell, std::size_t frame, const Game& game, const Stage& stage,
                  std::vector<Event>& events) {
  Event* event = nullptr;
  while (!(cell = trimmed(cell)).empty()) {
    const std::string_view word = cell.substr(0, cell.find(' '));
    cell.remove_prefix(word.size());
    const auto equals = word.find('=');
    if (equals == std::string_view::npos) {
      event = &events.emplace_back(Event{frame, &kind_named(word, game)});
      event->settings.reserve(event->kind->fields.size());
    } else if (event == nullptr) {
      throw Error(fmt::format("{} comes before any event's name", in_quotes(word)));
    } else {
      add_setting(*event, lower_case(word.substr(0, equals)), word.substr(equals + 1), game, stage);
    }
  }
}

void append_events(std::string& text, std::span<const Event> events) {
  for (const Event& event : events) {
    if (&event != events.data()) text += ' ';
    text += event.kind->name;
    for (const auto& [field, figure] : event.settings) {
      text.append(" ").append(field->name).append("=");
      append_figure(text, figure, field);
    }
    if (event.patch != 0) text += fmt::format(" patch={}", event.patch);
  }
}

}  // namespace hbx
