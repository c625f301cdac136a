// Learns which pads are worth trying. Most pads do what one with fewer buttons does: Up means nothing away
// from a ladder, say. So each kind of situation has a menu of the pads that have been seen to do something of
// their own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "fuzz/find/restrictions.hpp"
#include "model/case.hpp"

namespace hbx {

// Gives the pads that the restrictions allow, but for those with a jump button that only does what another
// does.
std::vector<Pad> distinct_pads(const Case& start, Restrictions restrictions);

class alignas(64) InputPruner {
 public:
  // The first pad is the blank one, and those with fewer buttons come earlier.
  explicit InputPruner(std::vector<Pad> pads) : pads_(std::move(pads)) {}

  // Calls `differs(pad)` for the pads, other than the blank one, that are worth trying in this situation. It
  // must return whether the pad did something that no earlier one has done from the state in hand.
  template <class Differs>
  void try_pads(std::uint64_t situation, Differs differs) {
    if (menus_.size() >= most_menus) menus_.clear();
    Menu& menu = menus_[situation];
    if (menu.pads.empty()) menu.pads = pads_;
    ++menu.visits;
    const bool tries_all = menu.visits <= full_trial_interval || menu.visits % full_trial_interval == 0;
    for (std::size_t n = 1; n < (tries_all ? pads_.size() : menu.useful); ++n) {
      if (!differs(menu.pads[n]) || n < menu.useful) continue;
      const auto pad = menu.pads.begin() + static_cast<std::ptrdiff_t>(n);
      std::rotate(menu.pads.begin() + static_cast<std::ptrdiff_t>(menu.useful++), pad, pad + 1);
    }
  }

 private:
  // Every pad is tried on this many first visits, and then once in this many.
  static constexpr std::uint64_t full_trial_interval = 64;
  static constexpr std::size_t most_menus = 1 << 13;

  struct Menu {
    std::vector<Pad> pads;  // the useful ones come first
    std::size_t useful = 1;
    std::uint64_t visits = 0;
  };

  std::vector<Pad> pads_;
  std::unordered_map<std::uint64_t, Menu> menus_;
};

}  // namespace hbx
