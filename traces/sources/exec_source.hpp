// `exec:COMMAND`: the user's own engine. docs/engines.md has the protocol.
#pragma once

#include "traces/sources/open.hpp"

namespace hbx {

std::unique_ptr<Source> open_engine(const std::string& command, const Game& game,
                                    const SourceOptions& options);

}  // namespace hbx
