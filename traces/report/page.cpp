#include "traces/report/page.hpp"

#include <fmt/format.h>

#include "traces/report/json_report.hpp"
#include "traces/report/style.hpp"

namespace hbx {
namespace {

constexpr std::string_view page_text =
#include "page.html.inc"
    ;
constexpr std::string_view data_mark = "{{data}}";
constexpr std::array<std::string_view, 3> tone_names{"bad", "neutral", "good"};

// Escapes each < in JSON, where it can only be within a string. No text can then end the HTML element that
// holds the JSON.
std::string inert(std::string_view json) {
  std::string text;
  for (const char letter : json) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

bool Page::Room::take(const std::string& drawing) {
  if (drawing.empty() || spent()) return false;
  ++drawings;
  bytes += drawing.size();
  return true;
}

void Page::add(Entry entry) {
  Group& group = groups_.at(static_cast<std::size_t>(entry.tone));
  if (group.entries.size() == most_entries) {
    ++group.unlisted;
    group.full = true;
    return;
  }
  if (!group.room.take(entry.drawing)) std::string().swap(entry.drawing);
  group.full = group.room.spent();
  group.entries.push_back(std::move(entry));
}

std::string Page::html(const std::string& title, const std::vector<std::vector<std::string>>& facts) const {
  std::vector<std::string> pairs;
  pairs.reserve(facts.size());
  for (const auto& fact : facts)
    pairs.push_back(fmt::format("[{},{}]", json_string(fact.at(0)), json_string(fact.at(1))));
  std::vector<std::string> entries;
  std::size_t unlisted = 0;
  Room room;
  for (const Group& group : groups_) {
    unlisted += group.unlisted;
    for (const Entry& entry : group.entries) {
      entries.push_back(fmt::format(R"({{"tone":"{}","label":{},"name":{},"summary":{},"drawing":{}}})",
                                    tone_names.at(static_cast<std::size_t>(entry.tone)),
                                    json_string(entry.label), json_string(entry.name),
                                    json_string(entry.summary),
                                    room.take(entry.drawing) ? entry.drawing : "null"));
    }
  }
  const std::string data = fmt::format(R"({{"title":{},"facts":[{}],"unlisted":{},"entries":[{}]}})",
                                       json_string(title), joined(pairs), unlisted, joined(entries, ",\n"));
  return std::string(page_text).replace(page_text.find(data_mark), data_mark.size(), inert(data));
}

}  // namespace hbx
