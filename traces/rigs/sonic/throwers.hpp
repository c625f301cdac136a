// The objects of the first two games that change his speeds other than as plain solids, enemies or holders.
// Those that only throw him off their own backs need no entry, since leaving them is a sign in itself.
#pragma once

#include <span>
#include <string_view>

#include "traces/rigs/sonic/change.hpp"

namespace hbx::sonic {

struct Thrower {
  int id;
  std::string_view event;
  // It reaches this far from its centre to his.
  int across;
  int along;
  // Whether it acted, given its slot before and after the frame.
  bool (*acted)(const Change&, const Actor& before, const Actor& after);
};

std::span<const Thrower> throwers_of(const Layout& layout);

}  // namespace hbx::sonic
