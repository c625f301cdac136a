#include "traces/rigs/ram_map.hpp"

#include <bit>
#include <utility>

namespace hbx {

RamField RamField::plus(std::int64_t bias) const {
  return {name, [inner = read, bias](Machine& machine) { return inner(machine) + bias; },
          [inner = write, bias](Machine& machine, std::int64_t value) { inner(machine, value - bias); }};
}

RamField RamField::negated() const {
  return {name, [inner = read](Machine& machine) { return -inner(machine); },
          [inner = write](Machine& machine, std::int64_t value) { inner(machine, -value); }};
}

RamField RamField::nonzero() const {
  return {name, [inner = read](Machine& machine) -> std::int64_t { return inner(machine) != 0 ? 1 : 0; },
          write};
}

RamField ram::bytes(std::string name, std::vector<u32> addresses) {
  const auto read = [addresses](Machine& machine) {
    std::int64_t value = 0;
    for (const u32 address : addresses) value = value << 8 | machine.read(address);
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
  field.read = [inner = field.read, sign](Machine& machine) { return (inner(machine) ^ sign) - sign; };
  return field;
}

RamField ram::bits(std::string name, u32 address, u8 mask) {
  const int shift = std::countr_zero(mask);
  return {std::move(name),
          [=](Machine& machine) -> std::int64_t { return (machine.read(address) & mask) >> shift; },
          [=](Machine& machine, std::int64_t value) {
            machine.write(address,
                          static_cast<u8>((machine.read(address) & ~mask) | ((value << shift) & mask)));
          }};
}

}  // namespace hbx
