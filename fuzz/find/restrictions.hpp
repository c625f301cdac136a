// What a search must keep to: the buttons that it may hold, and the places that it must stay out of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/game.hpp"

namespace hbx {

// A box that (x, y) must be outside of, on these frames of a run.
struct Hazard {
  Box box;
  std::size_t first_frame = 0;
  std::size_t last_frame = SIZE_MAX;

  bool active(std::size_t frame) const { return frame >= first_frame && frame <= last_frame; }
  bool lasting() const { return first_frame == 0 && last_frame == SIZE_MAX; }
  bool covers(double x, double y) const {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
  }
};

struct Restrictions {
  std::vector<Pad> forbidden{};  // no frame may hold all the buttons of one of these
  std::vector<Hazard> hazards{};

  // These read the command line's lists, such as "LR,B" and "X,Y,WIDTH,HEIGHT,...". Both throw Error.
  void forbid(const Game& game, const std::vector<std::string>& combinations);
  void avoid(const std::vector<std::string>& numbers);
  void forbid_opposing();

  Restrictions with(const std::vector<Hazard>& more) const;

  // The pad with one button less for each forbidden combination that it holds.
  Pad allowed_part(Pad pad) const;
  // Every pad that the game takes and that is not forbidden, those with fewer buttons first.
  std::vector<Pad> pads(const Game& game) const;
  bool clear(double x, double y, std::size_t frame) const;

  // A description of the forbidden buttons and the lasting hazards, as the options would give them.
  std::string text() const;
};

}  // namespace hbx
