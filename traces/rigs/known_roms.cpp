#include "traces/rigs/known_roms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/registry.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/support/text.hpp"

namespace hbx {
namespace {

constexpr std::size_t md5_digits = 32;
constexpr std::size_t sha1_digits = 40;

bool is_digest(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
         text.find_first_not_of('0') != std::string_view::npos;
}

// Returns null unless the digest is one of a revision's hashes.
const KnownRom* revision_named(const RigInfo& rig, std::string_view digest) {
  const auto found = std::ranges::find_if(rig.roms, [&](const KnownRom& rom) {
    return digest == rom.sha1 || digest == rom.md5 || digest == rom.ines_sha1;
  });
  return digest.empty() || found == rig.roms.end() ? nullptr : &*found;
}

std::string_view console_of(const RigInfo& rig) {
  switch (rig.board.console) {
    case Console::nes: return consoles::nes;
    case Console::snes: return consoles::snes;
    case Console::mega_drive: return consoles::mega_drive;
    case Console::game_boy: return consoles::game_boy;
    default: return "";
  }
}

// Keeps the letters and digits before any "(USA)", "[!]" or ".nes", and before Gym Retro's "-Genesis".
std::string bare_name(std::string_view name) {
  std::string bare = lower_case(name.substr(0, name.find_first_of("([")));
  for (const std::string_view ending :
       {".nes", ".sfc", ".smc", ".gb", "-genesis", "-nes", "-snes", "-gameboy"}) {
    if (bare.ends_with(ending)) bare.erase(bare.size() - ending.size());
  }
  std::erase_if(bare,
                [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
  return bare;
}

}  // namespace

const Game* game_of(const Movie& movie) {
  if (!movie.game.empty()) return &game_named(movie.game);
  for (const RigInfo& rig : all_rigs()) {
    if (revision_named(rig, movie.rom_digest) != nullptr) return &game_named(rig.game);
  }
  const std::string name = bare_name(movie.rom_name);
  if (name.empty() || movie.console.empty()) return nullptr;
  for (const RigInfo& rig : all_rigs()) {
    const Game& game = game_named(rig.game);
    const bool named = name == bare_name(game.title) || name == bare_name(rig.other_title);
    if (named && console_of(rig) == movie.console) return &game;
  }
  return nullptr;
}

Movie read_known_movie(const std::string& path, const std::string& root) {
  Movie movie = read_movie(path, root);
  if (const Game* game = game_of(movie)) movie.game = game->id;
  return movie;
}

MovieLabel label_of(const Movie& movie) {
  MovieLabel label{
      .console = movie.console, .emulator = movie.emulator, .rom_name = printable(movie.rom_name)};
  const Game* game = game_of(movie);
  const RigInfo* rig = game == nullptr ? nullptr : rig_of(game->id);
  if (game != nullptr && label.rom_name.empty()) label.rom_name = game->title;
  if (rig != nullptr) {
    const KnownRom* named = revision_named(*rig, movie.rom_digest);
    const KnownRom& rom = named != nullptr ? *named : rig->roms.front();
    if (label.console.empty()) label.console = console_of(*rig);
    label.rom_md5 = rom.md5;
    label.rom_sha1 = label.console == consoles::nes ? rom.ines_sha1 : rom.sha1;
    if (named != nullptr) return label;
  }
  if (is_digest(movie.rom_digest, md5_digits)) label.rom_md5 = movie.rom_digest;
  // On other consoles, an unknown hash of a known game is most likely that of a file with a copier header.
  if (is_digest(movie.rom_digest, sha1_digits) && (rig == nullptr || label.console == consoles::nes))
    label.rom_sha1 = movie.rom_digest;
  return label;
}

void require_same_rom(const Movie& movie, const Rom& rom) {
  const RigInfo& rig = *rig_of(rom.game);
  const auto refuse = [&](const std::string& other) {
    throw Error(
        fmt::format("{} is a movie of {}, and would not sync on {} ({}): give the ROM that it was made with",
                    movie.name, other, rom.path, rom.game));
  };
  if (!movie.console.empty() && movie.console != console_of(rig)) refuse("a game for the " + movie.console);
  if (const Game* game = game_of(movie); game != nullptr && game->id != rom.game) refuse(game->id);
  const std::string& digest = movie.rom_digest;
  if (!rom.known || digest == rom.sha1) return;
  const KnownRom* given = revision_named(rig, sha1_of(rom.body()));
  const KnownRom* named = revision_named(rig, digest);
  if (named == given || digest == md5_of(rom.body())) return;
  // A SHA-1 may cover a header, and one ROM is kept with many. So a strange one proves nothing by itself.
  const bool strange_name = !movie.rom_name.empty() && game_of(movie) == nullptr;
  if (named != nullptr || is_digest(digest, md5_digits) || (is_digest(digest, sha1_digits) && strange_name))
    refuse(fmt::format("another ROM, {} with the hash {}", in_quotes(movie.rom_name), digest));
}

}  // namespace hbx
