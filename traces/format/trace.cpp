#include "traces/format/trace.hpp"

#include <algorithm>

namespace hbx {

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

bool Trace::recorded() const {
  const std::string_view source = note("source");
  return !source.empty() && source != "model" && !source.starts_with("model ") &&
         !source.starts_with("exec ");
}

}  // namespace hbx
