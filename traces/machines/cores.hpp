// The libretro cores that hbx knows, and where they are installed.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "traces/machines/rom.hpp"

namespace hbx {

struct CoreTraits {
  std::string_view name;  // the file is NAME_libretro.so
  Console console;
  int frame_cost;  // see SourceInfo
  bool passes_opposing;
  std::string_view package;  // Debian's, if it has one
  std::vector<std::pair<const char*, const char*>> options{};
};

struct Core {
  std::string path;
  CoreTraits traits;
};

// `choice` is a core's name or path; if it is empty, the fastest installed core that suits the rig is taken.
// Throws Error, saying where it looked and what to install.
Core find_core(const Rom& rom, const std::string& choice);

}  // namespace hbx
