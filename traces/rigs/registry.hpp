// This is the registry of the built-in rigs.
#pragma once

#include <span>

#include "traces/rigs/rig.hpp"

namespace hbx {

namespace rigs {
#define HBX_RIG(name) RigInfo name();
#include "traces/rigs/rigs.inc"
#undef HBX_RIG
}  // namespace rigs

std::span<const RigInfo> all_rigs();
const RigInfo* rig_of(std::string_view game);

}  // namespace hbx
