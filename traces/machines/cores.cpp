#include "traces/machines/cores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "traces/support/text.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

// The fastest first.
const std::vector<CoreTraits>& known_cores() {
  static const std::vector<CoreTraits> cores{
      {"quicknes", Console::nes, 2500, true, "", {{"quicknes_up_down_allowed", "enabled"}}},
      {"nestopia", Console::nes, 25000, false, "libretro-nestopia"},
      {"snes9x2010", Console::snes, 6000, true, ""},
      {"bsnes_mercury_performance", Console::snes, 100000, false, "libretro-bsnes-mercury-performance"},
      {"genesis_plus_gx", Console::mega_drive, 8000, true, ""},
      {"gambatte",
       Console::game_boy,
       5000,
       true,
       "libretro-gambatte",
       {{"gambatte_up_down_allowed", "enabled"}}},
  };
  return cores;
}

std::vector<std::string> core_folders() {
  std::vector<std::string> folders;
  if (const char* list = std::getenv("HBX_CORES")) {
    for (const std::string_view folder : words_of(list, ":")) folders.emplace_back(folder);
  }
  if (const char* home = std::getenv("HOME")) {
    folders.push_back(fmt::format("{}/.config/retroarch/cores", home));
    folders.push_back(fmt::format("{}/.var/app/org.libretro.RetroArch/config/retroarch/cores", home));
  }
  folders.insert(folders.end(), {"/usr/local/lib/libretro", "/usr/lib/" HBX_MULTIARCH "/libretro",
                                 "/usr/lib64/libretro", "/usr/lib/libretro"});
  return folders;
}

std::string installed(std::string_view name) {
  std::error_code unreadable;
  for (const std::string& folder : core_folders()) {
    std::string path = fmt::format("{}/{}_libretro.so", folder, name);
    if (fs::exists(path, unreadable)) return path;
  }
  return {};
}

std::string folder_list() {
  std::string list;
  for (const std::string& folder : core_folders()) list += (list.empty() ? "" : ", ") + folder;
  return list;
}

Core chosen_core(const Rom& rom, const std::string& choice) {
  const std::string path = fs::is_regular_file(choice) ? fs::absolute(choice).string() : installed(choice);
  if (path.empty())
    throw Error(fmt::format("the core '{}' is not a file, and not in {}", choice, folder_list()));
  for (const CoreTraits& traits : known_cores()) {
    if (fs::path(path).filename() != fmt::format("{}_libretro.so", traits.name)) continue;
    if (traits.console != rom.board->console || std::ranges::count(rom.board->unfit_cores, traits.name) > 0) {
      throw Error(fmt::format("the core {} cannot play {}", traits.name, rom.game));
    }
    return {path, traits};
  }
  // Of a core that hbx does not know, assume the worst.
  return {path, {"", rom.board->console, 25000, false, ""}};
}

}  // namespace

Core find_core(const Rom& rom, const std::string& choice) {
  if (!choice.empty()) return chosen_core(rom, choice);
  std::string advice;
  for (const CoreTraits& traits : known_cores()) {
    if (traits.console != rom.board->console || std::ranges::count(rom.board->unfit_cores, traits.name) > 0)
      continue;
    if (std::string path = installed(traits.name); !path.empty()) return {std::move(path), traits};
    advice += fmt::format("\n  {}_libretro.so: {}", traits.name,
                          traits.package.empty() ? "from RetroArch's core downloader, or built from source"
                                                 : fmt::format("apt install {}", traits.package));
  }
  if (advice.empty()) throw Error(fmt::format("no libretro core plays {}: use mame:FILE", rom.game));
  throw Error(
      fmt::format("the ROM is {}, but no core for it is in {}.\nInstall one of these, and name its folder "
                  "in HBX_CORES if need be, or use mame:FILE:{}",
                  rom.game, folder_list(), advice));
}

}  // namespace hbx
