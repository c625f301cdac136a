#include "traces/rigs/identify.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "traces/machines/arcade_set.hpp"
#include "traces/rigs/registry.hpp"

namespace hbx {
namespace {

// The SHA-1 of the rig's arcade set, if the file is a zip that holds all of its parts.
std::optional<std::string> set_sha1_of(std::span<const u8> file, const RigInfo& rig,
                                       const std::string& path) {
  if (rig.board.arcade == nullptr || !is_zip(file)) return std::nullopt;
  const auto parts = joined_parts(file, *rig.board.arcade, path);
  return parts ? std::optional(sha1_of(*parts)) : std::nullopt;
}

}  // namespace

Rom identify_rom(const std::string& path, const std::string& forced_rig) {
  const MappedFile file(path);
  Rom rom{path, sha1_of(file.bytes), header_size_of(file.bytes)};
  const RigInfo* fitting = rig_of(forced_rig);
  const std::string body = sha1_of(file.bytes.subspan(rom.header_size));
  std::string known;
  for (const RigInfo& rig : all_rigs()) {
    const auto set = set_sha1_of(file.bytes, rig, path);
    if (forced_rig.empty() && std::ranges::count(rig.sha1s, set.value_or(body)) > 0) fitting = &rig;
    if (set && fitting == &rig) rom.sha1 = *set;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", rig.game);
  }
  if (fitting == nullptr && !forced_rig.empty())
    throw Error(fmt::format("there is no rig for '{}'; hbx has {}", forced_rig, known));
  if (is_zip(file.bytes) && (fitting == nullptr || fitting->board.arcade == nullptr)) {
    throw Error(
        path + " is a zip file, but no whole arcade set that hbx knows. A cartridge's ROM must be unpacked.");
  }
  if (fitting != nullptr) {
    rom.game = fitting->game;
    rom.board = &fitting->board;
    return rom;
  }
  throw Error(fmt::format(
      "{}: unknown ROM ({} bytes, SHA-1 {}{}).\n'hbx games ID' gives the hash expected for each of {}.\n"
      "For a hack or another revision, force its game's rig with --rig ID.",
      path, file.bytes.size(), rom.sha1, rom.header_size == 0 ? "" : "; without its header " + body, known));
}

}  // namespace hbx
