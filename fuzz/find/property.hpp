// What `hbx fuzz --find` looks for, and whether a run shows it. docs/clips.md has the definitions.
#pragma once

#include <optional>
#include <string>

#include "fuzz/find/sweep.hpp"
#include "model/playback.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

enum class Property : u8 { clip, stuck };

Property property_named(std::string_view name);  // throws Error
std::string name_of(Property property);
// From the note `property`; nothing for a trace that has none. Throws Error.
std::optional<Property> property_of(const Trace& trace);

// How long the centre must have been in solid for him to be stuck.
constexpr int stuck_frames = 60;

struct Sighting {
  std::string kind;  // such as wall-clip or stuck-in-floor
  RuleSet rules;     // that fired on his way in
  std::size_t frame;
};

// A model that is watched as it plays. A copy is a snapshot.
class Watched {
 public:
  explicit Watched(const Case& from);

  RuleSet step(Pad pad);
  // Whether the game has ended the run, or he has left the arena.
  bool over() const { return over_; }
  // If the last frame completes the property.
  std::optional<Sighting> sighting(Property property) const;

  const Playback& player() const { return player_; }
  const Sweep& sweep() const { return sweep_; }
  std::size_t frame() const { return frame_; }

 private:
  bool held() const;

  Playback player_;
  Sweep sweep_;
  std::size_t frame_ = 0;
  bool over_;
};

// The first time that the game's model shows the property in this case.
std::optional<Sighting> sight(Property property, const Case& setup);

// Whether the source's own positions show it. Poses and changes of tiles are taken from the game's model.
// Throws Error or Trouble.
bool shows(Property property, const Case& setup, Source& source);

}  // namespace hbx
