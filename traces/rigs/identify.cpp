#include "traces/rigs/identify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "traces/machines/arcade_set.hpp"
#include "traces/machines/cartridge.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/support/wording.hpp"

namespace hbx {
namespace {

const RigInfo* rig_for_sha1(const std::string& sha1) {
  for (const RigInfo& rig : all_rigs()) {
    if (std::ranges::count(rig.roms, sha1, &KnownRom::sha1) > 0) return &rig;
  }
  return nullptr;
}

std::string rig_names() {
  std::vector<std::string> names;
  for (const RigInfo& rig : all_rigs()) names.emplace_back(rig.game);
  return joined(names);
}

// An arcade set stays zipped, and its hash is that of its parts joined.
std::optional<Rom> read_arcade_set(const std::string& path, const RigInfo* forced) {
  const auto file = std::make_shared<MappedFile>(path);
  if (!is_zip(file->text())) return std::nullopt;
  const Zip zip(path, file->text());
  for (const RigInfo& rig : all_rigs()) {
    if (rig.board.arcade == nullptr) continue;
    const auto parts = joined_parts(zip, *rig.board.arcade);
    if (parts || &rig == forced) return Rom{path, parts ? sha1_of(*parts) : sha1_of(file->text()), file};
  }
  return std::nullopt;
}

}  // namespace

Rom identify_rom(const std::string& path, const std::string& forced_rig) {
  const RigInfo* forced = rig_of(forced_rig);
  if (forced == nullptr && !forced_rig.empty())
    throw Error(fmt::format("there is no rig for '{}'; hbx has {}", forced_rig, rig_names()));
  const std::optional<Rom> set = read_arcade_set(path, forced);
  Rom rom = set ? *set
                : read_cartridge(path, [](const std::string& sha1) { return rig_for_sha1(sha1) != nullptr; });
  const std::string body_sha1 = set ? rom.sha1 : sha1_of(rom.body());
  const RigInfo* own = rig_for_sha1(body_sha1);
  const RigInfo* rig = forced != nullptr ? forced : own;
  if (rig == nullptr) {
    throw Error(fmt::format(
        "{}: unknown ROM ({} bytes, SHA-1 {}{}).\n'hbx games ID' gives the hash expected for each of {}.\n"
        "For a hack or another revision, force its game's rig with --rig ID.",
        path, rom.file->text().size(), rom.sha1,
        body_sha1 == rom.sha1 ? "" : "; without its header " + body_sha1, rig_names()));
  }
  rom.game = rig->game;
  rom.board = &rig->board;
  rom.known = rig == own;
  return rom;
}

}  // namespace hbx
