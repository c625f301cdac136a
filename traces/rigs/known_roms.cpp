#include "traces/rigs/known_roms.hpp"

#include <algorithm>

#include "model/registry.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

std::string_view console_of(const Game& game) {
  const RigInfo* rig = rig_of(game.id);
  if (rig == nullptr) return "";
  switch (rig->board.console) {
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
    if (!movie.rom_digest.empty() && rig.md5 == movie.rom_digest) return &game;
  }
  const std::string name = bare_name(movie.rom_name);
  if (name.empty() || movie.console.empty()) return nullptr;
  for (const RigInfo& rig : all_rigs()) {
    const Game& game = game_named(rig.game);
    const bool named = name == bare_name(game.title) || name == bare_name(rig.other_title);
    if (named && console_of(game) == movie.console) return &game;
  }
  return nullptr;
}

Movie read_known_movie(const std::string& path) {
  Movie movie = read_movie(path);
  if (const Game* game = game_of(movie)) movie.game = game->id;
  return movie;
}

MovieLabel label_of(const Movie& movie) {
  MovieLabel label{movie.console, printable(movie.rom_name), "", ""};
  if (const Game* game = game_of(movie)) {
    if (label.console.empty()) label.console = console_of(*game);
    if (label.rom_name.empty()) label.rom_name = game->title;
    if (const RigInfo* rig = rig_of(game->id)) label.rom_md5 = rig->md5;
  }
  if (movie.rom_digest.find_first_not_of("0123456789abcdef") != std::string::npos) return label;
  if (movie.rom_digest.size() == 32) label.rom_md5 = movie.rom_digest;
  if (movie.rom_digest.size() == 40) label.rom_sha1 = movie.rom_digest;
  return label;
}

}  // namespace hbx
