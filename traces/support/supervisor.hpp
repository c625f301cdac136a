// A supervisor stands between hbx and a user's shell command. It ends the command and all that it started,
// even if hbx is killed or the command leaves its process group.
#pragma once

#include <string>

#include "traces/support/child.hpp"

namespace hbx {

// This is the work of a Child, whose standard streams the command takes over. When the command's shell ends,
// the parent is sent its fate. The work ends on SIGTERM, which the parent's death sends too.
void supervise(const std::string& command, const Link& parent);

}  // namespace hbx
