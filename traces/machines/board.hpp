// What an emulator must know of a game's hardware in order to load it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/fixed.hpp"

namespace hbx {

enum class Console : u8 { nes, snes, game_boy, mega_drive, arcade };

// A short cut changes two bytes of code, so that a routine returns early or a loop ends sooner.
struct ShortCut {
  u32 offset;
  u16 usual;
  u16 instead;
};

// What makes a game quicker on a bare CPU.
struct BareCpuHints {
  // On the NES, this is the address of the jump that is taken only while the game waits for the next frame.
  // It is needed only where that loop has several jumps or changes RAM: a simpler one is found by itself.
  u32 idle_jump = 0;
  // The offsets in the ROM of calls that have no bearing on the player under the rig: drawing, sound and so
  // on.
  std::span<const u32> needless_calls{};
  // These leave out other code that has no bearing on him.
  std::span<const ShortCut> short_cuts{};
};

struct Board {
  Console console;
  // These are bytes 4 to 7 of an NES game's iNES header: its ROM sizes, mapper and flags.
  std::array<u8, 4> ines{};
  // This changes the file, header included, before it is loaded.
  void (*prepare)(std::span<u8> header, std::span<u8> rom) = nullptr;
  // These libretro cores cannot play the game.
  std::vector<std::string_view> unfit_cores{};
  // MAME's own frames can end while the game's logic is running. The game writes a nonzero byte here when its
  // frame is done. It is 0 where the end of the picture will do.
  u32 frame_done_address = 0;
  // An arcade game has a set of ROMs, and its hash is that of the parts joined.
  const struct ArcadeSet* arcade = nullptr;
  // A game has these once a bare CPU gives all of its recordings again.
  std::optional<BareCpuHints> bare_cpu{};
  // These shorten a rig's way from power-on to its first case, and are then undone.
  std::span<const ShortCut> quick_start{};
};

}  // namespace hbx
