// A movie as an emulator plays it from power-on.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "traces/movies/movie.hpp"

namespace hbx {

// All that one record does to the console. The pads include Start and Select.
struct Controls {
  std::array<Pad, 2> pads{};
  bool reset = false;
  bool power = false;

  bool operator==(const Controls&) const = default;
};

// Gives an element for each record, up to `last_record`. Throws Error, saying what to do, if the movie cannot
// be played from power-on with two plain pads.
std::vector<Controls> controls_of(const Movie& movie, std::size_t last_record = SIZE_MAX);

// These convert between controls and the first pad alone.
std::vector<Controls> controls_of(std::span<const Pad> first_pad);
std::vector<Pad> first_pad_of(std::span<const Controls> controls);

// Emulators disagree about which frame is the first after power-on. This is how many of the movie's first
// records to leave out on `core`; if it is negative, that many blank frames come first. The core's name may
// be in any case, and may be followed by its version.
int records_to_drop(const Movie& movie, std::string_view core);
int records_to_drop(std::string_view made_on, std::string_view core);

}  // namespace hbx
