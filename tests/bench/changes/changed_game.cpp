#include "tests/bench/changes/changed_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "fuzz/generate/generator.hpp"
#include "model/registry.hpp"
#include "traces/diff/comparison.hpp"
#include "traces/machines/bare_cpu.hpp"
#include "traces/rigs/registry.hpp"
#include "traces/support/text.hpp"

namespace hbx::bench {

std::string Change::name() const {
  return fmt::format("{:X}{}", offset, kind == Kind::zero ? "=0" : kind == Kind::one_more ? "+1" : "-1");
}

std::vector<Change> read_changes(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw Error("cannot read " + path);
  std::vector<Change> changes;
  for (std::string line; std::getline(file, line);) {
    line = line.substr(0, line.find('#'));
    for (const std::string_view word : words_of(line, " \t\r")) {
      const std::size_t first = std::stoul(std::string(word), nullptr, 16);
      const std::size_t last = std::stoul(std::string(word.substr(word.find('-') + 1)), nullptr, 16);
      for (std::size_t offset = first; offset <= last; ++offset) {
        for (const Change::Kind kind : Change::kinds) {
          if ((kind == Change::Kind::zero) == word.ends_with("=0")) changes.push_back({offset, kind});
        }
      }
    }
  }
  return changes;
}

ChangedGame::ChangedGame(const Rom& rom) : rom_(rom), game_(game_named(rom.game)) {
  const Emulator cpu = bare_cpu_emulator(rom, {});
  machine_ = cpu.start();
  rig_ = rig_of(rom.game)->make(*machine_, game_);
  Random random(0);
  rig_->play(Generator(game_, {}).invent(random, 1));  // This boots the game, which needs whole frames.
  for (const RomPatch& patch : cpu.player_only) machine_->patch_rom(patch.offset, patch.bytes);
}

void ChangedGame::patch(std::span<const Change> changes, bool changed) {
  for (const auto& [offset, kind] : changes) {
    auto byte = static_cast<u8>(rom_.body().at(offset));
    if (changed)
      byte =
          kind == Change::Kind::zero ? 0 : static_cast<u8>(byte + (kind == Change::Kind::one_more ? 1 : -1));
    machine_->patch_rom(offset, {&byte, 1});
  }
}

ChangedGame::Outcome ChangedGame::play(std::span<const Change> changes, const Case& setup,
                                       const Frames& expected) {
  if (!std::ranges::equal(changes, applied_)) {
    patch(applied_, false);
    patch(changes, true);
    applied_.assign(changes.begin(), changes.end());
  }
  try {
    return compare(expected, rig_->play(setup), {}).first ? Outcome::different : Outcome::same;
  } catch (const Error&) {
    return Outcome::broken;
  }
}

}  // namespace hbx::bench
