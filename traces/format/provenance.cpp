#include "traces/format/provenance.hpp"

#include <algorithm>
#include <array>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::array<std::string_view, 4> provenance_words{"unknown", "model", "engine", "recording"};

}  // namespace

Notes source_notes(std::string_view name, Provenance provenance, std::string_view rom_sha1) {
  Notes lines{{"source", std::string(name)}};
  // The format reserves `model ID` as the record of a model.
  if (provenance != Provenance::model)
    lines.emplace_back("provenance", provenance_words.at(static_cast<std::size_t>(provenance)));
  if (!rom_sha1.empty()) lines.emplace_back("rom-sha1", rom_sha1);
  return lines;
}

bool is_source_note(std::string_view key) {
  return key == "source" || key == "provenance" || key == "rom-sha1";
}

Provenance provenance_of(const Trace& trace) {
  const Provenance implied = implied_provenance(trace.note("source"));
  if (trace.note("provenance").empty()) return implied;
  const auto* word = std::ranges::find(provenance_words, lower_case(trace.note("provenance")));
  if (word == provenance_words.end()) return Provenance::unknown;
  const auto recorded = static_cast<Provenance>(word - provenance_words.begin());
  // hbx 0.1 keeps the line when it replays a trace on a model, which must not make that evidence.
  return recorded == Provenance::recording ? implied : recorded;
}

Provenance implied_provenance(std::string_view source) {
  const std::string first_word = lower_case(source.substr(0, source.find(' ')));
  if (first_word.empty()) return Provenance::unknown;
  if (first_word == "model") return Provenance::model;
  return first_word == "exec" ? Provenance::engine : Provenance::recording;
}

}  // namespace hbx
