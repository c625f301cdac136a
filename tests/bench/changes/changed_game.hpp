// A real game on the bare CPU, with any set of one-byte changes to its ROM.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "traces/machines/rom.hpp"
#include "traces/rigs/rig.hpp"

namespace hbx::bench {

struct Change {
  enum class Kind : u8 { one_more, one_less, zero };
  static constexpr std::array kinds{Kind::one_more, Kind::one_less, Kind::zero};

  std::size_t offset;  // in the ROM, without any header
  Kind kind;

  std::string name() const;  // such as 3551+1, 3551-1 or 3134=0
  bool operator==(const Change&) const = default;
};

// Reads offsets and ranges, such as "3424-342A 3551", whose bytes each get one more and one less, and words
// such as "3134=0". A # begins a comment.
std::vector<Change> read_changes(const std::string& path);

class ChangedGame {
 public:
  explicit ChangedGame(const Rom& rom);

  const Game& game() const { return game_; }

  enum class Outcome : u8 { same, different, broken };
  // No two of the changes may be to one byte. The game is broken if it crashes or fails a check of the rig.
  Outcome play(std::span<const Change> changes, const Case& setup, const Frames& expected);

 private:
  void patch(std::span<const Change> changes, bool changed);

  Rom rom_;
  const Game& game_;
  std::unique_ptr<Machine> machine_;
  std::unique_ptr<Rig> rig_;
  std::vector<Change> applied_;
};

}  // namespace hbx::bench
