#include "traces/rigs/ram_map.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace hbx {

StateReader::StateReader(const Game& game, const RamMap& map) : game_(game), row_(game.fields.size()) {
  for (const Field& field : game.fields) {
    const auto entry = std::ranges::find(map, field.name, &RamField::name);
    if (entry == map.end() || (field.settable && !entry->write)) {
      throw Error("the RAM map of " + game.id + " lacks the field " + field.name);
    }
    map_.push_back(*entry);
  }
}

std::span<const double> StateReader::read(Memory& memory) {
  for (std::size_t n = 0; n < map_.size(); ++n)
    row_[n] = static_cast<double>(map_[n].read(memory)) * game_.fields[n].step;
  return row_;
}

RamField RamField::plus(std::int64_t bias) const {
  return {name, [inner = read, bias](Memory& memory) { return inner(memory) + bias; },
          [inner = write, bias](Machine& machine, std::int64_t value) { inner(machine, value - bias); }};
}

RamField RamField::negated() const {
  return {name, [inner = read](Memory& memory) { return -inner(memory); },
          [inner = write](Machine& machine, std::int64_t value) { inner(machine, -value); }};
}

RamField RamField::nonzero() const {
  return {name, [inner = read](Memory& memory) -> std::int64_t { return inner(memory) != 0 ? 1 : 0; }, write};
}

RamField ram::bytes(std::string name, std::vector<u32> addresses) {
  const auto read = [addresses](Memory& memory) {
    std::int64_t value = 0;
    for (const u32 address : addresses) value = value << 8 | memory.read(address);
    return value;
  };
  auto write = [addresses = std::move(addresses)](Machine& machine, std::int64_t value) {
    for (std::size_t n = addresses.size(); n-- > 0; value >>= 8)
      machine.write(addresses[n], static_cast<u8>(value));
  };
  return {std::move(name), read, std::move(write)};
}

RamField ram::signed_bytes(std::string name, std::vector<u32> addresses) {
  const std::int64_t sign = std::int64_t{1} << (addresses.size() * 8 - 1);
  RamField field = bytes(std::move(name), std::move(addresses));
  field.read = [inner = field.read, sign](Memory& memory) { return (inner(memory) ^ sign) - sign; };
  return field;
}

RamField ram::bits(std::string name, u32 address, u8 mask) {
  const int shift = std::countr_zero(mask);
  return {
      std::move(name), [=](Memory& memory) -> std::int64_t { return (memory.read(address) & mask) >> shift; },
      [=](Machine& machine, std::int64_t value) {
        machine.write(address, static_cast<u8>((machine.read(address) & ~mask) | ((value << shift) & mask)));
      }};
}

}  // namespace hbx
