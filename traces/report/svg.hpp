// A stage and a path as an SVG file.
#pragma once

#include <string>

#include "traces/report/take.hpp"

namespace hbx {

std::string svg_picture(const std::string& title, const Showing& showing);

}  // namespace hbx
