// A stage and a path as an SVG file.
#pragma once

#include <string>

#include "traces/report/take.hpp"

namespace hbx {

// If there is a take `beside`, its path is drawn too, and the picture keeps to the two paths.
std::string svg_picture(const std::string& title, const Showing& showing, const Take* beside = nullptr);

}  // namespace hbx
