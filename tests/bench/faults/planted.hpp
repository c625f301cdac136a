// The switch in a planted copy of a model. $HBX_FAULT names the fault that is on, and $HBX_SECOND_FAULT
// another.
#pragma once

#include <cstdlib>

namespace planted {

inline int fault_in(const char* variable) {
  const char* number = std::getenv(variable);
  return number == nullptr ? -1 : std::atoi(number);
}

inline const int active = fault_in("HBX_FAULT");
inline const int second = fault_in("HBX_SECOND_FAULT");
inline bool reached = false;

inline bool on(int fault) {
  if (fault != active && fault != second) return false;
  reached = true;
  return true;
}

// A literal, one too high under `fault` and one too low under the next.
template <class Number>
Number off(int fault, Number value) {
  return on(fault) ? value + 1 : on(fault + 1) ? value - 1 : value;
}

}  // namespace planted
