#include "traces/machines/game_boy_memory.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "model/error.hpp"
#include "traces/support/own_memory.hpp"

namespace hbx {
namespace {

// In a save state a block is its label, a zero, three bytes of length and the contents.
struct Block {
  std::string_view label;
  std::size_t skipped;  // This many bytes of the contents come before `address`.
  u32 address;
  std::size_t size;
};
constexpr Block video_ram{"vram", 0, 0x8000, 0x2000};
constexpr Block high_ram{"hram", 0x180, 0xFF80, 0x7F};

constexpr std::string_view mark = "hbx marks this place";

Error unusable(const Block& block) {
  return Error("the core's " + std::string(block.label) + " was not found: Game Boy rigs need Gambatte");
}

std::span<u8> contents_in(std::span<u8> state, const Block& block) {
  const std::string heading = std::string(block.label) + '\0';
  const auto found = std::ranges::search(state, heading);
  const auto at = static_cast<std::size_t>(found.end() - state.begin()) + 3 + block.skipped;
  if (at + block.size > state.size()) throw unusable(block);
  return state.subspan(at, block.size);
}

[[gnu::no_sanitize_address]] bool is_marked(const u8* place) {
  const char* wanted = mark.data();
  for (std::size_t n = 0; n < mark.size(); ++n) {
    if (static_cast<u8>(place[n]) != static_cast<u8>(wanted[n])) return false;
  }
  return true;
}

[[gnu::no_sanitize_address]] void flip(u8* place) { *place ^= 0xFF; }

std::vector<u8*> marked_places() {
  std::vector<u8*> places;
  for (const std::span<u8> range : writable_memory()) {
    for (std::size_t at = 0; at + mark.size() <= range.size(); ++at) {
      if (is_marked(range.data() + at)) places.push_back(range.data() + at);
    }
  }
  return places;
}

// The live copy is the one whose change shows in the next save state.
bool is_live(u8* place, const SaveStates& states, const Block& block) {
  if (!is_marked(place)) return false;
  flip(place);
  return !is_marked(contents_in(states.save(), block).data());
}

HiddenMemory find(const SaveStates& states, const Block& block) {
  const std::span<u8> saved = contents_in(states.save(), block);
  std::array<u8, mark.size()> original{};
  std::ranges::copy(saved.first(mark.size()), original.begin());
  std::ranges::copy(mark, saved.begin());
  states.restore();
  for (u8* place : marked_places()) {
    if (!is_live(place, states, block)) continue;
    std::ranges::copy(original, place);
    return {block.address, {place, block.size}};
  }
  throw unusable(block);
}

}  // namespace

std::vector<HiddenMemory> hidden_game_boy_memory(const SaveStates& states) {
  return {find(states, video_ram), find(states, high_ram)};
}

}  // namespace hbx
