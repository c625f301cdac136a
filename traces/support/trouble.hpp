#pragma once

#include "model/error.hpp"

namespace hbx {

// Trouble is a failure on one case that leaves the source fit for the next, as when an emulator crashes. It
// is never a difference.
class Trouble : public Error {
 public:
  using Error::Error;
};

}  // namespace hbx
