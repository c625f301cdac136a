#pragma once

#include <stdexcept>

namespace hbx {

// An error is a problem that the user can act on. The message is complete: it is printed as it is.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hbx
