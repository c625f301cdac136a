// The switch in a planted copy of a model. $HBX_FAULT names the one fault that is on.
#pragma once

#include <cstdlib>

namespace planted {

inline const int active = [] {
  const char* number = std::getenv("HBX_FAULT");
  return number == nullptr ? -1 : std::atoi(number);
}();
inline bool reached = false;

inline bool on(int fault) {
  if (fault != active) return false;
  reached = true;
  return true;
}

// A literal, one too high under `fault` and one too low under the next.
template <class Number>
Number off(int fault, Number value) {
  return on(fault) ? value + 1 : on(fault + 1) ? value - 1 : value;
}

}  // namespace planted
