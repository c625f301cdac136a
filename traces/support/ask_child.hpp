// One question answered in a process of its own, so that it leaves no mark on this one.
#pragma once

#include <functional>
#include <string>

#include "traces/support/child.hpp"

namespace hbx {

// Returns what `answer` returns, and throws Error if it throws one. If the process dies or stays silent, the
// Error names `subject`.
std::string answer_of_child(const std::function<std::string()>& answer, const std::string& subject,
                            Seconds patience = forever);

}  // namespace hbx
