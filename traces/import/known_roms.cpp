#include "traces/import/known_roms.hpp"

#include <algorithm>
#include <array>

#include "model/registry.hpp"
#include "traces/format/text.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

// What movies know a ROM by, beyond the rig's SHA-1 and the game's title.
struct KnownRom {
  std::string_view game;
  std::string_view md5;  // without a header
  std::string_view other_name{};
};

constexpr std::array<KnownRom, 13> known_roms{{
    {"castlevania", "728e05f245ab8b7fe61083f6919dc485"},
    {"metroid", "b2d2d9ed68b3e5e0d29053ea525bd37c"},
    {"metroid2", "9639948ad274fa15281f549e5f9c4d87", "Metroid 2"},
    {"mm1", "4de82cfceadbf1a5e693b669b1221107", "Rockman"},
    {"mm2", "0527a0ee512f69e08b8db6dc97964632", "Rockman 2 - Dr. Wily no Nazo"},
    {"mm3", "4a53b6f58067d62c9a43404fe835dd5c"},
    {"mm5", "4482fbbbc77e03266b979f5028d4b51d"},
    {"mm6", "00f8cbeba7db567d1083053b30a93ada"},
    {"smb1", "8e3630186e35d477231bf8fd50e54cdd"},
    {"smw", "cdd3c8c37322978ca8669b34bc89c804"},
    {"sonic1", "09dadb5071eb35050067a32462e39c5f"},
    {"sonic2", "9feeb724052c39982d432a7851c98d3e"},
    {"sonic3k", "c5b1c655c19f462ade0ac4e17a844d10", "Sonic & Knuckles + Sonic The Hedgehog 3"},
}};

KnownRom known_rom(const Game& game) {
  const auto* found = std::ranges::find(known_roms, game.id, &KnownRom::game);
  return found == known_roms.end() ? KnownRom{} : *found;
}

std::string_view console_of(const Game& game) {
  const RigInfo* rig = rig_of(game.id);
  if (rig == nullptr) return "";
  switch (rig->console) {
    case Console::nes: return consoles::nes;
    case Console::snes: return consoles::snes;
    case Console::mega_drive: return consoles::mega_drive;
    case Console::game_boy: return consoles::game_boy;
    default: return "";
  }
}

// The letters and digits before any "(USA)" or "[!]".
std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name.substr(0, name.find_first_of("([")));
  std::erase_if(bare,
                [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
  return bare;
}

}  // namespace

const Game* game_of(const Movie& movie) {
  if (!movie.game.empty()) return &game_named(movie.game);
  for (const RigInfo& rig : all_rigs()) {
    const Game& game = game_named(rig.game);
    if (std::ranges::count(rig.sha1s, movie.rom_digest) > 0) return &game;
    if (!movie.rom_digest.empty() && known_rom(game).md5 == movie.rom_digest) return &game;
  }
  const std::string name = bare_name(movie.rom_name);
  if (name.empty() || movie.console.empty()) return nullptr;
  for (const Game& game : all_games()) {
    const bool named = name == bare_name(game.title) || name == bare_name(known_rom(game).other_name);
    if (named && console_of(game) == movie.console) return &game;
  }
  return nullptr;
}

MovieLabel label_of(const Movie& movie) {
  MovieLabel label{movie.console, printable(movie.rom_name), "", ""};
  if (const Game* game = game_of(movie)) {
    if (label.console.empty()) label.console = console_of(*game);
    if (label.rom_name.empty()) label.rom_name = game->title;
    label.rom_md5 = known_rom(*game).md5;
  }
  if (movie.rom_digest.find_first_not_of("0123456789abcdef") != std::string::npos) return label;
  if (movie.rom_digest.size() == 32) label.rom_md5 = movie.rom_digest;
  if (movie.rom_digest.size() == 40) label.rom_sha1 = movie.rom_digest;
  return label;
}

}  // namespace hbx
