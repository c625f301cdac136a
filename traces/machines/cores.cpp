#include "traces/machines/cores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "traces/support/text.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

namespace fs = std::filesystem;

using Opposing = CoreTraits::Opposing;

// Each console's cores are in order of choice, which is that of speed among those that pass Left+Right.
constexpr std::array<CoreTraits, 9> known_cores{{
    {.name = "quicknes", .console = Console::nes, .frame_cost = 2500},
    {.name = "fceumm", .console = Console::nes, .frame_cost = 15000},
    {.name = "nestopia",
     .console = Console::nes,
     .frame_cost = 25000,
     .opposing = Opposing::dropped,
     .package = "libretro-nestopia"},
    {.name = "mesen", .console = Console::nes, .frame_cost = 100000, .opposing = Opposing::passed_if_option},
    {.name = "snes9x2010", .console = Console::snes, .frame_cost = 6000},
    {.name = "snes9x",
     .console = Console::snes,
     .frame_cost = 12000,
     .package = "libretro-snes9x, from non-free"},
    {.name = "bsnes_mercury_performance",
     .console = Console::snes,
     .frame_cost = 100000,
     .opposing = Opposing::dropped,
     .package = "libretro-bsnes-mercury-performance"},
    {.name = "genesis_plus_gx",
     .console = Console::mega_drive,
     .frame_cost = 8000,
     .package = "libretro-genesisplusgx, from non-free"},
    {.name = "gambatte", .console = Console::game_boy, .frame_cost = 5000, .package = "libretro-gambatte"},
}};

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<std::string> core_folders() {
  // These are RetroArch's own folders when it is installed natively, as a Flatpak, as a Snap and by Steam.
  constexpr std::array below_home{
      ".config/retroarch/cores", ".var/app/org.libretro.RetroArch/config/retroarch/cores",
      "snap/retroarch/current/.config/retroarch/cores", ".local/share/Steam/steamapps/common/RetroArch/cores",
      ".steam/steam/steamapps/common/RetroArch/cores"};
  const std::string list = variable("HBX_CORES");
  std::vector<std::string> folders;
  for (const std::string_view folder : words_of(list, ":")) folders.emplace_back(folder);
  if (const std::string config = variable("XDG_CONFIG_HOME"); !config.empty())
    folders.push_back(config + "/retroarch/cores");
  if (const std::string home = variable("HOME"); !home.empty()) {
    for (const char* folder : below_home) folders.push_back(fmt::format("{}/{}", home, folder));
  }
  folders.insert(folders.end(), {"/usr/local/lib/libretro", "/usr/lib/" HBX_MULTIARCH "/libretro",
                                 "/usr/lib64/libretro", "/usr/lib/libretro"});
  return folders;
}

bool suits(const CoreTraits& traits, const Rom& rom) {
  return traits.console == rom.board->console && std::ranges::count(rom.board->unfit_cores, traits.name) == 0;
}

std::string installed(std::string_view name) {
  std::error_code unreadable;
  for (const std::string& folder : core_folders()) {
    std::string path = fmt::format("{}/{}_libretro.so", folder, name);
    if (fs::exists(path, unreadable)) return path;
  }
  return {};
}

LibretroCore chosen_core(const Rom& rom, const std::string& choice) {
  const std::string path = fs::is_regular_file(choice) ? fs::absolute(choice).string() : installed(choice);
  if (path.empty())
    throw Error(fmt::format("the core '{}' is not a file, and not in {}", choice, joined(core_folders())));
  for (const CoreTraits& traits : known_cores) {
    if (fs::path(path).filename() != fmt::format("{}_libretro.so", traits.name)) continue;
    if (!suits(traits, rom)) throw Error(fmt::format("the core {} cannot play {}", traits.name, rom.game));
    return {path, traits};
  }
  return {path, {.console = rom.board->console, .frame_cost = 25000, .opposing = Opposing::passed_if_option}};
}

}  // namespace

LibretroCore find_core(const Rom& rom, const std::string& choice) {
  if (!choice.empty()) return chosen_core(rom, choice);
  std::string advice;
  for (const CoreTraits& traits : known_cores) {
    if (!suits(traits, rom)) continue;
    if (std::string path = installed(traits.name); !path.empty()) return {std::move(path), traits};
    advice += fmt::format("\n  {}_libretro.so: {}", traits.name,
                          traits.package.empty()
                              ? "build it from source, or copy it from another system's RetroArch"
                              : fmt::format("apt install {}", traits.package));
  }
  if (advice.empty()) throw Error(fmt::format("no libretro core plays {}: use mame:FILE", rom.game));
  throw Error(
      fmt::format("the ROM is {}, but no core for it is in {}.\nInstall one of these, and name its folder "
                  "in HBX_CORES if need be, or use mame:FILE:{}",
                  rom.game, joined(core_folders()), advice));
}

std::string doubt_about_core(const Rom& rom) {
  std::vector<std::string> names;
  for (const CoreTraits& traits : known_cores) {
    if (suits(traits, rom)) names.emplace_back(traits.name);
  }
  return fmt::format(
      "The core is the likely cause: a rig needs one that shares its RAM and its ROM, and ends each frame "
      "while the "
      "game is idle. PicoDrive and BlastEm are known not to serve. For {}, use {}",
      rom.game, names.empty() ? "mame:FILE" : joined(names, " or "));
}

bool is_opposing_option(std::string_view key) {
  return key.ends_with("_up_down_allowed") || key.ends_with("_allow_invalid_input");
}

}  // namespace hbx
