// This draws a stage and a path in a terminal's characters.
#pragma once

#include <string>

#include "traces/report/drawn_run.hpp"
#include "traces/report/style.hpp"

namespace hbx {

struct Terminal {
  Style style{};
  int width = 100;
  bool unicode = false;  // whether it has block and braille characters

  // The width is $COLUMNS or the stream's own, and the character set is the locale's.
  static Terminal of(std::FILE* stream);
};

// No line of the picture is wider than the terminal: a wider stage is cut into strips.
std::string terminal_picture(const DrawnRun& drawn, const Terminal& terminal);

}  // namespace hbx
