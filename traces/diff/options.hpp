// The options of a comparison as text, which the command line, campaigns and suggested commands share.
#pragma once

#include <string>
#include <string_view>

#include "traces/diff/comparison.hpp"

namespace hbx {

// Each of these adds a list to the options, and throws Error at a bad one.
void read_channels(std::string_view text, CompareOptions& into);     // x,y
void read_tolerances(std::string_view text, CompareOptions& into);   // 0.5, or x=2,vx=0.1, or both
void read_resolutions(std::string_view text, CompareOptions& into);  // x=1,vx=1/16

// Each of these gives the list that reads back as the options. It is empty for the default.
std::string tolerances_text(const CompareOptions& options);
std::string resolutions_text(const CompareOptions& options);

// Gives the options as words for a shell, each after a space: " --channels x,y --tolerance 0.5".
std::string arguments_of(const CompareOptions& options);

}  // namespace hbx
