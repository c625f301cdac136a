// The libretro cores that hbx knows, and where they are installed.
#pragma once

#include <string>
#include <string_view>

#include "traces/machines/rom.hpp"

namespace hbx {

struct CoreTraits {
  // This says what becomes of Left+Right and Up+Down.
  enum class Opposing {
    passed,
    dropped,
    passed_if_option,  // Only some builds of the core have an option that lets them through.
  };

  std::string_view name{};  // The file is NAME_libretro.so. It is empty for a core that hbx does not know.
  Console console;
  int frame_cost;  // SourceInfo explains it.
  Opposing opposing = Opposing::passed;
  std::string_view package{};  // This is Debian's, if it has one.
};

struct LibretroCore {
  std::string path;
  CoreTraits traits;
};

// `choice` is a core's name or path; if it is empty, the fastest installed core that suits the rig is taken.
// Throws Error, saying where it looked and what to install.
LibretroCore find_core(const Rom& rom, const std::string& choice);

// Says that a core which hbx does not know may be why a rig has failed, and which cores to use.
std::string doubt_about_core(const Rom& rom);

// Whether this is the key of an option that, set to "enabled", lets Left+Right and Up+Down through.
bool is_opposing_option(std::string_view key);

}  // namespace hbx
