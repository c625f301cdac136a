// A source plays a case and yields frames.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "traces/format/provenance.hpp"
#include "traces/format/trace.hpp"
#include "traces/support/trouble.hpp"

namespace hbx {

class Pieces;

struct SourceInfo {
  std::string name{};      // a trace's `source`
  std::string rom_sha1{};  // and its `rom-sha1`, if any
  Provenance provenance = Provenance::engine;
  const Game* game = nullptr;   // whose physics these are
  bool notes_rules = false;     // whether its frames come with the rules of `game`
  bool injects = true;          // whether a case may start in any state
  bool passes_opposing = true;  // whether Left+Right and Up+Down reach the game
  bool plays_terrain = true;    // whether a stage may have more than plain tiles
  bool plays_objects = true;
  bool plays_events = false;
  bool keeps_to_arena =
      false;             // whether things beyond the tiles may act once the player is outside the arena
  bool resumes = false;  // whether paused() works
  int frame_cost = 1;  // roughly, in model frames. Searches plan by it; it is fixed, so that a seed repeats.

  Notes notes() const;
};

class Source {
 public:
  virtual ~Source() = default;
  virtual const SourceInfo& info() const = 0;

  // There is a row for the start and one per input, unless the game ends the run or the source cannot follow
  // the player out of the arena: then the last row is the first outside it. Throws Error or Trouble.
  Frames play(const Case& setup, Detail detail = Detail::columns);
  std::uint64_t frames_played() const { return frames_played_; }

  // Says which cases will be played next, in order. A source in another process can then play them at one go.
  virtual void prefetch(std::span<const Case* const> /*cases*/) {}

  // Gives the detail at which this source can be compared on a case of this game. Hidden fields mean the
  // same only within one game, so a sibling is asked for its columns alone.
  Detail detail_for(const Game& game) const;

  // Gives the case, with no inputs yet, that goes on from the last frame played.
  virtual Case paused() const { throw Error(info().name + " cannot pause a run"); }
  // Forgets all that earlier cases may have left behind.
  virtual void refresh() {}
  // Gives a quicker stand-in for this source, if there is one. Its frames are no evidence.
  virtual std::unique_ptr<Source> fast() const { return nullptr; }

 private:
  virtual Frames run(const Case& setup, Detail detail) = 0;

  std::uint64_t frames_played_ = 0;
};

// Plays the present piece of a long run. A piece after the first is given the start at which the source
// paused.
Frames play_piece(Pieces& pieces, Source& source, Detail detail);

// Plays a case and gives it as a trace. Inputs that the source did not get to are dropped.
Trace record(Source& source, const Case& setup, Detail detail = Detail::columns);

}  // namespace hbx
