// Follows Super Mario Bros. and The Lost Levels through real play.
#pragma once

#include <memory>

#include "traces/rigs/probe.hpp"
#include "traces/rigs/smb/ram.hpp"

namespace hbx::smb {

std::unique_ptr<Probe> make_probe(const ProbeSetup& setup, const Cartridge& cartridge);

}  // namespace hbx::smb
