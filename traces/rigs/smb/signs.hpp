// Tells from two copies of the RAM of Super Mario Bros., before and after a frame, what objects did to the
// player on it. The copies are all that it goes by.
#pragma once

#include "traces/rigs/smb/ram.hpp"

namespace hbx::smb {

struct Contacts {
  bool stomp = false;
  int lifts = 0;           // that he stands on
  bool underside = false;  // of a lift
  bool side = false;       // of a lift
};

Contacts contacts_between(Memory& before, Memory& after);

// Returns whether he is in a whirlpool, or so near one that a push of 2 px could decide it.
bool near_whirlpool(Memory& memory);

int count_springs(Memory& memory);

}  // namespace hbx::smb
