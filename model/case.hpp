// A case: a game, a stage, a start and an input script.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/game.hpp"

namespace hbx {

// A setting gives one field of the state a figure.
struct Setting {
  const Field* field;
  double figure;

  bool operator==(const Setting&) const = default;
};

// An event is an input, as the buttons are. It acts once its frame's own step is done.
struct Event {
  std::size_t frame;  // counted from 1
  const EventKind* kind;
  std::vector<Setting> settings{};
  std::size_t patch = 0;  // which of the stage's patches it applies, counted from 1; 0 for none

  bool operator==(const Event&) const = default;
};

struct Case {
  const Game* game = nullptr;
  int player = 0;  // an index into game->players
  Stage stage{};
  std::vector<Setting> start{};  // laid over the game's state at rest
  std::vector<Pad> inputs{};     // inputs[n] acts in frame n + 1
  // These are in order of frame. They hold only for this stage and this script: an edit makes the later ones
  // fiction, so it must cut them off.
  std::vector<Event> events{};

  std::span<const Event> events_on(std::size_t frame) const;
  // Keeps the first frames of the script, with their events.
  void keep_frames(std::size_t count);
  // Takes for its script the frames of another case that follow frame `after`, with their events.
  void take_script(const Case& other, std::size_t after, std::size_t count);

  // Throws Error if the game has no such field, or it cannot be set.
  void set(std::string_view field, double figure);
  std::optional<double> get(std::string_view field) const;

  // Gives the same case for a sibling game. Settings that the sibling has no field for are dropped.
  // Throws Error if the two do not share a geometry, or the sibling lacks a tile that the stage has.
  Case for_game(const Game& sibling) const;

  // Says whether every setting is within its field's range. A start cut from a faulty model's run may not be.
  bool starts_in_range() const;

  // Says whether a rig can place this on the real game: its size, origin, kinds of tile and objects, with no
  // events. A model plays much that does not fit.
  bool fits_arena() const;

  bool operator==(const Case&) const = default;
};

}  // namespace hbx
