#include "traces/format/trace.hpp"

#include <algorithm>
#include <cmath>

namespace hbx {

double text_figure(std::string_view text) {
  const std::uint64_t hash = std::hash<std::string_view>()(text);
  constexpr std::uint64_t never_empty = 2;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(not_recorded) | never_empty | hash);
}

std::vector<std::string> channels_of(const Game& game, Detail detail) {
  std::vector<std::string> channels;
  channels.reserve(game.fields.size());
  for (const Field& field : game.fields) {
    if (detail == Detail::whole_state || field.shown != Field::Shown::hidden) channels.push_back(field.name);
  }
  return channels;
}

std::optional<std::size_t> Frames::channel(std::string_view name) const {
  const auto found = std::ranges::find(channels, name);
  if (found == channels.end()) return std::nullopt;
  return static_cast<std::size_t>(found - channels.begin());
}

double Frames::figure(std::size_t n, std::string_view name) const {
  const auto place = channel(name);
  return place && n < rows() ? at(n, *place) : not_recorded;
}

void Frames::keep_rows(std::size_t count) {
  if (count >= rows()) return;
  figures.resize(count * channels.size());
  if (!fired.empty()) fired.resize(count);
  if (!records.empty()) records.resize(count);
  end.clear();
  left_arena = false;
}

std::string_view Trace::note(std::string_view key) const {
  const auto found = std::ranges::find(notes, key, &Notes::value_type::first);
  return found == notes.end() ? std::string_view() : found->second;
}

void start_at_row(Case& setup, const Frames& run, std::size_t row) {
  for (std::size_t channel = 0; channel < run.channels.size(); ++channel) {
    const Field* field = setup.game->field(run.channels[channel]);
    const double figure = run.at(row, channel);
    if (field != nullptr && field->settable && std::isfinite(figure)) setup.set(field->name, figure);
  }
}

}  // namespace hbx
