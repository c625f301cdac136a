// What `hbx fuzz --find` looks for, and whether a run shows it. docs/clips.md has the definitions.
#pragma once

#include <optional>
#include <string>

#include "fuzz/find/goal.hpp"
#include "fuzz/find/restrictions.hpp"
#include "fuzz/find/sweep.hpp"
#include "model/playback.hpp"
#include "traces/sources/source.hpp"

namespace hbx {

struct Property {
  enum Kind : u8 { clip, stuck, route };

  Kind kind;
  // If this is given, only a short way round a wall undoes a clip. See sealed_apart().
  std::optional<int> short_way{};
  // If there is one, it must hold on the frame that shows the property. A route needs nothing more.
  std::optional<Goal> goal{};

  // These record the property in a trace.
  Notes notes() const;
};

Property::Kind property_named(std::string_view name);  // throws Error
std::string name_of(Property::Kind kind);
// Reads the notes of a finding. It gives nothing for a trace that has no note `property`. Throws Error.
std::optional<Property> property_of(const Trace& trace);

// He is stuck only once his centre has been in solid for this long.
constexpr int stuck_frames = 60;

// A violation is a frame on which a run shows the property.
struct Violation {
  std::string kind;  // such as wall-clip or stuck-in-floor
  RuleSet rules;     // that fired on his way in
  std::size_t frame;
  Pixel place;  // of his centre
};

// A model that is watched as it plays. A copy is a snapshot.
class WatchedRun {
 public:
  // The property must outlive this and its copies.
  WatchedRun(const Case& from, const Property& property);

  RuleSet step(Pad pad);
  // Whether the game has ended the run, or he has left the arena.
  bool over() const { return over_; }
  // There is one if the last frame completes the property.
  std::optional<Violation> violation() const;

  const Playback& player() const { return player_; }
  const Sweep& sweep() const { return sweep_; }
  std::size_t frame() const { return frame_; }

 private:
  bool held() const;

  const Property* property_;
  Playback player_;
  Sweep sweep_;
  std::size_t frame_ = 0;
  bool over_;
};

// Gives the first time that the game's model shows the property in this case, unless it meets a hazard
// before.
std::optional<Violation> first_violation(const Property& property, const Case& setup,
                                         const Restrictions& restrictions = {});

// Whether the source's own positions show it. Poses and changes of tiles are taken from the game's model.
// Throws Error or Trouble.
bool shows(const Property& property, const Case& setup, Source& source);

}  // namespace hbx
