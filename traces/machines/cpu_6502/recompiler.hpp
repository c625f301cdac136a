// The recompiler runs a cartridge's ROM as the host's own code. An interpreter spends most of its time on
// mispredicted jumps, since a game's frame has more instructions than a host remembers targets for.
#pragma once

#include <memory>
#include <span>

#include "traces/machines/cpu_6502/bus.hpp"

namespace hbx::cpu_6502 {

struct Run;

class Recompiler {
 public:
  virtual ~Recompiler() = default;

  // Goes on until the run ends, and says so, or until an instruction that must be interpreted.
  virtual bool advance(Run& run) = 0;
  // Must be called when these bytes of ROM have changed.
  virtual void forget(std::span<const u8> bytes) = 0;
};

// Gives null unless the host is x86-64. Throws Trouble if it gives no executable memory.
std::unique_ptr<Recompiler> make_recompiler(Bus6502& bus);

}  // namespace hbx::cpu_6502
