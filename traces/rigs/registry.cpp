#include "traces/rigs/registry.hpp"

#include <algorithm>

namespace hbx {

std::span<const RigInfo> all_rigs() {
  static const std::vector<RigInfo> all{
#define HBX_RIG(name) rigs::name(),
#include "traces/rigs/rigs.inc"
#undef HBX_RIG
  };
  return all;
}

const RigInfo* rig_of(std::string_view game) {
  const auto all = all_rigs();
  const auto found = std::ranges::find(all, game, &RigInfo::game);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace hbx
