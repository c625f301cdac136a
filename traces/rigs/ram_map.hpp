// A RAM map says where a game keeps each state field. One table serves for both reading and writing.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/case.hpp"
#include "traces/machines/machine.hpp"

namespace hbx {

// Values are the model's raw integers: a field with 8 fraction bits is read and written in 256ths.
struct RamField {
  std::string name;
  std::function<std::int64_t(Memory&)> read;
  std::function<void(Machine&, std::int64_t)> write{};  // A field that a start cannot set needs none.

  RamField plus(std::int64_t bias) const;  // The new field is this one plus `bias`.
  RamField negated() const;
  RamField nonzero() const;  // The new field is 1 if this one is anything but 0.
};

using RamMap = std::vector<RamField>;

// Reads a game's whole state from RAM.
class StateReader {
 public:
  // Throws Error unless the map has an entry for every field of the game.
  StateReader(const Game& game, const RamMap& map);

  // Gives a figure for each field, in their order. They last until the next call.
  std::span<const double> read(Memory& memory);
  // Gives the map, sorted into the order of the game's fields.
  const RamMap& map() const { return map_; }

 private:
  const Game& game_;
  RamMap map_;
  std::vector<double> row_;
};

namespace ram {

// Makes a field of the number whose bytes are at these addresses, the most significant first.
RamField bytes(std::string name, std::vector<u32> addresses);
RamField signed_bytes(std::string name, std::vector<u32> addresses);
// Makes a field of some neighbouring bits of a byte, moved down to bit 0.
RamField bits(std::string name, u32 address, u8 mask);

}  // namespace ram
}  // namespace hbx
