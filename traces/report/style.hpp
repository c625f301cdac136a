// Colour and layout for text in a terminal.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "traces/support/wording.hpp"

namespace hbx {

struct Style {
  bool colour = false;

  // There is colour only on a terminal, and not if NO_COLOR is set.
  static Style of(std::FILE* stream);

  std::string bold(std::string_view text) const { return painted("1", text); }
  std::string faint(std::string_view text) const { return painted("2", text); }
  std::string bad(std::string_view text) const { return painted("1;31", text); }
  std::string good(std::string_view text) const { return painted("32", text); }
  std::string marked(std::string_view text) const { return painted("1;33", text); }

 private:
  std::string painted(std::string_view code, std::string_view text) const;
};

// Puts words after a label, and folds them to the width of a report.
std::string folded(std::string_view label, const std::vector<std::string>& words);
// Sets rows of cells in aligned columns. `alignment` has a < or > per column.
std::string tabulated(const std::vector<std::vector<std::string>>& rows, std::string_view alignment,
                      std::string_view indent = "");

}  // namespace hbx
