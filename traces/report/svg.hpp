// This draws a stage and a path as an SVG file.
#pragma once

#include <string>

#include "traces/report/drawn_run.hpp"

namespace hbx {

// If there is a run `beside`, its path is drawn too, and the picture is cropped to the two paths.
std::string svg_picture(const std::string& title, const Illustration& illustration,
                        const DrawnRun* beside = nullptr);

}  // namespace hbx
