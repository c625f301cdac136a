// Puts findings down to causes, by what their failing frames share and passing frames lack.
#pragma once

#include <string>
#include <vector>

#include "fuzz/campaign/spectrum.hpp"

namespace hbx {

// Gives the name of each frame's cause, as RULE.CHANNEL. Frames with the same name are put down to one fault.
// docs/fuzzing.md has the method.
std::vector<std::string> causes_of(const std::vector<FailingFrame>& frames, const Spectrum& spectrum);

}  // namespace hbx
