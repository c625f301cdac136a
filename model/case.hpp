// A case: a game, a stage, a start and an input script.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/game.hpp"

namespace hbx {

struct Setting {
  const Field* field;
  double figure;

  bool operator==(const Setting&) const = default;
};

struct Case {
  const Game* game = nullptr;
  int player = 0;  // an index into game->players
  Stage stage{};
  std::vector<Setting> start{};  // laid over the game's state at rest
  std::vector<Pad> inputs{};     // inputs[n] acts in frame n + 1

  // Throws Error if the game has no such field, or it cannot be set.
  void set(std::string_view field, double figure);
  std::optional<double> get(std::string_view field) const;

  // The same case for a sibling game. Settings that the sibling has no field for are dropped.
  // Throws Error if the two do not share a geometry, or the sibling lacks a tile that the stage has.
  Case for_game(const Game& sibling) const;

  // A start cut from a faulty model's run may not be.
  bool starts_in_range() const;

  // Whether the real game can be given this stage: its size, origin, kinds of tile and objects.
  bool fits_arena() const;

  bool operator==(const Case&) const = default;
};

}  // namespace hbx
