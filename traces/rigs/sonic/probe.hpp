// Follows Sonic 1 and Sonic 2 through their own levels.
#pragma once

#include "traces/rigs/probe.hpp"
#include "traces/rigs/sonic/ram.hpp"

namespace hbx::sonic {

std::unique_ptr<Probe> make_probe(const ProbeSetup& setup, const Layout& layout);

}  // namespace hbx::sonic
